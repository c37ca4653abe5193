"""docs/adding-a-game.md, run as it is written. The conformance suite holds its example to the contract."""

import ast
import re
import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import pytest

import render
from engine.core.match import Match
from engine.core.options import Option
from engine.registry import GAMES, register
from render.boards import PAINTERS, board_png
from tests import toy

MANUAL = (Path(__file__).parents[1] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


def code_under(heading):
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return "\n".join(re.findall(r"```python\n(.*?)```", section, re.DOTALL))


def statements(code):
    return sorted(ast.unparse(node) for node in ast.parse(code).body if not isinstance(node, ast.Expr))


@pytest.fixture
def rules(monkeypatch):
    """The manual's two modules, where it says to put them, and registered as it says."""
    for name, heading in (("engine.games.pebbles", "1. The rules"), ("render.pebbles", "2. The picture")):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))
        exec(code_under(heading), vars(sys.modules[name]))
    monkeypatch.setattr(render, "pebbles", sys.modules["render.pebbles"], raising=False)
    for registry in (GAMES, PAINTERS):
        monkeypatch.setitem(registry, "pebbles", None)  # So that it is taken out afterwards.
    exec(code_under("3. Register it"), {"register": register, "PAINTERS": PAINTERS})
    return sys.modules["engine.games.pebbles"]


def test_the_example_is_the_game_that_the_conformance_suite_plays():
    written = code_under("1. The rules") + code_under("2. The picture")
    assert statements(written) == statements(Path(toy.__file__).read_text(encoding="utf-8"))


def test_the_example_is_played_and_drawn_once_registered(rules):
    match, _ = Match.begin(GAMES["pebbles"], 2, {"heap": "3"}, "seed")
    for seat in (0, 0, 1):
        match = Match.load(match.dump())
        match.answer(seat, "take")
    assert (match.standing().places, match.standing().ending) == ([1, 2], "The heap is gone.")
    assert board_png("pebbles", match.view(), ["Ann", "Bo"]).startswith(b"\x89PNG")


def test_a_match_keeps_the_rules_that_it_began_in(rules):
    saved = Match.begin(GAMES["pebbles"], 2, {}, "seed")[0].dump()
    exec(code_under("Changing a released game"), vars(rules))
    register(rules.PEBBLES)
    assert Match.load(saved).game is rules.FIRST
    assert Match.begin(GAMES["pebbles"], 2, {}, "seed")[0].state.left == 80


@pytest.mark.parametrize("usual", [7, 6])
def test_a_seventh_seat_is_refused_even_behind_an_option(rules, usual):
    table = Option("table", "Table", {str(usual): "Usual", "2": "Small"} | {"7": "Crowded"})
    crowded = replace(rules.PEBBLES, options=[table], seats=lambda chosen: range(2, int(chosen["table"]) + 1))
    with pytest.raises(ValueError, match=r"Pebbles seats 7, .* 6 at most"):
        register(crowded)
    assert GAMES["pebbles"] is rules.PEBBLES
    register(replace(crowded, seats=lambda chosen: range(2, 7)))
