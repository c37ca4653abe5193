"""Loading and saving one game."""

import zlib
from contextlib import suppress
from typing import NamedTuple

import msgspec

from data import hubs, results
from data.database import Database, Statement, Transaction
from engine.core.errors import Refused
from engine.host import lobby
from engine.host.delivery import Delivery
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import NO_SERVER

GAMES_A_PLAYER = 25
GAMES_A_SERVER = 1000

_record = msgspec.json.Decoder(HostedGame)
_delivery = msgspec.json.Decoder(Delivery)
_encode = msgspec.json.encode


class ChannelTaken(Refused):
    pass


class AlreadyOpen(Refused):
    """The same origin has opened this game."""

    def __init__(self, game: int) -> None:
        super().__init__("That game is already open.")
        self.game = game


class Damaged(Refused):
    def __init__(self, game: int) -> None:
        super().__init__(f"Game {game}'s record is damaged. An admin can end it: `/admin end game:{game}`.")


def decode(game: int, record: bytes) -> HostedGame:
    try:
        return _record.decode(record)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise Damaged(game) from error


class Saved(NamedTuple):
    """A game's row."""

    id: int
    record: bytes
    delivery: bytes
    due: float | None
    snapshot: bytes | None

    def open(self, now: float) -> GameEdit:
        try:
            delivery = _delivery.decode(self.delivery)
        except (msgspec.DecodeError, UnicodeError, TypeError) as error:
            raise Damaged(self.id) from error
        return GameEdit(decode(self.id, self.record), delivery, now, self.snapshot, due=self.due)


class Listing(NamedTuple):
    """What other tables, and lists of games, know of a game. It seldom changes."""

    channel: int | None
    phase: str
    is_parked: bool
    people: dict[int, bool]  # Everyone who has sat in it, and whether they still play.
    on_offer: tuple[str, int, int] | None = None  # A lobby's terms, and how many seats are taken and kept.

    @classmethod
    def of(cls, edit: GameEdit) -> "Listing":
        game = edit.game
        people = {holder.user: False for seat in game.seats for holder in seat.former if holder.user}
        people |= {s.person.id: not game.result and s.presence != "gone" for s in game.seats if s.person}
        on_offer = (game.terms.digest, len(game.seats), len(lobby.invited(game))) if game.lobby else None
        return cls(game.place.channel, game.phase, edit.delivery.parked is not None, people, on_offer)


class Before(NamedTuple):
    """A game as a change found it, so that saving can leave out what is the same."""

    contents: tuple[bytes, bytes, float | None]
    listing: Listing

    @classmethod
    def of(cls, edit: GameEdit) -> "Before":
        return cls(_contents(edit), Listing.of(edit))


def _contents(edit: GameEdit) -> tuple[bytes, bytes, float | None]:
    return _encode(edit.game), _encode(edit.delivery), edit.due


def load(db: Database, game: int) -> Saved:
    rows = db.peek(
        "SELECT id, record, delivery, due, snapshot FROM games LEFT JOIN matches ON game = id WHERE id = ?",
        game,
    )
    if not rows:
        raise Refused("There is no such game.")
    return Saved(*rows[0])


def of_player(db: Database, user: int, other_than: int = 0) -> list[HostedGame]:
    """Their open games as last saved, without any that is damaged."""
    rows = db.peek(
        "SELECT id, record FROM seats JOIN games ON id = game WHERE user = ? AND open = 1 AND game != ?",
        *(user, other_than),
    )
    found = []
    for game, record in rows:
        with suppress(Damaged):
            found.append(decode(game, record))
    return found


async def insert(tx: Transaction, edit: GameEdit, origin: str | None = None) -> None:
    """Gives the game its number."""
    game, place = edit.game, edit.game.place
    for (other,) in await tx.run("SELECT id FROM games WHERE origin = ? AND ended IS NULL", origin):
        raise AlreadyOpen(other)
    await _check_free(tx, place.channel)
    if place.guild != NO_SERVER and game.terms.tournament is None:
        ((others,),) = await tx.run(
            "SELECT count(*) FROM games WHERE guild = ? AND ended IS NULL", place.guild
        )
        if others >= GAMES_A_SERVER:
            raise Refused(f"This server has {GAMES_A_SERVER} open games, which is the limit.")
    ((game.id,),) = await tx.run(
        "INSERT INTO games (guild, channel, key, origin, record) VALUES (?, ?, ?, ?, '') RETURNING id",
        *(place.guild, place.channel, game.terms.key, origin),
    )
    await _relist(tx, edit, Listing(place.channel, "lobby", False, {}))
    await tx.run_all(_statements(edit, _contents(edit)))


async def save(db: Database, edit: GameEdit, before: Before) -> None:
    """One transaction for the record, the snapshot, the log, the outbox and any result."""
    contents = _contents(edit)
    statements = _statements(edit, contents)
    if contents == before.contents and len(statements) == 1:  # It would only write the same row again.
        return
    if Listing.of(edit) == before.listing:
        await db.commit(statements)
        return
    async with db.transaction() as tx:
        await tx.run_all(statements)
        await _relist(tx, edit, before.listing)


def _statements(edit: GameEdit, contents: tuple[bytes, bytes, float | None]) -> list[Statement]:
    game = edit.game.id
    statements: list[Statement] = [
        ("UPDATE games SET record = ?, delivery = ?, due = ? WHERE id = ?", (*contents, game))
    ]
    if edit.loaded and (snapshot := edit.loaded.dump()) != edit.snapshot:
        statements.append(("REPLACE INTO matches VALUES (?, ?)", (game, snapshot)))
    for number, move in enumerate(edit.moves, edit.game.moves - len(edit.moves)):
        statements.append(("INSERT INTO moves VALUES (?, ?, ?)", (game, number, _encode(move))))
    for turn in edit.turns:
        row = game, turn.number, turn.heading, _encode(turn.events), zlib.compress(turn.snapshot, 1)
        statements.append(("INSERT INTO turns VALUES (?, ?, ?, ?, ?)", row))
    for dm in edit.dms:
        statements.append(
            ("REPLACE INTO dms VALUES (?1, ?2, ?3, ?4, ?4)", (dm.person.id, game, dm.topic, edit.now))
        )
    return statements


async def _relist(tx: Transaction, edit: GameEdit, old: Listing) -> None:
    game, new = edit.game, Listing.of(edit)
    result = game.result
    if new.channel != old.channel and not result:
        await _check_free(tx, new.channel)
    pool = game.terms.digest if game.terms.locked else None
    row = new.channel, result and result.at, new.is_parked, game.place.home, new.phase == "lobby", pool
    columns = "channel = ?, ended = ?, parked = ?, home = ?, is_lobby = ?, pool = ?"
    await tx.run_all(
        [(f"UPDATE games SET {columns} WHERE id = ?", (*row, game.id)), *_for_hub(game, old, new)]
    )
    if new.people != old.people:
        for user, plays in new.people.items():
            if plays and not old.people.get(user) and game.terms.tournament is None:
                await check_room_for(tx, user)
        await tx.run("DELETE FROM seats WHERE game = ?", game.id)
        await tx.run_many(
            "INSERT INTO seats VALUES (?, ?, ?)", [(u, game.id, o) for u, o in new.people.items()]
        )
    if result and result.placings and old.phase != "over" and game.place.guild != NO_SERVER:
        await results.record(tx, game, result)


def _for_hub(game: HostedGame, old: Listing, new: Listing) -> list[Statement]:
    guild, was_open = game.place.guild, old.on_offer and old.channel
    if new.channel is None or game.terms.practice:
        return []
    if game.result and game.result.placings and old.phase != "over":
        return [hubs.changed(guild), hubs.tell(guild, hubs.News(is_result=True, game=game.id))]
    if new.on_offer and not was_open:
        return [hubs.changed(guild), hubs.tell(guild, hubs.News(is_result=False, game=game.id))]
    return [hubs.changed(guild)] if was_open else []


async def _check_free(tx: Transaction, channel: int | None) -> None:
    if await tx.run("SELECT 1 FROM games WHERE channel = ? AND ended IS NULL", channel):
        raise ChannelTaken(f"<#{channel}> already has a game.")


async def check_room_for(tx: Transaction, user: int) -> None:
    ((seated,),) = await tx.run("SELECT count(*) FROM seats WHERE user = ? AND open = 1", user)
    if seated >= GAMES_A_PLAYER:
        raise Refused(
            f"A player can be in {GAMES_A_PLAYER} games at once. Finish or leave one first: see `/games`."
        )


async def write_off(db: Database, game: int, now: float, *, erase: bool) -> None:
    """Ends a game whose record cannot be read, which frees its channel and its players."""
    async with db.transaction() as tx:
        await tx.run(
            "UPDATE games SET ended = coalesce(ended, ?), due = NULL, parked = 0, is_lobby = 0 WHERE id = ?",
            now,
            game,
        )
        await tx.run("UPDATE seats SET open = 0 WHERE game = ?", game)
        if erase:
            await tx.run("UPDATE games SET record = '', delivery = '' WHERE id = ?", game)


async def postpone(db: Database, game: int, until: float) -> None:
    await db.write("UPDATE games SET due = ? WHERE id = ?", until, game)
