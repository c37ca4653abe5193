"""A server's hub: what its admin chose, where its post is, and what it has yet to tell."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from data.database import Database, Statement
from engine.host.delivery import Obstacle

_CHANNEL = "json_extract(CAST(choice AS TEXT), '$.channel')"


class Choice(Struct, frozen=True):
    channel: int
    role: int | None = None  # Pinged for a new table.
    is_self_service: bool = False  # The post has a button that gives and takes that role.


class Post(Struct):
    since: float = 0  # When this channel became the hub.
    channel: int | None = None  # The hub itself, or a thread if that is a forum.
    message: int | None = None
    losses: int = 0  # How often it has been deleted. Part of the next one's nonce.
    digest: str = ""
    edited_at: float = 0
    pinged_at: float = 0
    trouble: Obstacle | None = None


class Hub(NamedTuple):
    guild: int
    choice: Choice
    post: Post
    changes: int


class News(NamedTuple):
    is_result: bool  # Or else a lobby has opened.
    game: int


def of(db: Database, guild: int) -> Hub | None:
    for choice, post, changes in db.peek("SELECT choice, post, changes FROM hubs WHERE guild = ?", guild):
        decode = msgspec.json.decode
        return Hub(guild, decode(choice, type=Choice), decode(post, type=Post), changes)
    return None


async def choose(db: Database, guild: int, choice: Choice, now: float = 0) -> None:
    """The post stays if the channel does. It is looked at soon in any case."""
    await db.write(
        "INSERT INTO hubs (guild, choice, post) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET choice = ?2,"
        f" post = iif({_CHANNEL} = ?4, post, ?3), changes = changes + 1, rests_until = 0, due = 0",
        *(guild, msgspec.json.encode(choice), msgspec.json.encode(Post(now)), choice.channel),
    )


async def remove(db: Database, guild: int) -> None:
    await db.write("DELETE FROM hubs WHERE guild = ?", guild)


def changed(guild: int) -> Statement:
    return "UPDATE hubs SET changes = changes + 1, due = min(due, rests_until) WHERE guild = ?", (guild,)


def tell(guild: int, news: News) -> Statement:
    sql = "INSERT OR IGNORE INTO hub_news SELECT guild, ?, ? FROM hubs WHERE guild = ?"
    return sql, (news.game, news.is_result, guild)


def news(db: Database, guild: int, *, results: bool, limit: int) -> list[News]:
    rows = db.peek(
        "SELECT game FROM hub_news WHERE guild = ? AND is_result = ? ORDER BY game LIMIT ?",
        *(guild, results, limit),
    )
    return [News(results, game) for (game,) in rows]


def due(db: Database, now: float, limit: int) -> list[int]:
    rows = db.peek("SELECT guild FROM hubs WHERE due <= ? ORDER BY due LIMIT ?", now, limit)
    return [guild for (guild,) in rows]


def next_due(db: Database) -> float | None:
    moment: float | None = db.peek("SELECT min(due) FROM hubs")[0][0]
    return moment


async def save(db: Database, hub: Hub, told: Sequence[News], rests_until: float, look_again: float) -> None:
    """It is due as soon as it has rested if anything has changed meanwhile, or is left to tell."""
    async with db.transaction() as tx:
        await tx.run_many(
            "DELETE FROM hub_news WHERE guild = ? AND is_result = ? AND game = ?",
            [(hub.guild, *one) for one in told],
        )
        await tx.run(
            "UPDATE hubs SET post = ?2, rests_until = ?3, due = iif(changes = ?4 AND NOT EXISTS"
            f" (SELECT 1 FROM hub_news WHERE guild = ?1), ?5, ?3) WHERE guild = ?1 AND {_CHANNEL} = ?6",
            *(hub.guild, msgspec.json.encode(hub.post), rests_until, hub.changes, look_again),
            hub.choice.channel,
        )
