"""Results: writing one down when a game ends, and voiding it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from data import tournaments
from data.database import Database, Transaction
from data.standings import members, ratings, seasons
from data.standings.ratings import ALL_GAMES, ALL_TIME, Contest
from engine.club.ratings import Finish, meetings
from engine.core.contract import Feat
from engine.core.errors import Refused
from engine.host.hosted import HostedGame, Result


class Change(NamedTuple):
    """What a result did to one seat's overall rating."""

    seat: int
    season: int  # Or ALL_TIME.
    before: int
    after: int
    games: int


async def record(tx: Transaction, game: HostedGame, result: Result) -> None:
    """Called once for each game that ends with places, in the transaction that ends it."""
    guild, key, placings = game.place.guild, game.terms.key, result.placings
    finishes = {
        number: Finish(member, placing.place, placing.team, placing.is_counted, placing.is_undecided)
        for number, (seat, placing) in enumerate(zip(game.seats, placings, strict=True))
        if (member := await members.of_holder(tx, guild, seat.starter))
    }
    season = (await seasons.current(tx, guild, result.at)).number
    ((row,),) = await tx.run(
        "INSERT INTO results (game, guild, season, key, state) VALUES (?, ?, ?, ?, ?) RETURNING id",
        *(game.id, guild, season, key, "unrated" if result.why_unrated else "rated"),
    )
    # Habits and records belong only to those who played their own seat to the end.
    own = {n: game.seats[n].record for n in finishes if placings[n].is_counted and not game.seats[n].former}
    stayed = {n: finishes[n].member for n in own if not placings[n].forfeit}
    builds = {n: placings[n].build for n in stayed}
    replies = {n: record.reply_seconds / record.own_turns for n, record in own.items() if record.own_turns}
    await tx.run_many(
        "INSERT INTO finishes (result, seat, member, place, team, is_counted, is_undecided, build, reply)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(row, n, *finish, builds.get(n), replies.get(n)) for n, finish in finishes.items()],
    )
    if not result.why_unrated:
        contest = Contest(row, season, key, list(finishes.values()))
        await ratings.rate(tx, [contest])
        await _tally(tx, contest, +1)
        await _keep_feats(tx, guild, contest, result.feats, stayed)


async def _tally(tx: Transaction, contest: Contest, sign: int) -> None:
    await tx.run_many(
        "INSERT INTO rivalries VALUES (?1, ?2, ?3, ?3 * ?4, ?3 * ?5) ON CONFLICT DO UPDATE"
        " SET met = met + ?3, wins = wins + ?3 * ?4, losses = losses + ?3 * ?5",
        [
            (one.member, other.member, sign, one.place < other.place, one.place > other.place)
            for one, other in meetings(contest.finishes)
        ],
    )


async def _keep_feats(
    tx: Transaction, guild: int, contest: Contest, feats: Iterable[Feat], holders: Mapping[int, int]
) -> None:
    await tx.run_many(
        "INSERT INTO feats VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        [
            (contest.id, feat.title, guild, contest.key, feat.merit, feat.shown, holders[feat.seat])
            for feat in sorted(feats, key=lambda feat: -feat.merit)
            if feat.seat in holders
        ],
    )


async def _rated(tx: Transaction, guild: int, game: int) -> Contest:
    rows = await tx.run("SELECT id, state FROM results WHERE game = ? AND guild = ?", game, guild)
    if not rows or rows[0][1] == "unrated":
        raise Refused(f"Game {game} has no rated result to void. `/admin end` stops a running game.")
    if rows[0][1] == "void":
        raise Refused(f"Game {game} is already void.")
    return (await ratings.contests(tx, guild, rows[0][0], 1))[0]


async def check_voidable(db: Database, guild: int, game: int) -> None:
    async with db.reading() as tx:
        await _rated(tx, guild, game)


async def void(db: Database, guild: int, game: int) -> None:
    """As if the game had not been rated. Later ratings follow through `ratings.recount`."""
    async with db.transaction() as tx:
        contest = await _rated(tx, guild, game)
        await tx.run("UPDATE results SET state = 'void' WHERE id = ?", contest.id)
        await tx.run("DELETE FROM feats WHERE result = ?", contest.id)
        await _tally(tx, contest, -1)
        await tournaments.note_void(tx, game)
        await ratings.strike(tx, guild, contest)


async def changes(db: Database, game: int) -> list[Change]:
    """All time first. Empty if the game is not rated."""
    async with db.reading() as tx:
        rows = await tx.run(
            "SELECT id, seat, steps.member, steps.season, points, games FROM results"
            " JOIN finishes ON finishes.result = id JOIN steps ON (steps.member, steps.key, steps.result)"
            " = (finishes.member, ?, id) AND steps.season IN (?, results.season)"
            " WHERE game = ? ORDER BY steps.season, seat",
            *(ALL_GAMES, ALL_TIME, game),
        )
        if not rows:
            return []
        before = await ratings.before(tx, [(row[2], row[3], ALL_GAMES) for row in rows], rows[0][0])
    return [
        Change(seat, season, before[member, season, ALL_GAMES].points, points, games)
        for _, seat, member, season, points, games in rows
    ]
