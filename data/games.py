"""Loading and saving games."""

import zlib
from dataclasses import dataclass

import msgspec

from data import results
from data.database import Database, Row, Transaction
from engine.core.contract import Event
from engine.core.errors import Refused
from engine.core.match import Move
from engine.host.sitting import Room, Sitting, Turn

GAMES_A_PLAYER = 25
GAMES_A_SERVER = 1000

_sitting = msgspec.json.Decoder(Sitting)
_events = msgspec.json.Decoder(list[Event])
_encode = msgspec.json.encode


class ChannelTaken(Refused):
    pass


@dataclass(frozen=True)
class Saved:
    """A game as it stands on disk, so that saving can leave out what has not changed."""

    sitting: bytes
    snapshot: bytes | None

    def open(self, now: float) -> Room:
        """The room, still without its match, which may fail to load where the sitting does not."""
        return Room(_sitting.decode(self.sitting), None, now)


async def load(db: Database, game: int) -> Saved:
    rows = db.peek("SELECT sitting, snapshot FROM games LEFT JOIN matches ON game = id WHERE id = ?", game)
    if not rows:
        raise Refused("That game no longer exists.")
    return Saved(*rows[0])


async def create(db: Database, room: Room) -> None:
    sitting, place = room.sitting, room.sitting.place
    async with db.transaction() as tx:
        await _check_server(tx, place.guild)
        await _check_free(tx, place.channel)
        ((sitting.id,),) = await tx.run(
            "INSERT INTO games (guild, channel, key, sitting) VALUES (?, ?, ?, '') RETURNING id",
            *(place.guild, place.channel, sitting.key),
        )
        await _write(tx, room, None, _encode(sitting), room.started.dump() if room.started else None)


async def save(db: Database, room: Room, before: Saved) -> None:
    """One transaction for the snapshot, the log, the deadlines, the outbox and any result."""
    sitting, snapshot = _encode(room.sitting), room.started.dump() if room.started else None
    if snapshot == before.snapshot:
        snapshot = None
    if sitting == before.sitting and not snapshot:
        return
    old = _sitting.decode(before.sitting)
    if _frame(old) == _frame(room.sitting):
        await db.write_together(_progress(room, sitting, snapshot))
    else:
        async with db.transaction() as tx:
            await _write(tx, room, old, sitting, snapshot)


def _frame(sitting: Sitting) -> object:
    """What other tables know of a game. It seldom changes."""
    return sitting.place, sitting.ended, sitting.places, _people(sitting)


def _progress(room: Room, encoded: bytes, snapshot: bytes | None) -> dict[str, list[Row]]:
    sitting, game = room.sitting, room.sitting.id
    numbered = enumerate(room.moves, sitting.moves - len(room.moves))
    return {
        "UPDATE games SET due = ?, sitting = ? WHERE id = ?": [(sitting.due, encoded, game)],
        "INSERT INTO matches VALUES (?1, ?2) ON CONFLICT DO UPDATE SET snapshot = ?2": (
            [(game, snapshot)] if snapshot else []
        ),
        "INSERT INTO moves VALUES (?, ?, ?)": [(game, number, _encode(move)) for number, move in numbered],
        "INSERT INTO turns VALUES (?, ?, ?, ?, ?)": [
            (game, t.number, t.heading, _encode(t.events), zlib.compress(t.snapshot, 1)) for t in room.turns
        ],
    }


async def _write(
    tx: Transaction, room: Room, old: Sitting | None, encoded: bytes, snapshot: bytes | None
) -> None:
    sitting = room.sitting
    game = sitting.id
    if old and (old.place, old.ended) != (sitting.place, sitting.ended):
        if sitting.ended is None:
            await _check_free(tx, sitting.place.channel)
        await tx.run(
            "UPDATE games SET channel = ?, ended = ? WHERE id = ?", sitting.place.channel, sitting.ended, game
        )
    for sql, rows in _progress(room, encoded, snapshot).items():
        if rows:
            await tx.run_many(sql, rows)
    if (people := _people(sitting)) != (were := _people(old) if old else {}):
        for user in [user for user, is_open in people.items() if is_open and not were.get(user)]:
            await _check_room_for(tx, user)
        await tx.run("DELETE FROM seats WHERE game = ?", game)
        await tx.run_many(
            "INSERT INTO seats VALUES (?, ?, ?)", [(user, game, o) for user, o in people.items()]
        )
    if sitting.places and not (old and old.places):
        await results.record(tx, room)


def _people(sitting: Sitting) -> dict[int, bool]:
    starters = {seat.starter: False for seat in sitting.seats if seat.starter}
    is_open = sitting.ended is None
    return starters | {seat.user: is_open and not seat.resigned for seat in sitting.seats if seat.user}


async def check_limits(db: Database, guild: int, user: int) -> None:
    """Refuses now what `create` would refuse."""
    async with db.transaction() as tx:
        await _check_server(tx, guild)
        await _check_room_for(tx, user)


async def _check_server(tx: Transaction, guild: int) -> None:
    ((others,),) = await tx.run("SELECT count(*) FROM games WHERE guild = ? AND ended IS NULL", guild)
    if others >= GAMES_A_SERVER:
        raise Refused(f"This server has {GAMES_A_SERVER} open games, which is the limit.")


async def _check_free(tx: Transaction, channel: int) -> None:
    if await tx.run("SELECT 1 FROM games WHERE channel = ? AND ended IS NULL", channel):
        raise ChannelTaken(f"<#{channel}> already has a game.")


async def _check_room_for(tx: Transaction, user: int) -> None:
    ((seated,),) = await tx.run("SELECT count(*) FROM seats WHERE user = ? AND open = 1", user)
    if seated >= GAMES_A_PLAYER:
        raise Refused(
            f"A player can be in {GAMES_A_PLAYER} games at once. Finish or leave one first: see `/games`."
        )


async def in_channel(db: Database, channel: int) -> int | None:
    """The channel's open game, or else its last."""
    rows = db.peek(
        "SELECT coalesce((SELECT id FROM games WHERE channel = ?1 AND ended IS NULL),"
        " (SELECT max(id) FROM games WHERE channel = ?1))",
        channel,
    )
    game: int | None = rows[0][0]
    return game


async def of_player(db: Database, user: int) -> list[int]:
    return [game for (game,) in db.peek("SELECT game FROM seats WHERE user = ? AND open = 1", user)]


async def of_server(db: Database, guild: int) -> list[Sitting]:
    rows = await db.read("SELECT sitting FROM games WHERE guild = ? AND ended IS NULL ORDER BY id", guild)
    return [_sitting.decode(sitting) for (sitting,) in rows]


async def due(db: Database, now: float, limit: int) -> list[int]:
    return [
        game
        for (game,) in await db.read("SELECT id FROM games WHERE due <= ? ORDER BY due LIMIT ?", now, limit)
    ]


async def next_due(db: Database, after: float) -> float | None:
    moment: float | None = (await db.read("SELECT min(due) FROM games WHERE due > ?", after))[0][0]
    return moment


async def postpone(db: Database, game: int, until: float) -> None:
    await db.write("UPDATE games SET due = ? WHERE id = ?", until, game)


async def turn(db: Database, game: int, number: int) -> Turn:
    rows = db.peek("SELECT heading, events, snapshot FROM turns WHERE game = ? AND number = ?", game, number)
    if not rows:
        raise Refused("That game has no such turn.")
    heading, events, snapshot = rows[0]
    return Turn(number, heading, _events.decode(events), zlib.decompress(snapshot))


async def story(db: Database, game: int, first: int, last: int) -> list[tuple[int, str, list[Event]]]:
    """The number, heading and events of each of these turns."""
    rows = db.peek(
        "SELECT number, heading, events FROM turns WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number",
        *(game, first, last),
    )
    return [(number, heading, _events.decode(events)) for number, heading, events in rows]


async def moves(db: Database, game: int) -> list[Move]:
    rows = await db.read("SELECT move FROM moves WHERE game = ? ORDER BY number", game)
    return [msgspec.json.decode(move, type=Move) for (move,) in rows]
