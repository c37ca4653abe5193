"""Leaderboards: a server has one for each season and game, and for all of either."""

from collections.abc import Sequence
from typing import NamedTuple

from data.database import Database, Row, Transaction
from data.standings import members
from data.standings.members import Named
from engine.club.ratings import ESTABLISHED

_ON = "(ratings.guild, season, key) = (?, ?, ?)"
_COLUMNS = "member, name, username, points, games, wins, merit"
_SELECT = f"SELECT {_COLUMNS} FROM ratings JOIN members ON id = member WHERE {_ON}"


class Ladder(NamedTuple):
    guild: int
    season: int  # Or ALL_TIME.
    key: str  # Or ALL_GAMES.


class Rung(NamedTuple):
    rank: int  # Equal merits share one.
    member: int
    who: Named
    points: int
    games: int
    wins: int
    merit: int  # The ladder's order: points, with established players above provisional ones.

    @property
    def provisional(self) -> bool:
        return self.games < ESTABLISHED


class Page(NamedTuple):
    number: int  # From 0.
    players: int  # On the whole ladder.
    rungs: list[Rung]
    own: Rung | None
    own_page: int


async def _ranked(tx: Transaction, ladder: Ladder, rows: Sequence[Row], skipped: int = 0) -> list[Rung]:
    if not rows:
        return []
    ((above,),) = await tx.run(
        f"SELECT count(*) FROM ratings WHERE {_ON} AND merit > ?", *ladder, rows[0][-1]
    )
    rungs: list[Rung] = []
    rank = above + 1
    for position, (member, name, username, points, games, wins, merit) in enumerate(rows, skipped + 1):
        if rungs and merit != rungs[-1].merit:
            rank = position
        rungs.append(Rung(rank, member, Named(name, username), points, games, wins, merit))
    return rungs


async def rung_of(tx: Transaction, ladder: Ladder, member: int | None) -> Rung | None:
    rungs = await _ranked(tx, ladder, await tx.run(f"{_SELECT} AND member = ?", *ladder, member))
    return rungs[0] if rungs else None


async def _slice(tx: Transaction, ladder: Ladder, skipped: int, limit: int) -> list[Rung]:
    # Rows are skipped in the index alone, before any join.
    rows = await tx.run(
        f"SELECT {_COLUMNS} FROM (SELECT member, season, key FROM ratings WHERE {_ON}"
        " ORDER BY merit DESC, member LIMIT ? OFFSET ?) CROSS JOIN ratings USING (member, season, key)"
        " CROSS JOIN members ON id = member ORDER BY merit DESC, member",
        *(*ladder, limit, skipped),
    )
    return await _ranked(tx, ladder, rows, skipped)


async def page(db: Database, ladder: Ladder, number: int, size: int, user: int) -> Page:
    """That page, or the last if there are fewer."""
    async with db.reading() as tx:
        ((players,),) = await tx.run(f"SELECT count(*) FROM ratings WHERE {_ON}", *ladder)
        number = min(number, max(0, players - 1) // size)
        own = await rung_of(tx, ladder, await members.find(tx, ladder.guild, user))
        ahead = 0
        if own:
            tied = f"SELECT count(*) FROM ratings WHERE {_ON} AND merit = ? AND member < ?"
            ahead = own.rank - 1 + (await tx.run(tied, *ladder, own.merit, own.member))[0][0]
        return Page(number, players, await _slice(tx, ladder, number * size, size), own, ahead // size)


async def whole(db: Database, ladder: Ladder) -> list[Rung]:
    async with db.reading() as tx:
        return await _slice(tx, ladder, 0, -1)


async def leaders(db: Database, ladder: Ladder) -> list[Rung]:
    """Whoever is first. In a closed season, they are its champions."""
    async with db.reading() as tx:
        best = f"{_SELECT} AND merit = (SELECT max(merit) FROM ratings WHERE {_ON}) ORDER BY member"
        return await _ranked(tx, ladder, await tx.run(best, *ladder, *ladder))
