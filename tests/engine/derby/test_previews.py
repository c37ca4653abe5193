"""Over random games, what a choice promises is what happens."""

import re
from random import Random

import pytest

from engine.core.answers import find_move
from engine.core.match import Match
from engine.core.phrases import ordinal
from engine.core.prompts import read
from engine.games.derby import DERBY


def weeks(seed):
    """For each runner of each race: what it was told, the view before, and the view after."""
    rng = Random(seed)
    game = rng.choice([DERBY, DERBY, *DERBY.earlier])
    options = {option.key: rng.choice([option.default, *option.values]) for option in game.options}
    match, _ = Match.begin(game, rng.randint(2, 4), options | {"reins": "orders"}, str(seed))
    while match.awaited() and match.state.week < 12:
        before, told = match.view(), {}
        for seat in match.awaited():
            prompt = match.owed(seat)
            advice = match.advise(seat, prompt, rng.choice(["random", "normal", "normal"]), rng)
            *_, last = find_move(prompt.menu(), advice.answer)
            said = [read(advice.why), read(last.detail), read(last.summary)]
            match.take_events()
            match.answer(seat, advice.answer)
            told[seat] = "\n".join([*said, match.events[0].text])
        after = match.view()
        for runner in after.race.runners:
            yield told[runner.seat], runner, before, after


@pytest.fixture(scope="module")
def races():
    return [race for seed in range(50) for race in weeks(seed)]


def promised(races, pattern):
    found = [(match, *race[1:]) for race in races if (match := re.search(pattern, race[0]))]
    assert len(found) >= 10, "too few cases to prove anything"
    return found


def test_the_cost_and_the_cash_left_are_exact(races):
    for said, runner, before, after in promised(races, r"(?s)Costs \$(\d+) \+ \$(\d+) entry.*\$(\d+) left"):
        training, entry, left = map(int, said.groups())
        assert before.stables[runner.seat].cash - training - entry == left
        assert after.stables[runner.seat].cash == left + runner.prize


def test_a_trainer_cannot_pay_in_just_the_places_that_were_named(races):
    for said, runner, before, after in promised(races, r"Bankrupt (if .*?|in any place)!"):
        if sum(other.place == runner.place for other in after.race.runners) == 1:
            is_ruined = said[1] == "in any place" or ordinal(runner.place) in said[1]
            assert (after.stables[runner.seat].cash < before.week.next_fee) == is_ruined


@pytest.mark.parametrize("promise", ["Safe in any place", "leaves next week's entry"])
def test_a_safe_plan_leaves_the_next_entry(races, promise):
    for _, runner, before, after in promised(races, promise):
        assert after.stables[runner.seat].cash >= before.week.next_fee > 0


def test_the_last_race_is_the_last_and_bankrupts_nobody(races):
    for _, runner, _, after in promised(races, "Last race"):
        assert after.ending
        assert after.stables[runner.seat].out is None


def test_no_horse_tires_unwarned(races):
    tired = [said for said, runner, *_ in races if runner.tired_at is not None]
    assert len(tired) >= 10
    assert all(re.search("to tire|may tire", said) for said in tired)


def test_a_horse_that_is_expected_to_tire_nearly_always_does(races):
    # The last horse may be stopped before it gets that far.
    ran = [runner for _, runner, *_ in promised(races, "Expect it to tire") if runner.time or runner.tired_at]
    assert sum(runner.tired_at is not None for runner in ran) >= 0.95 * len(ran)


def test_the_times_offered_for_an_attack_are_true_on_average(races):
    errors = {True: [], False: []}
    for said, runner, *_ in promised(races, r"About ([\d.]+) turns (?:with|in) .*?, ([\d.]+) "):
        came_off = runner.fortune in ("clear lead", "slipstream")
        if runner.time:
            errors[came_off].append(runner.time / float(said[1 if came_off else 2]) - 1)
    assert all(abs(sum(some) / len(some)) < 0.03 for some in errors.values())
