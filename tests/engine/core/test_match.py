"""The match's own rules, on the toy game with a note that any seat may edit at any time."""

import dataclasses

import pytest

from engine.core.errors import Refused
from engine.core.match import Match
from engine.core.prompts import Choice, Menu, Prompt
from engine.registry import GAMES
from tests import toy


class Heap(toy.Heap):
    notes: int = 0


def apply(heap, seat, move, table):
    if move == "note":
        heap.notes += 1
    else:
        toy.apply(heap, seat, move, table)


@pytest.fixture
def match(monkeypatch):
    note = Prompt("note", "Note", lambda: Menu("", [Choice("note", "Note", move="note")]), optional=True)
    game = dataclasses.replace(
        toy.PEBBLES,
        state=Heap,
        setup=lambda players, *_: Heap(40, [0] * players),
        prompts=lambda heap, seat: [*toy.prompts(heap, seat), note],
        apply=apply,
    )
    monkeypatch.setitem(GAMES, "pebbles", game)
    return Match.begin(game, 2, {}, "seed")[0]


def test_an_undo_keeps_what_others_did_meanwhile(match):
    match.answer(0, "take")
    match.answer(1, "note")
    match.tell("News.")
    match = Match.load(match.dump())
    assert not match.can_undo(1)
    with pytest.raises(Refused, match="Nothing to undo"):
        match.undo(1)
    match.undo(0)
    assert (match.state.left, match.state.notes) == (40, 1)
    assert [event.text for event in match.events] == ["News."]
    assert not match.can_undo(0)


def test_an_answer_makes_only_that_seats_controls_stale_until_the_turn_ends(match):
    match.answer(0, "take")
    assert match.stamps == [1, 0]
    match.answer(0, "take")
    assert match.stamps == [2, 1]


def test_a_snapshot_of_a_newer_shape_is_refused(match):
    match.shape += 1
    with pytest.raises(Refused, match="newer Paddock"):
        Match.load(match.dump())


def test_an_undo_keeps_news_however_much_came_before_it(match):
    match.tell("First.")
    match.answer(0, "take")
    match.tell("Second.")
    match.tell("Third.")
    match.undo(0)
    assert [event.text for event in match.events] == ["First.", "Second.", "Third."]
