"""Seasons. A server always has one open, and ratings start afresh in each."""

from typing import NamedTuple

from data.database import Database, Transaction
from engine.core.errors import Refused
from engine.host.clocks import DAY

_COLUMNS = "guild, number, began, ends, days, channel"
_SELECT = f"SELECT {_COLUMNS} FROM seasons"
_NEWEST = f"{_SELECT} WHERE guild = ? ORDER BY number DESC LIMIT 1"


class Season(NamedTuple):
    guild: int
    number: int
    began: float
    ends: float | None = None
    days: int | None = None
    channel: int | None = None


async def _store(tx: Transaction, season: Season, state: str = "open") -> Season:
    await tx.run(f"REPLACE INTO seasons ({_COLUMNS}, state) VALUES (?, ?, ?, ?, ?, ?, ?)", *season, state)
    return season


async def current(tx: Transaction, guild: int, now: float) -> Season:
    """Closes a season whose time is up, so that a result never counts for the wrong one."""
    rows = await tx.run(_NEWEST, guild)
    season = Season(*rows[0]) if rows else await _store(tx, Season(guild, 1, now))
    if season.ends is None or season.days is None or season.ends > now:
        return season
    length = season.days * DAY
    next_end = season.ends + length * (1 + (now - season.ends) // length)
    if await _is_empty(tx, season):  # There is nobody to crown, so it runs on.
        return await _store(tx, season._replace(ends=next_end))
    return await _succeed(tx, season, season.ends, next_end)


async def _is_empty(tx: Transaction, season: Season) -> bool:
    return not await tx.run("SELECT 1 FROM ratings WHERE guild = ? AND season = ? LIMIT 1", *season[:2])


async def _succeed(tx: Transaction, season: Season, moment: float, next_end: float | None) -> Season:
    await _store(tx, season._replace(ends=moment), "closed")
    return await _store(tx, season._replace(number=season.number + 1, began=moment, ends=next_end))


async def look(db: Database, guild: int, now: float) -> Season:
    """Writes only if a season must be opened first."""
    for season in map(Season._make, db.peek(_NEWEST, guild)):
        if season.ends is None or season.ends > now:
            return season
    async with db.transaction() as tx:
        return await current(tx, guild, now)


async def close(db: Database, guild: int, number: int, channel: int, now: float) -> None:
    async with db.transaction() as tx:
        season = await current(tx, guild, now)
        if season.number != number:
            raise Refused(f"Season {number} is not open. This is season {season.number}.")
        if await _is_empty(tx, season):
            raise Refused(f"Season {number} has no rated games yet, so there is nobody to crown.")
        next_end = now + season.days * DAY if season.days else None
        await _succeed(tx, season._replace(channel=channel), now, next_end)


async def set_length(db: Database, guild: int, days: int, channel: int, now: float) -> Season:
    """The open season ends that long from now. With 0, it lasts until it is closed."""
    async with db.transaction() as tx:
        season = await current(tx, guild, now)
        ends = now + days * DAY if days else None
        return await _store(tx, season._replace(ends=ends, days=days or None, channel=channel))


async def to_announce(db: Database, now: float) -> list[Season]:
    """Closed seasons whose champions are certain, and have not been told."""
    for (guild,) in await db.read("SELECT guild FROM seasons WHERE state = 'open' AND ends <= ?", now):
        await look(db, guild, now)
    rows = await db.read(
        f"{_SELECT} WHERE state = 'closed' AND guild NOT IN (SELECT guild FROM recounts) ORDER BY ends"
    )
    return [Season(*row) for row in rows]


async def announced(db: Database, season: Season) -> None:
    await db.write("UPDATE seasons SET state = 'announced' WHERE guild = ? AND number = ?", *season[:2])


async def closed(db: Database, guild: int, newest: int, limit: int) -> list[Season]:
    rows = await db.read(
        f"{_SELECT} WHERE guild = ? AND number <= ? AND state != 'open' ORDER BY number DESC LIMIT ?",
        *(guild, newest, limit),
    )
    return [Season(*row) for row in rows]
