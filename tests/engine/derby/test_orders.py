"""Race orders, and what the menus say before they are given."""

from random import Random

import pytest

from engine.core.answers import find_move
from engine.games.derby.forecast import PLAIN_PLANS, Horse, expected_time
from engine.games.derby.gaits import ordered_gait
from engine.games.derby.view import Orders
from tests.engine.derby.yard import derby, menu_at, play, top_menu, under_orders

SPRINTS = ("sprint",) * 4
JOGS = ("jog",) * 4


def gait(orders, step=0, reserve=5000):
    """For a horse of speed 50 and stamina 100, over 1000 steps."""
    return ordered_gait(orders, 50, 100, reserve, 16 * step, 16 * 1000)


def test_each_quarter_has_its_gait():
    orders = Orders(("sprint", "run", "jog", "run"), kick="off")
    steps = (0, 249, 250, 499, 500, 749, 750, 999)
    assert "".join(gait(orders, step)[0] for step in steps) == "ssrrjjrr"


@pytest.mark.parametrize(
    ("reserve", "eased"), [(2200, "sprint"), (2199, "run"), (1400, "run"), (1399, "jog")]
)
def test_sparing_eases_to_the_fastest_gait_that_will_not_tire_the_horse(reserve, eased):
    assert gait(Orders(SPRINTS), reserve=reserve) == eased
    assert gait(Orders(SPRINTS, spare=False), reserve=reserve) == "sprint"


@pytest.mark.parametrize(("kick", "from_step"), [("certain", 900), ("likely", 850)])
def test_the_kick_sprints_even_into_tiredness_once_the_line_is_in_reach(kick, from_step):
    assert gait(Orders(JOGS, kick=kick), from_step - 1, reserve=1000) == "jog"
    assert gait(Orders(JOGS, kick=kick), from_step, reserve=1000) == "sprint"


def test_the_kick_can_be_off():
    assert gait(Orders(JOGS, kick="off"), 999) == "jog"


def test_a_likely_kick_that_falls_short_leaves_the_horse_tired():
    state = under_orders({"speed": 50}, {})
    runner = state.race.runners[0]
    runner.at, runner.reserve = 16 * 850, 1000
    play(state, "custom jog jog jog jog spare kick likely", "jog", spins=[2, 1])
    assert runner.tired_at == 975


def test_named_plans_spare_the_horse_and_kick_when_certain():
    assert {(orders.spare, orders.kick) for orders in PLAIN_PLANS.values()} == {(True, "certain")}


def test_a_week_takes_four_presses_with_a_named_plan_and_two_with_same():
    state = derby({}, {})
    take_turn = 1
    assert take_turn + len(find_move(top_menu(state), "speed 20 stamina 15 steady")) == 4
    play(state, "speed 10 steady", "rest steady")
    assert take_turn + len(find_move(top_menu(state), "same")) == 2


def test_the_last_menu_shows_the_cost_the_stats_the_time_and_the_places_that_bankrupt():
    text, details = menu_at(derby({}, {}, {}, {}), "speed 80 stamina 15")
    assert "$450 of training: speed **90**, stamina **25**" in text
    assert "$0 left after entry. Bankrupt if 3rd or 4th!" in text
    assert f"about {expected_time(Horse(90, 25, 1000), PLAIN_PLANS['steady']):.1f} turns" in details["steady"]
    assert [plan for plan, detail in details.items() if "Quickest" in detail] == ["flat out"]


@pytest.mark.parametrize(("cash", "tone"), [(500, "go"), (235, "danger")])
def test_same_as_last_week_is_a_warning_when_it_could_bankrupt(cash, tone):
    state = derby({"cash": cash}, {"speed": 150})
    play(state, "speed 10 steady", "rest steady")
    state.trainers[0].cash -= 50
    assert top_menu(state).choices[0].tone == tone


def test_same_as_last_week_shows_all_that_too():
    state = derby({"cash": 350}, {"speed": 150})
    play(state, "speed 30 steady", "rest steady")
    detail = menu_at(state)[1]["same"]
    assert "$100 of training: speed **60**" in detail
    assert "$25 left after entry. Safe in any place." in detail
    assert "Race time: about" in detail


@pytest.mark.parametrize(("cash", "warning"), [(100, "Safe in any"), (99, "Bankrupt if 2nd!")])
def test_the_warning_counts_next_weeks_higher_fee(cash, warning):
    assert warning in menu_at(derby({"cash": cash}, {}, week=6), "rest")[0]


def test_a_live_gait_shows_its_reach_its_cost_and_its_chance_of_the_line():
    state = under_orders({"speed": 50}, {})
    runner = state.race.runners[0]
    runner.at, runner.reserve = 16 * 850, 2190
    details = menu_at(state)[1]
    assert details["sprint"] == "100 to 200 steps, leaves 900, tired. Reaches the line on 3 of 5 spins"
    assert details["run"] == "50 to 100 steps, leaves 1700"


@pytest.mark.parametrize(("speed", "stamina", "week"), [(100, 10, 1), (50, 100, 2), (20, 40, 3)])
@pytest.mark.parametrize("plan", PLAIN_PLANS)
def test_the_expected_time_is_close_to_that_of_real_races(speed, stamina, week, plan):
    rng, times = Random(0), []
    for _ in range(100):
        state = derby({"speed": speed, "stamina": stamina}, {}, week=week)
        play(state, f"rest {plan}", "rest steady", spins=rng.choices(range(1, 6), k=400))
        times.append(state.race.runners[0].time)
    forecast = expected_time(Horse(speed, stamina, state.race.distance), PLAIN_PLANS[plan])
    assert forecast == pytest.approx(sum(times) / len(times), abs=0.8, rel=0.01)
