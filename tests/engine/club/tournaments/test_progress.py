from datetime import datetime
from itertools import permutations
from random import Random
from zoneinfo import ZoneInfo

import msgspec
import pytest

from engine.club.tournaments import calendar, entries, progress
from engine.club.tournaments.model import Entrant, Table, Tournament
from engine.club.tournaments.scoring import champions, prizes, standings, table_points
from engine.club.tournaments.terms import read_name, settle_terms
from engine.core.errors import Refused
from engine.host.people import Person
from engine.host.terms import Terms as GameTerms
from engine.registry import GAMES

DAY = 86400


def person(user):
    return Person(user, f"P{user}", f"p{user}")


def announced(players, game="rally", pace="day", **asked):
    terms = settle_terms(GameTerms.standard(GAMES[game]).with_options({"pace": pace}), **asked)
    cup = Tournament(name="Cup", terms=terms, seed="s", starts_at=100, zone="Europe/Paris")
    for user in range(players):
        entries.sign_up(cup, person(user), 0)
    return cup


def started(players, **asked):
    cup = announced(players, **asked)
    progress.advance(cup, 100)
    return cup


def finish(cup, tables, no_shows=()):
    """The earlier in the draw, the better a player does."""
    for table in tables:
        places = [1 + sorted(table.players).index(player) for player in table.players]
        progress.record(cup, table, places, [player for player in no_shows if player in table.players])


def play_out(cup):
    while cup.phase != "over":
        finish(cup, cup.running)
        progress.advance(cup, cup.tables[-1].opened_at + 1)


def with_results(*orders):
    """Each table's players in the order that they finished."""
    cup = announced(0)
    cup.entrants = [Entrant(user, "", 0) for user in range(1 + max(map(max, orders)))]
    cup.tables = [Table(1, 1, list(order), 0, 0) for order in orders]
    for table in cup.tables:
        progress.record(cup, table, range(1, len(table.players) + 1), [])
    return cup


def ranks(cup):
    return {line.player: line.rank for line in standings(cup)}


@pytest.mark.parametrize("size", range(2, 7))
def test_every_table_size_pays_the_same_on_average_and_a_win_pays_most(size):
    points = prizes(size)
    steps = [points[at] - points[at + 1] for at in range(size - 1)]
    assert sum(points) == 40 * size
    assert all(steps[0] > step > 0 for step in steps[1:])


@pytest.mark.parametrize(
    ("places", "no_shows", "points"),
    [
        ([2, 1, 4, 3], [], [40, 100, 0, 20]),
        ([1, 1, 3, 4], [], [70, 70, 20, 0]),
        ([1, 1, 1, 4], [], [53, 53, 53, 0]),
        ([1, 2, 3, 4], [0], [0, 100, 40, 20]),
        ([1, 2, 3, 4], [0, 1], [0, 0, 100, 40]),
        ([1, 2, 3, 4], [0, 1, 2, 3], [0, 0, 0, 0]),
        ([], [], [40, 40, 40, 40]),
    ],
)
def test_ties_share_points_and_a_no_show_comes_last_with_none(places, no_shows, points):
    cup = with_results([0, 1, 2, 3])
    progress.record(cup, cup.tables[0], places, no_shows)
    assert table_points(cup.tables[0]) == points


def test_ties_go_by_rivals_then_by_meetings_then_are_shared():
    by_rivals = ranks(with_results([0, 2], [1, 3], [3, 4]))
    assert by_rivals[1] < by_rivals[0]
    # In a round robin, those level on points have had rivals of the same strength.
    assert ranks(with_results([1, 0], [0, 2], [0, 3], [1, 2], [3, 1], [2, 3])) == {1: 1, 0: 2, 2: 3, 3: 4}
    assert set(ranks(with_results([0, 1], [1, 2], [2, 0])).values()) == {1}
    for order in permutations(range(3)):
        assert list(ranks(with_results(order))) == list(order)


def test_a_slow_league_table_holds_up_nobody_but_the_final():
    cup = started(16, rounds=2)
    slow, *others = cup.tables
    finish(cup, others[:2])
    assert progress.advance(cup, 200) == []
    finish(cup, others[2:])
    second = progress.advance(cup, 200)
    assert len(second) == 4
    finish(cup, second)
    assert progress.advance(cup, 99 * DAY) == []
    finish(cup, [slow])
    (final,) = progress.advance(cup, 99 * DAY)
    assert sorted(final.players) == sorted(line.player for line in standings(cup) if line.rank <= 4)


@pytest.mark.parametrize(
    ("asked", "overlaps"), [({}, True), ({"pairing": "swiss"}, False), ({"pace": "live"}, False)]
)
def test_only_a_league_over_days_opens_a_round_by_the_calendar(asked, overlaps):
    cup = started(8, **asked)
    assert progress.advance(cup, 99 + cup.terms.usual_length) == []
    assert bool(progress.advance(cup, 100 + cup.terms.usual_length)) == overlaps


def test_the_final_decides_the_top_and_seats_half_the_field_at_most():
    cup = started(4, rounds=1)
    finish(cup, cup.running)
    (final,) = progress.advance(cup, 200)
    assert sorted(final.players) == [0, 1]
    progress.record(cup, final, [2 - player for player in final.players], [])
    progress.advance(cup, 300)
    assert [(line.player, line.points) for line in standings(cup)] == [(1, 40), (0, 100), (2, 20), (3, 0)]
    assert champions(cup) == [1]
    progress.void(final)
    assert champions(cup) == [0]


def test_those_level_at_the_cut_all_play_the_final_if_there_are_seats():
    for game, finalists in (("rally", 6), ("derby", 4)):
        cup = started(12, game=game, rounds=1)
        finish(cup, cup.running)
        assert len(progress.advance(cup, 200)[0].players) == finalists


def test_a_no_show_is_not_seated_again_until_they_ask():
    cup = started(9)
    user = cup.entrants[0].user
    finish(cup, cup.running, no_shows=[0])
    assert all(0 not in table.players for table in progress.advance(cup, 200))
    entries.sign_up(cup, person(user), 250)
    entries.drop_no_show(cup, cup.tables[0], 0)
    finish(cup, cup.running)
    assert any(0 in table.players for table in progress.advance(cup, 300))


def test_the_removed_cannot_return_or_win():
    cup = started(4, has_final=False)
    finish(cup, cup.running)
    entries.remove(cup, cup.entrants[0].user)
    with pytest.raises(Refused, match="removed"):
        entries.sign_up(cup, person(cup.entrants[0].user), 0)
    for player in (2, 3):
        entries.withdraw(cup, cup.entrants[player].user)
    progress.advance(cup, 200)
    assert (cup.ending, champions(cup), ranks(cup)[0]) == ("too_few_left", [1], 4)


def test_with_too_few_start_is_refused_and_its_time_closes_it():
    cup = announced(3, repeats=True)
    with pytest.raises(Refused, match="takes 4"):
        progress.start_now(cup, 50)
    assert (progress.advance(cup, 99), cup.phase) == ([], "signup")
    progress.advance(cup, 100)
    assert (cup.ending, champions(cup), progress.next_edition(cup, "t", 100)) == (
        "too_few_signed_up",
        [],
        None,
    )


def test_the_sign_up_takes_256():
    with pytest.raises(Refused, match="full"):
        announced(257)
    assert len(started(256).tables) == 64


def test_a_repeat_keeps_its_weekday_and_time_when_the_clocks_change():
    cup = started(4, repeats=True)
    play_out(cup)
    paris = ZoneInfo("Europe/Paris")
    cup.starts_at = datetime(2027, 3, 19, 20, tzinfo=paris).timestamp()
    following = progress.next_edition(cup, "t", cup.starts_at + 6.5 * DAY)
    assert datetime.fromtimestamp(following.starts_at, paris) == datetime(2027, 4, 2, 20, tzinfo=paris)
    assert (following.title, following.entrants) == ("Cup #2", [])


@pytest.mark.parametrize("seed", range(60))
def test_whatever_happens_it_ends_by_every_date_that_it_showed(seed):
    rng = Random(seed)
    cup = announced(
        rng.randint(4, 14),
        game=rng.choice(list(GAMES)),
        pairing=rng.choice(["league", "swiss"]),
        rounds=rng.randint(1, 5),
        table_size=rng.randint(2, 4),
        has_final=rng.random() < 0.7,
    )
    now, promised, ends = 0, calendar.ends_by(cup, 0), {}
    while cup.phase != "over":
        now = max(now, min(at for at in (calendar.next_step_at(cup), *ends.values()) if at is not None))
        for table in cup.running:
            if ends[table.round, table.number] <= now:
                del ends[table.round, table.number]
                finish(cup, [table], no_shows=[p for p in table.players if rng.random() < 0.1])
        player = rng.randrange(len(cup.entrants))
        if cup.tables and rng.random() < 0.1:
            entries.forget(cup, cup.entrants[player].user)
        opened = progress.advance(cup, now)
        if opened and not cup.final:
            assert sorted(player for table in opened for player in table.players) == cup.active
        for table in opened:
            ends[table.round, table.number] = rng.choice([table.ends_by, rng.uniform(now, table.ends_by)])
        assert now <= promised
        if cup.phase != "over":
            promised = min(promised, calendar.ends_by(cup, now))
        cup = msgspec.json.decode(msgspec.json.encode(cup), type=Tournament)
    assert not cup.running


def test_terms_that_could_not_make_a_fair_tournament_are_refused():
    rally = GAMES["rally"]
    doubles = next(preset for preset in rally.presets if preset.options.get("teams") == "2v2")
    with pytest.raises(Refused, match="teams"):
        settle_terms(GameTerms.standard(rally).with_preset(doubles.label))
    for asked, cause in (
        ({"pace": "none"}, "deadlines"),
        ({"rounds": 0}, "1 to 15"),
        ({"table_size": 7}, "2 to 6"),
    ):
        with pytest.raises(Refused, match=cause):
            announced(0, **asked)
    assert read_name(" Winter\n\u202eCup ") == "Winter Cup"
    with pytest.raises(Refused, match="1 to 50"):
        read_name("\u200b")
