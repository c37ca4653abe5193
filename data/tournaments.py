"""Loading, saving and finding tournaments."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from data.database import Database, Transaction
from engine.club.tournaments.hosted import HostedTournament
from engine.core.errors import Refused

OPEN_IN_A_SERVER = 10

NO_SUCH = "There is no such tournament here. `/tournament show` lists this server's as you type."

_record = msgspec.json.Decoder(HostedTournament)


class Damaged(Refused):
    def __init__(self, number: int) -> None:
        super().__init__(f"Tournament {number}'s record is damaged. Its games go on as ordinary ones.")
        self.number = number


class Listed(NamedTuple):
    id: int
    title: str
    channel: int
    is_over: bool


def load(db: Database, number: int) -> HostedTournament:
    for (record,) in db.peek("SELECT record FROM tournaments WHERE id = ?", number):
        try:
            return _record.decode(record)
        except (msgspec.DecodeError, UnicodeError, TypeError) as error:
            raise Damaged(number) from error
    raise Refused(NO_SUCH)


async def insert(tx: Transaction, hosted: HostedTournament, now: float) -> None:
    """Gives the tournament its number."""
    tournament = hosted.tournament
    name = tournament.name.casefold()
    others = await tx.run("SELECT name FROM tournaments WHERE guild = ? AND NOT is_over", hosted.guild)
    if name in [other for (other,) in others]:
        raise Refused("A tournament of that name is open already. Choose another name.")
    if len(others) >= OPEN_IN_A_SERVER:
        raise Refused(f"This server has {OPEN_IN_A_SERVER} open tournaments, which is the limit.")
    ((hosted.id,),) = await tx.run(
        "INSERT INTO tournaments (guild, channel, name, title, record) VALUES (?, ?, ?, ?, '') RETURNING id",
        *(hosted.guild, hosted.channel, name, tournament.title),
    )
    await save(tx, hosted, now)


async def save(tx: Transaction, hosted: HostedTournament, now: float) -> None:
    tournament = hosted.tournament
    is_over = tournament.phase == "over"
    await tx.run(
        "UPDATE tournaments SET record = ?, is_over = ?, is_idle = ? WHERE id = ?",
        *(msgspec.json.encode(hosted), is_over, hosted.due(now) is None, hosted.id),
    )
    if is_over:
        users = [tournament.entrants[player].user for player in hosted.winners]
        await tx.run("DELETE FROM trophies WHERE tournament = ?", hosted.id)
        await tx.run_many("INSERT INTO trophies VALUES (?, ?)", [(u, hosted.id) for u in users if u])


async def write_off(db: Database, number: int) -> None:
    """Erases one whose record cannot be read."""
    await db.write("DELETE FROM tournaments WHERE id = ?", number)


async def busy(db: Database) -> list[int]:
    return [number for (number,) in await db.read("SELECT id FROM tournaments WHERE NOT is_idle")]


async def naming(db: Database, user: int) -> list[int]:
    rows = await db.read("SELECT id FROM tournaments WHERE instr(record, ?)", str(user).encode())
    return [number for (number,) in rows]


async def of_server(db: Database, guild: int, user: int, channel: int) -> list[Listed]:
    """The likeliest to be meant first: open ones, the user's own, this channel's, and then the newest."""
    rows = await db.read(
        "SELECT id, title, channel, is_over FROM tournaments WHERE guild = ?"
        " ORDER BY is_over, iif(is_over, 0, instr(record, ?) = 0), channel != ?, id DESC",
        *(guild, str(user).encode(), channel),
    )
    return [Listed(*row) for row in rows]


async def voided(db: Database, games: Sequence[int]) -> set[int]:
    rows = await db.read(
        "SELECT game FROM results WHERE game IN (SELECT value FROM json_each(?)) AND state = 'void'",
        msgspec.json.encode(games).decode(),
    )
    return {game for (game,) in rows}


async def note_void(tx: Transaction, game: int) -> None:
    """So that a tournament that has ended hears of it, even after a crash."""
    await tx.run(
        "UPDATE tournaments SET is_idle = 0 WHERE id ="
        " (SELECT json_extract(CAST(record AS TEXT), '$.terms.tournament') FROM games WHERE id = ?)",
        game,
    )


async def trophies(tx: Transaction, guild: int, user: int) -> list[str]:
    rows = await tx.run(
        "SELECT title FROM trophies JOIN tournaments ON id = tournament WHERE user = ? AND guild = ?"
        " ORDER BY id DESC",
        *(user, guild),
    )
    return [title for (title,) in rows]
