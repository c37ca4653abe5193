"""Plans as people type them: what is understood, what is confirmed, and why the rest is refused."""

import pytest

from engine.core.answers import completions, spell
from engine.core.errors import Refused
from engine.core.match import Match
from engine.core.prompts import read
from engine.games.derby import DERBY
from tests.engine.derby.yard import ORIGINAL, SEASON, STANDARD


def begin(options=STANDARD, **trainer):
    match, _ = Match.begin(DERBY, 2, options, "seed")
    for name, value in trainer.items():
        setattr(match.state.trainers[0], name, value)
    match.take_events()
    return match


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("stamina 30 speed 40 steady", "speed 40 stamina 30 steady"),
        ("Flat out, Stamina +30 and SPEED: 40", "speed 40 stamina 30 flat out"),
        ("speed $50 steady", "speed 10 steady"),
        ("speed 50$ steady", "speed 10 steady"),
        ("$100 on stamina, breather", "stamina 30 breather"),
        ("speed 0 stamina 15 steady", "stamina 15 steady"),
        ("steady rest", "rest steady"),
        ("No training, Late charge", "rest late charge"),
        ("Speed 10 → 50 for $200, Stamina 10 → 25 for $50, Steady", "speed 40 stamina 15 steady"),
        ("rest Custom orders jog jog run run Push, no kick", "rest custom jog jog run run push kick off"),
    ],
)
def test_a_plan_is_read_in_any_order_in_dollars_or_by_its_labels(typed, logged):
    assert begin().answer(0, typed).answer == logged


@pytest.mark.parametrize(
    ("options", "trainer", "typed", "cause"),
    [
        (
            STANDARD,
            {},
            "speed 100 steady",
            r"\$500 of training is not allowed\. Your cash is \$450 after the entry\.$",
        ),
        (
            {"growth": "10"},
            {},
            "speed 20 stalk",
            r"allowed\. Speed is capped at 20 this week, and yours is 10\.$",
        ),
        (SEASON, {}, "stamina 45 stalk", r"allowed\. The budget is \$100 a week\.$"),
        (STANDARD, {"stamina": 295}, "stamina 30 steady", "Stamina is capped at 300, and yours is 295"),
        (
            STANDARD,
            {"cash": 900},
            "speed 50 stamina 105 steady",
            "7 days even with coaches, and a week has 6",
        ),
        (STANDARD, {}, "stamina 20 steady", "Stamina is trained 15 at a time"),
        (STANDARD, {}, "speed $70 steady", r"Speed is trained 10 at a time, for \$50"),
        (STANDARD, {}, "same", "no last week"),
        (SEASON, {}, "Stalk", "`rest stalk` for none"),
        (SEASON, {}, "speed 10", "After `speed 10` comes: `stamina 15`, `flat out`, `stalk`"),
        (STANDARD, {}, "speed 10 speed 20 steady", "not a legal answer"),
        (STANDARD, {}, "rest speed 10 steady", "not a legal answer"),
        (STANDARD, {}, "speed -10 steady", "not a legal answer"),
        (STANDARD, {}, "speed 10.0 steady", "not a legal answer"),
    ],
)
def test_a_refusal_names_its_cause(options, trainer, typed, cause):
    with pytest.raises(Refused, match=cause):
        begin(options, **trainer).answer(0, typed)


def test_a_plan_is_confirmed_to_its_trainer_alone_with_its_week_and_cost():
    match = begin()
    match.answer(0, "speed 50 steady")
    [receipt] = match.events
    assert receipt.seat == 0
    assert receipt.text.startswith("**Your plan for week 1:** speed +50 ($250). Steady")
    match.answer(1, "rest custom sprint sprint sprint sprint push kick off")
    assert match.events[1].seat == 1
    assert "week 1" in match.events[1].text
    assert "Expect it to tire" in match.events[1].text


def test_a_gait_is_confirmed_too():
    match = begin(ORIGINAL)
    for seat in (0, 1):
        match.answer(seat, "rest")
    match.answer(0, "Jog for 5 turns")
    assert match.events[-1].text == "**Your gait for week 1, from turn 1:** jog for 5 turns."


def test_changing_a_plan_shows_it_and_a_typo_keeps_it():
    match = begin()
    match.answer(0, "speed 40 breather")
    assert "speed +40 ($200). Breather" in read(match.prompts(0)[0].menu().text)
    with pytest.raises(Refused, match="Change my plan"):
        match.answer(0, "sped 10 steady")
    with pytest.raises(Refused, match="Your cash"):
        match.answer(0, "speed 100 steady")


def test_moves_list_gives_the_cost_and_the_risk():
    paths = completions(begin().prompts(0)[0].menu(), "speed 90", "rest steady", 25)
    summaries = {spell(path): read(path[-1].summary) for path in paths}
    assert len(summaries) > 4
    assert set(summaries.values()) == {"Costs $450 + $50 entry. Bankrupt if 2nd!"}
