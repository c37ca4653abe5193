import pytest

from engine.games.derby import DERBY
from engine.games.derby.view import Training
from tests.engine.derby.yard import awaited, cash, derby, legal, menu_at, play, told

RICH = {"cash": 5000}


def stats(state, seat=0):
    return state.trainers[seat].speed, state.trainers[seat].stamina


def test_two_to_four_trainers_start_with_500_dollars_and_an_untrained_horse():
    state = derby({}, {}, {}, {})
    assert DERBY.seats({}) == range(2, 5)
    assert [(s.cash, s.speed, s.stamina) for s in DERBY.view(state, None).stables] == [(500, 10, 10)] * 4


@pytest.mark.parametrize(
    ("plan", "fee", "after"),
    [
        ("rest", 0, (10, 10)),
        ("speed 10", 50, (20, 10)),
        ("speed 20", 100, (30, 10)),
        ("stamina 15", 50, (10, 25)),
        ("stamina 30", 100, (10, 40)),
        ("speed 30 stamina 45", 300, (40, 55)),
    ],
)
def test_training_costs_its_fee_and_the_race_costs_50(plan, fee, after):
    state = derby({}, {}, reins="live")
    play(state, plan, "rest")
    assert stats(state) == after
    assert cash(state) == [500 - fee - 50, 450]


@pytest.mark.parametrize(
    ("fits", "too_much"),
    [
        ("speed 120", "speed 130"),
        ("stamina 180", "stamina 195"),
        ("speed 60 stamina 90", "speed 60 stamina 105"),
        ("speed 50 stamina 90", "speed 50 stamina 105"),  # A day trains one stat only.
        ("speed 110", "speed 110 stamina 15"),
    ],
)
def test_a_week_has_six_training_days(fits, too_much):
    state = derby(RICH, {}, reins="live")
    assert legal(state, fits)
    assert not legal(state, too_much)


def test_a_plan_must_leave_the_entry_fee():
    state = derby({}, {"cash": 499}, reins="live")
    assert legal(state, "speed 90")
    assert not legal(state, "speed 90 stamina 15")
    assert not legal(state, "speed 90", seat=1)


def test_gain_above_a_cap_is_lost_and_a_stat_at_its_cap_is_not_offered():
    state = derby(RICH | {"speed": 140, "stamina": 295}, {})
    assert not legal(state, "speed 20 steady")
    play(state, "speed 10 stamina 15 steady", "rest steady")
    assert stats(state) == (150, 300)
    assert list(menu_at(state)[1]) == ["same", "rest"]


def test_a_budget_limits_each_weeks_training():
    state = derby({}, {}, budget=120, reins="live")
    assert legal(state, "speed 10 stamina 15")
    assert not legal(state, "speed 20 stamina 15")
    assert "$120" in menu_at(state)[0]


@pytest.mark.parametrize(("week", "growth", "most"), [(1, 10, 10), (3, 10, 30), (2, 20, 40)])
def test_growth_raises_the_speed_cap_each_week_and_a_late_starter_can_catch_up(week, growth, most):
    state = derby({}, {}, week=week, growth=growth, reins="live")
    assert legal(state, f"speed {most}")
    assert not legal(state, f"speed {most + 10}")
    assert f"capped at {10 + most}" in menu_at(state)[0]


def test_growth_never_passes_the_usual_cap():
    assert not legal(derby({"speed": 150}, {}, week=9, growth=20), "speed 10 steady")


def test_training_is_secret_until_the_race():
    state = derby({}, {})
    table = play(state, "speed 40 steady", None)
    assert (told(table), table.turn_ended, awaited(state)) == ("", False, [1])
    assert DERBY.view(state, 1).stables[0].cash == 500
    assert "speed +40 ($200)" in DERBY.secrets(DERBY.view(state, 0))
    table = play(state, None, "rest steady")
    assert "Ann bought speed +40 ($200); Bob rested." in told(table)
    assert DERBY.view(state, None).stables[0].training == Training(4, 0)


def test_a_plan_can_be_changed_until_the_last_is_in():
    state = derby({}, {})
    play(state, "speed 40 steady", None)
    assert [prompt.optional for prompt in DERBY.prompts(state, 0)] == [True]
    play(state, "stamina 15 breather", "rest steady")
    assert stats(state) == (10, 25)


def test_same_as_last_week_repeats_the_plan_trimmed_to_the_cash():
    state = derby({}, {"speed": 150})
    assert not legal(state, "same")
    play(state, "speed 30 stamina 30 breather", "rest steady")
    assert cash(state)[0] == 225
    first = state.trainers[0].previous
    play(state, "same", None)
    assert state.trainers[0].plan.training == Training(3, 0)
    assert state.trainers[0].plan.orders == first.orders


def test_same_as_last_week_is_trimmed_to_the_caps():
    state = derby(RICH | {"speed": 100}, {})
    play(state, "speed 40 stamina 15 steady", "rest steady")
    play(state, "same", "same")
    assert state.trainers[0].training == Training(1, 1)
