"""What has happened: a game's turns and moves, and a server's past games."""

import zlib
from typing import NamedTuple

import msgspec

from data.database import Database
from engine.core.contract import Event
from engine.core.errors import Refused
from engine.core.match import Match, Move
from engine.host.edit import Page

_events = msgspec.json.Decoder(list[Event])
_move = msgspec.json.Decoder(Move)


class Past(NamedTuple):
    id: int
    record: bytes
    state: str | None  # "rated", "unrated" or "void". None if it was abandoned.


def match_after(db: Database, game: int, turn: int) -> Match:
    rows = db.peek("SELECT snapshot FROM turns WHERE game = ? AND number = ?", game, turn)
    if not rows:
        raise Refused("That game has no such turn.")
    return Match.load(zlib.decompress(rows[0][0]))


def story(db: Database, game: int, first: int, last: int) -> list[Page]:
    rows = db.peek(
        "SELECT number, heading, events FROM turns WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number",
        *(game, first, last),
    )
    return [Page(number, heading, _events.decode(events)) for number, heading, events in rows]


def moves(db: Database, game: int) -> list[Move]:
    rows = db.peek("SELECT move FROM moves WHERE game = ? ORDER BY number", game)
    return [_move.decode(move) for (move,) in rows]


async def headings(db: Database, game: int) -> dict[int, str]:
    return {row[0]: row[1] for row in await db.read("SELECT number, heading FROM turns WHERE game = ?", game)}


async def past(db: Database, guild: int, user: int | None, before: int, limit: int) -> list[Past]:
    """Games that began and are over, the latest to end first. `before` is a game, or 0 for the latest."""
    source = "seats CROSS JOIN games ON games.id = seats.game AND user = ?2" if user else "games"
    rows = await db.read(
        "WITH mark (ended) AS (SELECT coalesce((SELECT ended FROM games WHERE id = ?3 AND guild = ?1), 1e18))"
        f" SELECT games.id, record, (SELECT state FROM results WHERE game = games.id) FROM {source}"
        " WHERE guild = ?1 AND ended <= (SELECT ended FROM mark)"
        " AND (ended < (SELECT ended FROM mark) OR games.id < ?3)"
        " AND EXISTS (SELECT 1 FROM turns WHERE game = games.id) ORDER BY ended DESC, games.id DESC LIMIT ?4",
        *(guild, user, before, limit),
    )
    return [Past(*row) for row in rows]
