"""Answers as people type them, and what they are told when one is refused."""

import dataclasses

import pytest

from engine.core.answers import completions, spell
from engine.core.contract import who
from engine.core.errors import Refused
from engine.core.match import Match
from engine.core.prompts import Choice, Menu, Prompt
from engine.registry import GAMES
from tests import toy


def menu():
    sure = Menu("", [Choice("", "Do it!", move="hit")])
    return Menu(
        "",
        [
            Choice("hit 2", f"Hit {who(1)}", then=lambda: sure),
            Choice("left", "Turn", move="left"),
            Choice("right", "Turn", move="right"),
            Choice("stop", "Left", move="stop"),
            *(Choice(f"buy {n}", f"Take {n} pies", move=n) for n in range(1, 7)),
        ],
    )


@pytest.fixture
def begin(monkeypatch):
    def begin(**fields):
        prompt = Prompt("act", "Act", menu, **fields)
        game = dataclasses.replace(toy.PEBBLES, prompts=lambda *_: [prompt], apply=lambda *_: None)
        monkeypatch.setitem(GAMES, "pebbles", game)
        return Match.begin(game, 2, {}, "seed")[0]

    return begin


@pytest.mark.parametrize(
    ("typed", "logged"),
    [("take 3 PIES", "buy 3"), ("Hit Bo", "hit 2"), ("hit 2, do it", "hit 2"), ("Left", "left")],
)
def test_a_label_can_be_typed_and_the_log_keeps_the_words(begin, typed, logged):
    assert begin().answer(0, typed, names=["Ann", "Bo"]).answer == logged


@pytest.mark.parametrize("typed", ["turn", "hit 1", "hit Ann"])
def test_a_label_is_never_guessed_at(begin, typed):
    with pytest.raises(Refused):
        begin().answer(0, typed, names=["Ann", "Bo"])


def test_a_label_completes():
    assert [spell(path) for path in completions(menu(), "take 4", "stop", 25)] == ["buy 4"]


def test_a_prompt_tidies_what_is_typed_and_explains_a_refusal(begin):
    match = begin(
        tidy=lambda text: " ".join(sorted(text.split(), key=str.isdigit)),
        explain=lambda text: f"{who(1)} has the last pie." if text == "buy 7" else None,
    )
    assert match.answer(0, "3 buy").answer == "buy 3"
    with pytest.raises(Refused, match=r"^seat 2 has the last pie\.$"):
        match.answer(0, "7 buy")
    with pytest.raises(Refused, match=r"Begin with: .*`stop`, `buy 1`, `buy 2` … `buy 6`\.$"):
        match.answer(0, "gallop")


def test_a_typo_in_a_change_of_mind_gets_a_real_refusal(begin):
    with pytest.raises(Refused, match=r"not a legal answer to \*\*Act\*\*, so nothing has changed"):
        begin(optional=True).answer(0, "stpo")


def test_a_stray_word_out_of_turn_is_not_blamed_on_standing_orders(begin):
    with pytest.raises(Refused, match="not waiting for you"):
        begin(optional=True, outlasts_turns=True).answer(0, "stpo")
