"""Erasing a player or a server. Both go in small transactions, so that games elsewhere go on meanwhile."""

import secrets
from collections.abc import AsyncIterator, Collection
from hashlib import blake2b

from data import hubs
from data.database import Database
from data.standings import seasons
from data.standings.ratings import ALL_TIME
from engine.host.people import NO_SERVER

_SEARCHED_AT_ONCE = 2000
# Their rows take many others with them. Games go first, or a keen player would take thousands of finishes.
_ERASED_AT_ONCE = {"games": 10, "members": 5}


async def begin_forgetting(db: Database, user: int) -> bool:
    """Returns False if that has begun already."""
    async with db.transaction() as tx:
        if not await tx.run("INSERT OR IGNORE INTO forgetting VALUES (?) RETURNING user", user):
            return False
        salt = secrets.token_bytes(16)
        await tx.run("INSERT INTO forgotten VALUES (?, ?)", salt, digest_of(user, salt))
        return True


def digest_of(user: int, salt: bytes) -> bytes:
    """All that stays of a forgotten user, so that a restore can find them in a backup."""
    return blake2b(str(user).encode(), salt=salt, digest_size=16).digest()


async def being_forgotten(db: Database) -> list[int]:
    return [user for (user,) in await db.read("SELECT user FROM forgetting")]


async def erase_games_in_dms(db: Database, user: int) -> None:
    """A DM's id would tell whose they were."""
    theirs = "SELECT game FROM seats CROSS JOIN games ON id = game WHERE user = ? AND guild = ?"
    await db.write(f"DELETE FROM games WHERE id IN ({theirs})", user, NO_SERVER)


async def games_naming(db: Database, user: int) -> AsyncIterator[int]:
    """Searches the text, because an offer, a queued post or a lobby can name somebody who has no seat."""
    ((last,),) = await db.read("SELECT coalesce(max(id), 0) FROM games")
    for start in range(0, last + 1, _SEARCHED_AT_ONCE):
        for (game,) in await db.read(
            "SELECT id FROM games WHERE id >= ?1 AND id < ?2 AND (instr(record, ?3) OR instr(delivery, ?3))",
            *(start, start + _SEARCHED_AT_ONCE, str(user).encode()),
        ):
            yield game
    # Those that are left have a damaged record, which can have lost their id and kept their name.
    for (game,) in await db.read("SELECT game FROM seats WHERE user = ?", user):
        yield game


async def finish_forgetting(db: Database, user: int, now: float) -> None:
    """Their results stay under a bare number, because everybody else's ratings are computed from them."""
    async with db.transaction() as tx:
        for member, guild in await tx.run("SELECT id, guild FROM members WHERE user = ?", user):
            season = (await seasons.current(tx, guild, now)).number
            await tx.run(
                "UPDATE members SET user = NULL, name = '', username = '', forgotten = ? WHERE id = ?",
                *(season, member),
            )
            await tx.run(
                "DELETE FROM ratings WHERE member = ? AND season IN (?, ?)", member, ALL_TIME, season
            )
            await tx.run_all([hubs.changed(guild)])
        await tx.run("DELETE FROM invitations WHERE inviter = ?1 OR invitee = ?1", user)
        for table in ("players", "seats", "dms", "forgetting"):
            await tx.run(f"DELETE FROM {table} WHERE user = ?", user)
    await _empty_journal(db)


async def _empty_journal(db: Database) -> None:
    """The write-ahead log still holds the rows as they were."""
    await db.write("PRAGMA wal_checkpoint(TRUNCATE)")


async def servers(db: Database) -> list[int]:
    """Every server that anything is kept about."""
    tables = ("games", "tournaments", "servers", "hubs", "seasons", "departures")
    known = [guild for table in tables for (guild,) in await db.read(f"SELECT DISTINCT guild FROM {table}")]
    return [guild for guild in dict.fromkeys(known) if guild != NO_SERVER]


async def note_departures(db: Database, guilds: Collection[int], now: float) -> None:
    async with db.transaction() as tx:
        await tx.run_many(
            "INSERT OR IGNORE INTO departures VALUES (?, ?)", [(guild, now) for guild in guilds]
        )


async def note_return(db: Database, guild: int) -> None:
    await db.write("DELETE FROM departures WHERE guild = ?", guild)


async def departures(db: Database) -> dict[int, float]:
    return {row[0]: row[1] for row in await db.read("SELECT guild, noticed FROM departures")}


async def erase_server(db: Database, guild: int) -> bool:
    """Erases a little of it. Returns whether there is more."""
    async with db.transaction() as tx:
        for table, limit in _ERASED_AT_ONCE.items():
            some = f"SELECT id FROM {table} WHERE guild = ? LIMIT ?"
            if await tx.run(f"DELETE FROM {table} WHERE id IN ({some}) RETURNING id", guild, limit):
                return True
        for table in ("tournaments", "seasons", "recounts", "hubs", "servers", "departures"):
            await tx.run(f"DELETE FROM {table} WHERE guild = ?", guild)
    await _empty_journal(db)
    return False
