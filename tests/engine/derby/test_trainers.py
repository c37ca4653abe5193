from functools import cache
from random import Random

import pytest

from engine.core.answers import find_move
from engine.core.match import Match
from engine.games.derby import DERBY
from engine.games.derby.gaits import GAITS, ordered_gait, reserve_after, stride
from engine.games.derby.view import Training
from tests.engine.derby.yard import SEASON, derby, top_menu


def advised(state, level):
    advice = DERBY.choose(DERBY.view(state, 0), DERBY.prompts(state, 0)[0], level, Random(0))
    return find_move(top_menu(state), advice.answer)[-1].move


@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy"), ("easy", "random")])
def test_each_level_beats_the_one_below_in_a_season(better, worse):
    wins = 0
    for seed in range(60):
        match, rng = Match.begin(DERBY, 2, SEASON, str(seed))[0], Random(seed)
        while match.awaited():
            for seat, level in enumerate((better, worse)):
                match.answer(seat, match.advise(seat, match.owed(seat), level, rng).answer)
        wins += match.standing().places == [1, 2]
    assert wins > 33


def test_normal_keeps_next_weeks_entry():
    assert advised(derby({"cash": 200}, {}), "normal").training == Training(2, 0)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_nothing_is_spent_on_a_horse_that_cannot_be_caught(level):
    assert advised(derby({"speed": 120}, {"cash": 100}, week=3), level).training == Training()


def test_hard_does_not_buy_a_race_that_costs_the_game():
    """In the final week it is $100 ahead, and the prizes differ by only $75."""
    state = derby({"cash": 400}, {"cash": 300, "speed": 20}, week=3, weeks=3)
    assert advised(state, "hard").training == Training()


def test_hard_stakes_everything_when_saving_would_lose_anyway():
    state = derby({"cash": 150, "speed": 50}, {"cash": 50, "speed": 60}, week=2)
    assert advised(state, "hard").training == Training(2, 0)


def test_plans_force_one_choice():
    state = derby({}, {}, budget=150, growth=10)
    assert advised(state, "open-0").training == Training()
    assert advised(state, "open-100").training == Training(1, 1)
    assert advised(state, "no-stamina").training.stamina == 0


def exact_time(speed, stamina, distance, orders=None):
    """The expected turns under `orders`, or under the best possible gait on every turn."""
    line = 16 * distance

    @cache
    def from_here(at, reserve):
        if reserve < 1000:
            gaits = ["tired"]
        else:
            gaits = [ordered_gait(orders, speed, stamina, reserve, at, line)] if orders else GAITS
        return min(sum(after(at, reserve, gait, face) for face in range(1, 6)) / 5 for gait in gaits)

    def after(at, reserve, gait, face):
        move, left = stride(speed, gait, face), reserve_after(reserve, gait, stamina)
        return (line - at) / move if at + move >= line else 1 + from_here(at + move, left * (left >= 1000))

    return from_here(0, 5000)


@pytest.mark.parametrize(
    ("speed", "stamina", "week"), [(100, 10, 1), (60, 10, 1), (30, 70, 1), (150, 10, 3), (150, 300, 6)]
)
def test_hard_paces_a_race_within_three_percent_of_the_optimum(speed, stamina, week):
    state = derby({"speed": speed, "stamina": stamina}, {}, week=week, budget=0)
    horse = speed, stamina, DERBY.view(state, 0).week.distance
    assert 1 <= exact_time(*horse, advised(state, "hard").orders) / exact_time(*horse) < 1.03
