import pytest
from msgspec.structs import replace

from benchmarks.views import public_views
from engine.core.contract import Ranking
from engine.games.derby import DERBY
from engine.games.derby.view import Lead, Race, Runner
from render.boards import board_png, hand_png, has_motion
from render.derby import story
from render.derby.board import PAINTER

NAMES = ["Ada", "Bo", "Cy", "Di"]


def finished(*margins, leads=((0, 100),)):
    """A race of 1000 steps in which the seats finish in order, this far behind seat 0."""
    runners = [
        Runner(seat, 50, 10, margin=margin, place=seat + 1, crossed=(9 + seat, 2))
        for seat, margin in enumerate((0, *margins))
    ]
    told = [Lead(seat, 1, step) for seat, step in leads]
    return Race(1, 1000, 50, [], runners, leads=told, lead_changes=len(told) - 1, over=True)


def race_frames(view, written):
    frames = PAINTER.motion.frames(view, NAMES[: len(view.stables)])
    next(frames)
    written.clear()
    return list(frames)


@pytest.mark.parametrize(
    ("race", "words"),
    [
        (finished(4), "wins by a nose"),
        (finished(400), "romps home"),
        (finished(50), "leads all the way"),
        (finished(50, leads=((1, 100), (0, 900))), "wins it late"),
        (finished(50, leads=((1, 100), (0, 300))), "wins"),
    ],
)
def test_the_headline_tells_how_the_race_was_won(race, words):
    assert story.verdict(race) == words


def test_margins_and_positions_agree_with_the_places():
    """The third was ahead of the second as the winner crossed."""
    race = finished(30, 25, 400)
    race.runners[3].crossed = None
    gaps = [story.gap(race, runner) for runner in race.runners]
    assert gaps == ["4.5 turns", "+0.5 turns", "+1.0 turns", "still running"]
    assert [story.pictured_step(race, runner) for runner in race.runners] == [1000, 970, 965, 600]


def test_a_horse_moves_evenly_between_frames_and_reaches_the_line_at_its_time():
    runner = Runner(0, 150, 10, steps=[0, 400, 800, 1000], gaits="rssj", crossed=(5, 2))
    race = Race(1, 1000, 50, [], [runner], frames=[0, 1, 2, 3])
    assert [story.step_at(race, runner, turn) for turn in (0, 0.5, 2, 2.25, 2.5)] == [0, 200, 800, 900, 1000]
    assert list(story.stretches(runner, 900)) == [("s", 0, 800), ("j", 800, 900)]


def test_the_tired_trail_begins_at_the_step_where_the_horse_tired():
    runner = Runner(0, 50, 10, steps=[0, 300, 500, 600], gaits="rstt", tired_at=420)
    assert list(story.stretches(runner, 600)) == [("s", 0, 300), ("s", 300, 420), ("t", 420, 600)]


def test_the_board_gives_the_result_the_rides_the_money_and_the_week_ahead(written):
    view = public_views("derby", 4, "result")[1]
    view = replace(
        view, terms=replace(view.terms, soft_weeks=(1,)), week=view.week._replace(stamina_factor=3)
    )
    board_png("derby", view, NAMES)
    winner = next(runner for runner in view.race.runners if runner.place == 1)
    assert f"{NAMES[winner.seat]} {story.verdict(view.race)}" in written
    assert {"Week 1 · 1000 steps · soft going", "1st", "4th", "Next: 1500 steps, soft"} <= set(written)
    assert {f"${stable.cash}" for stable in view.stables} <= set(written)
    assert story.attack(winner) in written
    rides = {story.attack(runner).removeprefix(story.ATTACK_IN) for runner in view.race.runners}
    assert rides <= {line.removeprefix(story.ATTACK_IN) for line in written}
    assert story.attack(replace(winner, attack=2, fortune="slipstream")) == "Attack in 2 · slipstream"


@pytest.mark.parametrize(
    ("ranking", "said"),
    [
        (Ranking([2, 1], [0], is_final=True), {"Bo is the champion", "Resigned"}),
        (Ranking([1, 2], [], is_final=True), {"Ada is the champion"}),
        (Ranking([], [], is_final=True), {"Ended with no champion"}),
    ],
)
@pytest.mark.parametrize("moment", [0, 1, -1])
def test_the_board_crowns_only_the_hosts_winner(ranking, said, moment, written):
    board_png("derby", DERBY.ranked(public_views("derby", 2, "crown")[moment], ranking), NAMES[:2])
    assert {line for line in written if "champion" in line or line == "Resigned"} == said


def test_a_handicap_is_shown_once_the_race_that_earned_it_is_over(written):
    view = public_views("derby", 3, "handicap", {"budget": "100", "handicap": "1000"})[1]
    race_frames(view, written)
    assert "4000" not in written
    PAINTER.board(view, NAMES[:3])
    assert {"Next reserve", "4000"} <= set(written)


def test_a_dead_heat_names_no_winner(written):
    view = public_views("derby", 2, "heat")[1]
    runners = [replace(runner, place=1, margin=0, crossed=(9, 2)) for runner in view.race.runners]
    board_png("derby", replace(view, race=replace(view.race, runners=runners)), NAMES[:2])
    assert "A dead heat!" in written


def test_the_animations_first_frame_is_the_true_position():
    view = public_views("derby", 2, "still")[2]
    assert next(PAINTER.motion.frames(view, NAMES[:2])).png() == board_png("derby", view, NAMES[:2])


def test_the_race_itself_does_not_give_the_result_away(written):
    view = public_views("derby", 2, "spoiler")[-1]
    assert len(race_frames(view, written)) == 58
    assert not [line for line in written if "champion" in line or "Bankrupt" in line or line == "1st"]
    assert {f"${view.stables[run.seat].cash - run.prize}" for run in view.race.runners} <= set(written)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_moment_of_a_live_game_is_drawn_and_only_a_finished_race_moves(players, written):
    views = public_views("derby", players, "live", {"reins": "live"}, "random", most=60)
    for view in views:
        PAINTER.board(view, NAMES[:players])
        assert has_motion("derby", view) == (view.phase != "racing" and view.race is not None)
    assert "Reserve" in written
    assert hand_png("derby", views[-1], NAMES[:players]) is None
