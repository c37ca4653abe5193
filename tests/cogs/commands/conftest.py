from dataclasses import replace

import msgspec
import pytest
from discord import app_commands

from cogs.commands.base import GAME_CHOICES
from cogs.commands.lobby import Lobby
from engine.core.contract import Feat, Review
from engine.registry import GAMES
from render.boards import PAINTERS
from tests import toy


def review(heap):
    return Review(
        [{} for _ in heap.taken],
        ["Greedy" if mine > 1 else "Patient" for mine in heap.taken],
        [Feat(seat, "Biggest pile", mine, f"{mine} pebbles") for seat, mine in enumerate(heap.taken)],
    )


def in_pairs(heap):
    """Seats 1 and 3 against seats 2 and 4."""
    totals = [sum(heap.taken[0::2]), sum(heap.taken[1::2])]
    places = [1 + 2 * (totals[1 - seat % 2] > totals[seat % 2]) for seat in range(4)]
    return msgspec.structs.replace(toy.standing(heap), places=places)


@pytest.fixture
def toys(pebbles, monkeypatch):
    """Pebbles with builds and records, and Pairs, which is Pebbles in teams."""
    monkeypatch.setitem(GAMES, "pebbles", replace(toy.PEBBLES, review=review))
    pairs = replace(toy.PEBBLES, key="pairs", title="Pairs", standing=in_pairs)
    monkeypatch.setitem(GAMES, "pairs", replace(pairs, teams=lambda seats, _: [0, 1, 0, 1][:seats]))
    monkeypatch.setitem(PAINTERS, "pairs", toy.PAINTER)
    choices = [*GAME_CHOICES, *(app_commands.Choice(name=key, value=key) for key in ("pebbles", "pairs"))]
    monkeypatch.setattr(Lobby.play._params["game"], "choices", choices)
