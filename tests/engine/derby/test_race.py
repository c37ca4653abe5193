from random import Random

import msgspec
import pytest

from engine.games.derby import DERBY
from engine.games.derby.view import Lead
from tests.engine.derby.yard import awaited, cash, derby, legal, play, told, under_orders

FAST = {"speed": 150}


def near_the_line(state, *steps_to_go):
    for runner, steps in zip(state.race.runners, steps_to_go, strict=True):
        runner.at = 16 * (state.race.distance - steps)
    return state


def results(state):
    return [(runner.place, runner.prize) for runner in state.race.runners]


def test_speed_50_sprinting_on_face_3_moves_150():
    state = under_orders({"speed": 50}, {})
    play(state, "sprint", "run", spins=[3, 1])
    assert state.race.runners[0].covered == 150


@pytest.mark.parametrize(("face", "spinner"), [(1, 1), (2, 1.25), (3, 1.5), (4, 1.75), (5, 2)])
def test_a_horse_moves_speed_times_gait_times_spinner_exactly(face, spinner):
    state = under_orders({}, {}, {}, {})
    state.race.runners[3].reserve = 999
    table = play(state, "sprint", "run", "jog", spins=[face] * 4)
    assert [r.covered for r in state.race.runners] == [10 * gait * spinner for gait in (2, 1, 0.5, 0.25)]
    assert table.dice.rolls == [(5, face)] * 4


def test_each_horse_has_its_own_spin_once_every_gait_is_chosen():
    state = under_orders({}, {})
    assert play(state, "run", None).dice.rolls == []
    play(state, None, "run", spins=[1, 5])
    assert [runner.covered for runner in state.race.runners] == [10, 20]


@pytest.mark.parametrize(
    ("rating", "gait", "before", "after"),
    [
        (200, "run", 5000, 4700),
        (100, "sprint", 5000, 3800),
        (50, "jog", 3000, 3050),
        (50, "jog", 4990, 5000),
        (10, "sprint", 1000, 0),
    ],
)
def test_gaits_drain_and_refill_a_reserve_that_stays_in_0_to_5000(rating, gait, before, after):
    state = under_orders({"stamina": rating}, {})
    runner = state.race.runners[0]
    assert runner.reserve == 5000
    runner.reserve = before
    play(state, gait, "jog")
    assert runner.reserve == after


def test_exactly_1000_is_not_tired():
    state = under_orders({}, {})
    state.race.runners[0].reserve = 1490
    play(state, "run", "jog")
    assert awaited(state) == [0, 1]
    assert state.race.runners[0].tired_at is None


def test_a_horse_moves_at_the_gait_it_paid_for_then_is_tired_for_the_rest_of_the_race():
    state = under_orders({"speed": 40}, {})
    runner = state.race.runners[0]
    runner.reserve = 1489
    table = play(state, "run", "jog", spins=[1, 1])
    assert (runner.covered, runner.reserve, runner.tired_at) == (40, 999, 40)
    assert "Ann runs to 40 and is **tired**" in told(table)
    assert DERBY.prompts(state, 0) == []
    play(state, None, "jog 5", spins=[1] * 10)
    assert (runner.covered, runner.reserve) == (90, 999)


def test_a_tired_horse_is_fresh_next_week():
    state = under_orders({}, {})
    table = play(state, *["custom sprint sprint sprint sprint push kick off"] * 2)
    assert "Ann tires at step 120." in told(table)
    play(state, "rest", "rest")
    assert [runner.reserve for runner in state.race.runners] == [5000, 5000]


@pytest.mark.parametrize(("wins", "reserve"), [(0, 5000), (1, 4000), (4, 1000), (7, 1000)])
def test_a_handicap_takes_reserve_for_each_win_but_never_starts_a_horse_tired(wins, reserve):
    state = under_orders({"wins": wins}, {}, handicap=1000)
    assert [runner.reserve for runner in state.race.runners] == [reserve, 5000]


def test_a_new_handicap_is_announced():
    state = derby(FAST, {}, handicap=500)
    assert "less reserve: Ann 4500." in told(play(state, "rest steady", "rest steady"))


def test_places_go_by_the_moment_of_crossing_not_by_the_distance_past_the_line():
    state = near_the_line(under_orders(FAST, {}), 300, 4)
    play(state, "sprint", "run", spins=[5, 1])
    assert results(state) == [(2, 25), (1, 100)]
    assert [runner.time for runner in state.race.runners] == [0.5, 0.4]
    assert [runner.margin for runner in state.race.runners] == [60, 0]


def test_an_earlier_turn_beats_a_smaller_fraction():
    state = near_the_line(under_orders({}, {}, {}), 10, 11, 500)
    play(state, "run", "run", "run", spins=[1, 1, 1])
    assert awaited(state) == [1, 2]
    play(state, None, "run", "run", spins=[1, 1])
    assert results(state) == [(1, 150), (2, 75), (3, 0)]


@pytest.mark.parametrize(
    ("to_go", "expected"),
    [
        ((1, 2, 3, 4), [(1, 150), (2, 100), (3, 30), (4, 0)]),
        ((3, 2, 1), [(3, 0), (2, 75), (1, 150)]),
        ((1, 2), [(1, 100), (2, 25)]),
        ((1, 1), [(1, 62), (1, 62)]),
        ((1, 1, 1, 4), [(1, 93), (1, 93), (1, 93), (4, 0)]),
        ((1, 2, 2, 4), [(1, 150), (2, 65), (2, 65), (4, 0)]),
        ((1, 2, 2), [(1, 150), (2, 37), (2, 37)]),
    ],
)
def test_prizes_follow_the_number_of_runners_and_dead_heats_split_them_rounding_down(to_go, expected):
    state = near_the_line(under_orders(*[{}] * len(to_go)), *to_go)
    play(state, *["run"] * len(to_go))
    assert results(state) == expected
    assert cash(state) == [450 + prize for _, prize in expected]


def test_horses_of_different_speeds_can_dead_heat():
    state = near_the_line(under_orders({"speed": 30}, {}), 3, 1)
    assert "A dead heat!" in told(play(state, "run", "run"))


def test_the_prizes_are_those_of_the_horses_that_started():
    state = derby(FAST, {"speed": 50}, {"cash": 50}, {"out": 1}, week=2)
    play(state, *["rest steady"] * 3)
    assert results(state) == [(1, 150), (2, 75), (3, 0)]


def test_a_race_stops_as_soon_as_every_place_is_settled():
    state = near_the_line(under_orders({}, {}), 1, 900)
    table = play(state, "run", "steady")
    assert len(table.dice.rolls) == 2
    assert state.race.over
    assert state.race.runners[1].time is None


def test_a_held_gait_is_not_asked_again_until_it_runs_out():
    state = under_orders({}, {})
    play(state, "run 4", "jog 2")
    assert (state.race.turn, awaited(state)) == (2, [1])
    play(state, None, "jog 5")
    assert (state.race.turn, awaited(state)) == (4, [0])


def test_a_hold_that_outlasts_the_horse_is_not_offered():
    state = under_orders({}, {})
    state.race.runners[0].reserve = 2290
    assert legal(state, "sprint 2")
    assert not legal(state, "sprint 3")


def test_a_trainer_who_handed_over_to_orders_can_take_the_reins_back():
    state = under_orders({}, {})
    play(state, "steady", "jog 2")
    assert awaited(state) == [1]
    play(state, "sprint", "jog")
    assert state.race.runners[0].gaits[1:] == "rrs"
    assert awaited(state) == [0, 1]


def test_the_story_says_who_led_and_where_the_lead_changed():
    state = derby({"speed": 100}, {"speed": 100})
    table = play(state, "rest steady", "rest steady", spins=[5, 1] + [1, 5] * 5)
    assert state.race.leads == [Lead(0, 1, 200), Lead(1, 3, 500)]
    assert "Ann sets the pace, until Bob sweeps past at step 500." in told(table)
    assert "**Bob wins the race by" in told(table)


def test_the_longest_race_leaves_a_small_story():
    state = derby({}, {}, {}, {}, week=6)
    play(
        state,
        *["rest custom sprint sprint sprint sprint push kick off"] * 4,
        spins=Random(0).choices(range(1, 6), k=6000),
    )
    race = state.race
    assert race.turn > 1000
    assert 30 <= len(race.frames) <= 60
    assert (race.frames[0], race.frames[-1]) == (0, race.turn)
    assert len({b - a for a, b in zip(race.frames[:-2], race.frames[1:-1], strict=True)}) == 1
    assert all(len(runner.steps) == len(runner.gaits) == len(race.frames) for runner in race.runners)
    assert 1 + race.lead_changes > len(race.leads) == 5
    assert len(msgspec.json.encode(state)) < 4000
