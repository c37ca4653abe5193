"""Calls that are still to be sent by DM. A game's save adds them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from data.database import Database
from engine.host.delivery import Topic


class Queued(NamedTuple):
    game: int
    topic: Topic
    queued: float


def next_due(db: Database, other_than: Collection[int], limit: int) -> list[tuple[int, float]]:
    """Users, and when, the earliest first."""
    rows = db.peek("SELECT user, min(due) FROM dms GROUP BY user ORDER BY 2 LIMIT ?", limit + len(other_than))
    return [(user, due) for user, due in rows if user not in other_than][:limit]


def waiting_for(db: Database, user: int) -> list[Queued]:
    return [
        Queued(*row)
        for row in db.peek("SELECT game, topic, queued FROM dms WHERE user = ? ORDER BY queued", user)
    ]


def has_games_due(db: Database, user: int, now: float) -> bool:
    """If so, more calls may be on their way."""
    return bool(
        db.peek(
            "SELECT 1 FROM seats JOIN games ON id = game WHERE user = ? AND open = 1 AND due <= ?", user, now
        )
    )


async def postpone(db: Database, user: int, until: float) -> None:
    await db.write("UPDATE dms SET due = ? WHERE user = ?", until, user)


async def remove(db: Database, user: int, calls: Sequence[Queued]) -> None:
    async with db.transaction() as tx:
        await tx.run_many(
            "DELETE FROM dms WHERE (user, game, topic, queued) = (?, ?, ?, ?)",
            [(user, *call) for call in calls],
        )
