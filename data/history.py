"""A server's past games."""

from typing import NamedTuple

import msgspec

from data.database import Database
from engine.host.sitting import Sitting

_sitting = msgspec.json.Decoder(Sitting)


class Past(NamedTuple):
    sitting: Sitting
    state: str | None  # "rated", "unrated" or "void". None if it was abandoned.


async def past(db: Database, guild: int, user: int | None, before: int, limit: int) -> list[Past]:
    """Games that began and are over, the latest to end first. `before` is a game, or 0 for the latest."""
    source = "seats CROSS JOIN games ON games.id = seats.game AND user = ?2" if user else "games"
    rows = await db.read(
        "WITH mark (ended) AS (SELECT coalesce((SELECT ended FROM games WHERE id = ?3 AND guild = ?1), 1e18))"
        f" SELECT sitting, (SELECT state FROM results WHERE game = games.id) FROM {source}"
        " WHERE guild = ?1 AND ended <= (SELECT ended FROM mark)"
        " AND (ended < (SELECT ended FROM mark) OR games.id < ?3)"
        " AND EXISTS (SELECT 1 FROM turns WHERE game = games.id) ORDER BY ended DESC, games.id DESC LIMIT ?4",
        *(guild, user, before, limit),
    )
    return [Past(_sitting.decode(sitting), state) for sitting, state in rows]


async def headings(db: Database, game: int) -> dict[int, str]:
    return {row[0]: row[1] for row in await db.read("SELECT number, heading FROM turns WHERE game = ?", game)}
