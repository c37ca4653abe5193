"""Keeps ratings. One function rates a new result and rates old ones again, so the two cannot disagree."""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from typing import NamedTuple

from data.database import Database, Transaction
from engine.club import ratings
from engine.club.ratings import Finish, Rating

ALL_TIME = 0
ALL_GAMES = ""

_ABOVE_PROVISIONAL = 1_000_000
_BATCH = 12  # Results rated again in one transaction. Every move in every server waits for it.

Slot = tuple[int, int, str]  # A member on the ladder of one season and game.


class Contest(NamedTuple):
    """A rated result."""

    id: int
    season: int
    key: str
    finishes: list[Finish]

    def ladders(self) -> list[list[Slot]]:
        ladders = product((ALL_TIME, self.season), (ALL_GAMES, self.key))
        return [[(finish.member, *ladder) for finish in self.finishes] for ladder in ladders]

    def slots(self) -> list[Slot]:
        return [slot for ladder in self.ladders() for slot in ladder]


async def contests(tx: Transaction, guild: int, first: int, limit: int) -> list[Contest]:
    rows = await tx.run(
        "SELECT id, season, key, member, place, team, is_counted, is_undecided FROM"
        " (SELECT * FROM results WHERE guild = ? AND state = 'rated' AND id >= ? ORDER BY id LIMIT ?)"
        " JOIN finishes ON result = id ORDER BY id, seat",
        *(guild, first, limit),
    )
    return [
        Contest(result, season, key, [Finish(*row[3:]) for row in group])
        for (result, season, key), group in groupby(rows, lambda row: row[:3])
    ]


async def before(tx: Transaction, slots: Sequence[Slot], result: int) -> dict[Slot, Rating]:
    """The ratings as they stood just before that result."""
    rows = await tx.run(
        "WITH wanted (member, season, key) AS (SELECT json_extract(value, '$[0]'),"
        " json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?))"
        " SELECT member, season, key, mu, sigma, games, wins FROM wanted CROSS JOIN steps"
        " USING (member, season, key) WHERE result = (SELECT max(result) FROM steps AS s WHERE"
        " (s.member, s.season, s.key) = (wanted.member, wanted.season, wanted.key) AND s.result < ?)",
        *(json.dumps(slots), result),
    )
    return dict.fromkeys(slots, Rating()) | {(row[0], row[1], row[2]): Rating(*row[3:]) for row in rows}


async def rate(tx: Transaction, run: Sequence[Contest]) -> None:
    """Rates results that follow each other in one server."""
    slots = list(dict.fromkeys(slot for contest in run for slot in contest.slots()))
    known = await before(tx, slots, run[0].id)
    steps = []
    for contest in run:
        for ladder in contest.ladders():
            after = ratings.rate(contest.finishes, [known[slot] for slot in ladder])
            rated = {slot: rating for slot, rating in zip(ladder, after, strict=True) if rating}
            known.update(rated)
            steps += [(*slot, contest.id, *rating, rating.points) for slot, rating in rated.items()]
    await tx.run_many("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", steps)
    await _publish(tx, slots)


async def _publish(tx: Transaction, slots: Iterable[Slot]) -> None:
    """Puts each latest step on its ladder. A forgotten member stays only in seasons that had closed."""
    await tx.run_many(
        "REPLACE INTO ratings SELECT member, season, key, guild, points, games, wins,"
        f" points + {_ABOVE_PROVISIONAL} * (games >= {ratings.ESTABLISHED} AND NOT EXISTS"
        " (SELECT 1 FROM seasons WHERE (seasons.guild, number) = (members.guild, season)"
        " AND by_points_alone))"
        " FROM steps JOIN members ON id = member WHERE (member, season, key) = (?, ?, ?)"
        " AND (forgotten IS NULL OR season BETWEEN 1 AND forgotten - 1) ORDER BY result DESC LIMIT 1",
        slots,
    )


async def strike(tx: Transaction, guild: int, contest: Contest) -> None:
    """Takes a result out. The later ones are then wrong until `recount` has reached them."""
    slots, where = contest.slots(), "WHERE (member, season, key) = (?, ?, ?)"
    await tx.run_many(f"DELETE FROM steps {where} AND result = ?", [(*slot, contest.id) for slot in slots])
    await tx.run_many(f"DELETE FROM ratings {where}", slots)
    await _publish(tx, slots)
    await tx.run(
        "INSERT INTO recounts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET result = min(result, ?2)",
        *(guild, contest.id),
    )


async def recount(db: Database, guild: int) -> bool:
    """Rates the next few results again. Returns whether there may be more."""
    async with db.transaction() as tx:
        rows = await tx.run("SELECT result FROM recounts WHERE guild = ?", guild)
        run = await contests(tx, guild, rows[0][0], _BATCH) if rows else []
        if run:
            await rate(tx, run)
            await tx.run("UPDATE recounts SET result = ? WHERE guild = ?", run[-1].id + 1, guild)
        else:
            await tx.run("DELETE FROM recounts WHERE guild = ?", guild)
    return bool(run)


async def recounting(db: Database) -> list[int]:
    return [guild for (guild,) in await db.read("SELECT guild FROM recounts")]
