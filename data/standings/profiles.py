"""One player's standing in a server, and the server's records."""

from dataclasses import dataclass, field
from statistics import median, mode
from typing import NamedTuple

from data import tournaments
from data.database import Database
from data.standings import ladders, members
from data.standings.ladders import Ladder, Rung
from data.standings.members import Named
from data.standings.ratings import ALL_GAMES, ALL_TIME
from engine.club.ratings import Rating

_RECENT = 50  # The games that show a player's habits.


class Rivalry(NamedTuple):
    who: Named
    wins: int
    losses: int
    ties: int


@dataclass
class Profile:
    overall: Rung | None = None
    by_game: list[tuple[str, int, int]] = field(default_factory=list)  # Key, points and games.
    history: list[int] = field(default_factory=list)  # Points, oldest first.
    rivals: list[Rivalry] = field(default_factory=list)
    reply_seconds: float | None = None
    build: str | None = None
    trophies: list[str] = field(default_factory=list)  # The tournaments won, newest first.


class Record(NamedTuple):
    title: str
    shown: str
    who: Named
    game: int


async def profile(db: Database, guild: int, user: int, points: int, rivals: int) -> Profile:
    """With at most that many past ratings and rivals."""
    async with db.reading() as tx:
        member = await members.find(tx, guild, user)
        overall = await ladders.rung_of(tx, Ladder(guild, ALL_TIME, ALL_GAMES), member)
        by_game = await tx.run(
            "SELECT key, points, games FROM ratings WHERE (member, season) = (?, ?) AND key != ?",
            *(member, ALL_TIME, ALL_GAMES),
        )
        steps = await tx.run(
            "SELECT points FROM steps WHERE (member, season, key) = (?, ?, ?) ORDER BY result DESC LIMIT ?",
            *(member, ALL_TIME, ALL_GAMES, points),
        )
        met = await tx.run(
            "SELECT name, username, wins, losses, met - wins - losses FROM rivalries"
            " JOIN members ON id = rival WHERE member = ? AND met > 0 AND user IS NOT NULL"
            " ORDER BY met DESC, rival LIMIT ?",
            *(member, rivals),
        )
        habits = await tx.run(
            "SELECT build, reply FROM finishes JOIN results ON id = result"
            " WHERE member = ? AND state != 'void' ORDER BY result DESC LIMIT ?",
            *(member, _RECENT),
        )
        trophies = await tournaments.trophies(tx, guild, user)
    history = [rating for (rating,) in reversed(steps)]
    if 0 < len(history) < points:
        history.insert(0, Rating().points)
    builds = [build for build, _ in habits if build]
    replies = [reply for _, reply in habits if reply is not None]
    return Profile(
        overall,
        [(key, rating, games) for key, rating, games in by_game],
        history,
        [Rivalry(Named(*row[:2]), *row[2:]) for row in met],
        median(replies) if replies else None,
        mode(builds) if builds else None,
        trophies,
    )


async def records(db: Database, guild: int, key: str) -> list[Record]:
    """The best under each title. Of two equals, the earlier keeps it."""
    found: list[Record] = []
    # One step in the index for each title, however many games there are.
    while rows := await db.read(
        "SELECT title, shown, name, username, game FROM feats"
        " CROSS JOIN members ON members.id = member CROSS JOIN results ON results.id = result"
        " WHERE (feats.guild, feats.key) = (?, ?) AND title > ? ORDER BY title, merit DESC, result LIMIT 1",
        *(guild, key, found[-1].title if found else ""),
    ):
        title, shown, name, username, game = rows[0]
        found.append(Record(title, shown, Named(name, username), game))
    return found
