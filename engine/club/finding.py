"""Choosing a table for somebody who wants a game."""

from collections.abc import Iterable
from math import inf

from engine.host import lobby
from engine.host.edit import GameEdit


def is_usable(table: GameEdit) -> bool:
    """One that is only waiting for room for its thread still takes players."""
    return table.delivery.parked is None or table.delivery.parked.why == "thread_cap"


def soonest_first(tables: Iterable[GameEdit], user: int) -> list[GameEdit]:
    """The fullest goes first, so that a crowd fills one table before it begins another."""
    return sorted((t for t in tables if is_usable(t) and lobby.can_join(t.game, user)), key=_how_soon)


def _how_soon(table: GameEdit) -> tuple[int, float, int]:
    game = table.game
    return lobby.free_seats(game), (game.lobby and game.lobby.waits_until) or inf, game.id
