import json
from argparse import ArgumentParser
from dataclasses import replace

import pytest
from msgspec import structs
from PIL import Image

from cli import simulate
from engine.core.contract import Advice
from engine.core.errors import Refused
from engine.games.derby import DERBY
from engine.registry import GAMES

# After a single week, whoever spent nothing is the richer.
SAVER_WINS = ("--players", "open-450,open-0", "--option", "weeks=1")


def run(*words):
    parser = ArgumentParser()
    simulate.configure(parser)
    return simulate.run(parser.parse_args(["--jobs", "1", *map(str, words)]))


@pytest.fixture
def figures(capsys):
    def figures(*words):
        assert run(*words, "--json") == 0
        return json.loads(capsys.readouterr().out)

    return figures


def rates(report, kind):
    return {rate["label"]: rate for rate in report["rates"][kind]}


def test_wins_are_in_the_order_of_the_players_and_seats_rotate(figures):
    report = figures("derby", "--games", 20, *SAVER_WINS)
    assert (report["games"], report["finished"], report["wins"]) == (20, 20, [0, 20])
    assert [rate["rate"] for rate in report["rates"]["seat"]] == [0.5, 0.5]
    assert rates(report, "opening")["No training"]["played"] == 20
    assert report["endings"] == {"The final week was run": 20}
    assert report["tallies"]["$ on speed"] == 100  # All that Season allows in week 1.


def test_intervals_are_wilsons_at_95_percent(figures):
    report = figures("derby", "--games", 20, *SAVER_WINS)
    even, perfect = rates(report, "seat")["Seat 1"], rates(report, "level")["open-0"]
    assert (even["low"], even["high"]) == pytest.approx((0.2993, 0.7007), abs=1e-4)
    assert (perfect["low"], perfect["high"]) == pytest.approx((0.8389, 1), abs=1e-4)


def test_a_shared_win_counts_as_a_fraction(figures, monkeypatch):
    tied = replace(DERBY, standing=lambda state: structs.replace(DERBY.standing(state), places=[1, 1, 1, 1]))
    monkeypatch.setitem(GAMES, "derby", tied)
    assert figures("derby", "--games", 2)["wins"] == [0.5] * 4


def test_lengths_are_those_of_the_single_games(figures):
    table = ("derby", "--players", "random,random")
    lengths = sorted(
        figures(*table, "--first", number, "--games", 1)["rounds_median"] for number in range(1, 22)
    )
    report = figures(*table, "--games", 21)
    assert (report["rounds_median"], report["rounds_p95"]) == (lengths[10], lengths[19])


def test_results_follow_the_seed_and_not_the_number_of_jobs(figures):
    table = ("derby", "--games", 12, "--players", "random,easy,normal")
    one = figures(*table, "--seed", 7)
    assert figures(*table, "--seed", 7, "--jobs", 3) == one
    assert figures(*table, "--seed", 8)["tallies"] != one["tallies"]


def test_an_endless_game_is_cut_off_and_counted_as_unfinished(figures, capsys):
    table = ("derby", "--games", 2, "--preset", "original", "--max-rounds", 3, "--option", "budget=0")
    report = figures(*table)
    assert (report["finished"], report["unfinished"], report["rounds_median"]) == (0, 2, None)
    assert run(*table) == 0
    assert "Cut off after 3 weeks, and left out: 2." in capsys.readouterr().out


@pytest.mark.parametrize("key", GAMES)
def test_vary_draws_the_player_count(figures, key):
    seats = figures(key, "--games", 12, "--vary", "--players", "random")["rates"]["seat"]
    assert seats[0]["played"] > seats[-1]["played"]


def test_vary_keeps_the_options_that_were_chosen(figures):
    report = figures("derby", "--games", 20, "--vary", "--option", "weeks=1")
    assert report["rounds_p95"] == 1


def test_names_and_options_are_read_as_people_type_them(figures):
    report = figures(
        *("Derby", "--games", 1, "--players", " Normal, EASY,", "--preset", "SEASON"),
        *("--option", "Budget = $100", "--option", "weeks=2,fees=Flat"),
    )
    assert report["players"] == ["normal", "easy"]
    assert report["options"] == DERBY.presets[0].options | {"budget": "100", "weeks": "2", "fees": "flat"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chess"], "no game called 'chess'"),
        (["derby", "--players", "normal,expert"], "no player called 'expert'"),
        (["derby", "--players", ""], "no player called ''"),
        (["derby", "--players", "normal"], "takes 2 to 4 players, not 1"),
        (["derby", "--preset", "quick"], "Season, Standard, Original"),
        (["derby", "--option", "weeks"], "key=value"),
        (["derby", "--option", "weeks=99"], "from 1 to 52"),
        (["derby", "--option", "rain=on"], "no such option"),
        (["derby", "--games", "0"], "--games must be at least 1"),
        (["derby", "--jobs", "-1"], "--jobs must be at least 1"),
        (["derby", "--chart", "rates.svg"], "must end in .png"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_writes_nothing(words, cause, tmp_path):
    with pytest.raises(Refused, match=cause):
        run(*words, "--boards", tmp_path / "boards")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("flag", ["--boards", "--chart"])
def test_a_path_that_cannot_be_written_is_refused(flag, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refused, match="Cannot write"):
        run("derby", flag, tmp_path / "file" / "out.png")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_every_board_and_the_chart_are_written(tmp_path):
    chart, boards = tmp_path / "new" / "chart.png", tmp_path / "boards"
    assert (
        run(
            "derby",
            "--games",
            2,
            "--preset",
            "season",
            "--option",
            "weeks=2",
            "--boards",
            boards,
            "--chart",
            chart,
        )
        == 0
    )
    names = [f"game-000{game}-00{board}.png" for game in (1, 2) for board in (1, 2, 3)]
    assert sorted(path.name for path in boards.iterdir()) == names
    for path in (chart, *boards.iterdir()):
        with Image.open(path) as picture:
            assert picture.format == "PNG"


def test_the_report_is_readable_and_keeps_typed_text_as_text(capsys):
    assert run("derby", "--games", 4, "--seed", "[/b]:cat:") == 0
    out = capsys.readouterr().out
    for part in (
        "Derby: 4 games",
        "[/b]:cat:",
        "Length in weeks",
        "95% interval",
        "Seat 4",
        "$ in prizes",
    ):
        assert part in out


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"choose": lambda *_: Advice("gallop")}, "not a legal answer"),
        ({"prompts": lambda *_: []}, "Dead end"),
        ({"apply": lambda *_: None}, "Endless round"),
    ],
)
def test_a_broken_game_is_named_and_fails_the_run(fault, message, monkeypatch, capsys):
    monkeypatch.setitem(GAMES, "derby", replace(DERBY, **fault))
    monkeypatch.setattr("cli.simulate.play._MOVES_IN_A_ROUND", 50)
    assert run("derby", "--games", 2, "--first", 5, "--json") == 1
    out, errors = capsys.readouterr()
    assert json.loads(out)["failed"] == 2
    assert message in errors
    assert "--first 5 --games 1" in errors
