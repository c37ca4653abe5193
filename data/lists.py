"""Finding games. Each gives numbers alone, so one damaged game cannot break a list."""

from typing import Literal

from data.database import Database
from engine.core.errors import Refused

Which = Literal["current", "begun", "finished"]

_HAS_BEGUN = "EXISTS (SELECT 1 FROM matches WHERE game = id)"
_WHICH = {"current": "TRUE", "begun": _HAS_BEGUN, "finished": f"ended IS NOT NULL AND {_HAS_BEGUN}"}


def in_channel(db: Database, channel: int, which: Which = "current") -> int | None:
    """The channel's open game if it is of that kind, or else the last that is."""
    rows = db.peek(
        f"SELECT coalesce((SELECT id FROM games WHERE channel = ?1 AND ended IS NULL AND {_WHICH[which]}),"
        f" (SELECT id FROM games WHERE channel = ?1 AND {_WHICH[which]} ORDER BY id DESC LIMIT 1))",
        channel,
    )
    game: int | None = rows[0][0]
    return game


def has_game_since(db: Database, channel: int, moment: float) -> bool:
    """Whether it has an open game, or one that ended after that moment."""
    return bool(db.peek("SELECT 1 FROM games WHERE channel = ? AND coalesce(ended > ?, 1)", channel, moment))


def whereabouts(db: Database, game: int) -> tuple[int, int | None]:
    """Its server and its channel."""
    for guild, channel in db.peek("SELECT guild, channel FROM games WHERE id = ?", game):
        return guild, channel
    raise Refused("There is no such game.")


def is_open(db: Database, game: int) -> bool:
    return bool(db.peek("SELECT 1 FROM games WHERE id = ? AND ended IS NULL", game))


def of_player(db: Database, user: int) -> list[int]:
    return [game for (game,) in db.peek("SELECT game FROM seats WHERE user = ? AND open = 1", user)]


async def of_server(db: Database, guild: int) -> list[int]:
    """The open ones, with those that are parked first."""
    rows = await db.read(
        "SELECT id FROM games WHERE guild = ? AND ended IS NULL ORDER BY parked DESC, id", guild
    )
    return [game for (game,) in rows]


def parked(db: Database, guild: int) -> list[int]:
    return [game for (game,) in db.peek("SELECT id FROM games WHERE guild = ? AND parked", guild)]


def due(db: Database, now: float, limit: int) -> list[int]:
    return [
        game for (game,) in db.peek("SELECT id FROM games WHERE due <= ? ORDER BY due LIMIT ?", now, limit)
    ]


def next_due(db: Database, after: float) -> float | None:
    moment: float | None = db.peek("SELECT min(due) FROM games WHERE due > ?", after)[0][0]
    return moment
