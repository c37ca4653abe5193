"""Makes a backup fit to run. Discord has gone on without it, and the database that it replaces knows how."""

import re
import secrets
import sqlite3
from contextlib import suppress
from typing import Any

import msgspec

from data import privacy
from data.games import Damaged, Saved
from engine.host import calls, posting, results, start
from engine.host.delivery import Post
from engine.host.people import Place
from engine.host.terms import Terms

NUMBERS_SKIPPED = 1000  # If there is no telling which game numbers were used.

_encode = msgspec.json.encode
_FIRST_TO_REMEMBER = 3  # The version of the database that added `forgotten` and `shown_seeds`.
_PROGRESS = (
    "SELECT ended, (SELECT snapshot FROM matches WHERE game = id),"
    " (SELECT group_concat(user) FROM (SELECT user FROM seats WHERE game = id AND user > 0 ORDER BY user))"
    " FROM games WHERE id = ?"
)
_YET_TO_BE_TOLD = """SELECT 1 FROM games WHERE id = ? AND instr(delivery, '"restored"')"""


class Replaced:
    """The database that is being replaced. It may be missing or partly damaged, so any question can fail."""

    def __init__(self, connection: sqlite3.Connection | None) -> None:
        self._connection = connection
        self.is_whole = connection is not None

    def ask(self, sql: str, *values: object, since: int = 0) -> list[Any]:
        """`since` is the first version of the database that has those tables."""
        try:
            if self._connection and self._connection.execute("PRAGMA user_version").fetchone()[0] >= since:
                return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error:
            self.is_whole = False
        return []


class _Seeded(msgspec.Struct):
    seed: str


def rejoin(db: sqlite3.Connection, replaced: Replaced, now: float, *, repost: bool) -> None:
    """Without `repost`, the operator says that the channels are as the backup left them."""
    _keep_numbers(db, replaced, skip_if_unknown=repost)
    _keep_forgotten(db, replaced)
    _keep_shown_seeds(db, replaced)
    for (game,) in db.execute("SELECT id FROM games WHERE ended IS NULL").fetchall():
        with suppress(Damaged):  # A broken game fails alone.
            _rejoin_game(db, replaced, game, repost=repost)
    _tell_of_lost_games(db, replaced, now)


def _keep_numbers(db: sqlite3.Connection, replaced: Replaced, *, skip_if_unknown: bool) -> None:
    """Old posts' buttons hold game numbers, and the next restore knows members by theirs."""
    counters = "SELECT name, seq FROM sqlite_sequence"
    ours, theirs = dict(db.execute(counters)), dict(replaced.ask(counters))
    if theirs.get("games", 0) < ours.get("games", 0):
        replaced.is_whole = False  # It is not what became of this backup: a new, empty one, say.
    if not replaced.is_whole and skip_if_unknown:
        theirs["games"] = ours.get("games", 0) + NUMBERS_SKIPPED
    db.execute("DELETE FROM sqlite_sequence")
    db.executemany(
        "INSERT INTO sqlite_sequence VALUES (?, ?)",
        [(name, max(ours.get(name, 0), theirs.get(name, 0))) for name in ours | theirs],
    )


def _keep_forgotten(db: sqlite3.Connection, replaced: Replaced) -> None:
    """The next start erases them. A request that the backup knows of is done: that player came back."""
    users = {user for (user,) in replaced.ask("SELECT user FROM forgetting", since=2)}
    known = _everybody(db)
    for salt, digest in replaced.ask("SELECT salt, digest FROM forgotten", since=_FIRST_TO_REMEMBER):
        if db.execute("INSERT OR IGNORE INTO forgotten VALUES (?, ?)", (salt, digest)).rowcount:
            users.update(user for user in known if privacy.digest_of(user, salt) == digest)
    # The first release kept no such hash, but its standings show which members it forgot.
    for member in replaced.ask("SELECT id, guild FROM members WHERE user IS NULL", since=2):
        named = db.execute("SELECT user FROM members WHERE id = ? AND guild = ? AND user", member)
        users.update(user for (user,) in named)
    db.executemany("INSERT OR IGNORE INTO forgetting VALUES (?)", [(user,) for user in users])


def _everybody(db: sqlite3.Connection) -> set[int]:
    """Every number that could be a user's id."""
    tables = " UNION ".join(f"SELECT user FROM {table}" for table in ("players", "seats", "members"))
    users = {user for (user,) in db.execute(tables) if user}
    # Somebody who was offered a seat, or entered a tournament, may be in none of those.
    for (record,) in db.execute(
        "SELECT record FROM tournaments UNION ALL SELECT record FROM games WHERE instr(record, 'offered')"
    ):
        users.update(map(int, re.findall(r"\d{15,20}", repr(record))))
    return users


def _keep_shown_seeds(db: sqlite3.Connection, replaced: Replaced) -> None:
    """Even of games that this backup lacks, since a later one could be restored next."""
    seeds = replaced.ask("SELECT seed FROM shown_seeds", since=_FIRST_TO_REMEMBER)
    over = "SELECT id FROM games WHERE ended IS NOT NULL"
    for (game,) in set(replaced.ask(over)) - set(db.execute(over)):
        snapshots = replaced.ask("SELECT snapshot FROM matches WHERE game = ?", game)
        seeds += [(seed,) for (snapshot,) in snapshots if (seed := _seed(snapshot))]
    db.executemany("INSERT OR IGNORE INTO shown_seeds VALUES (?)", seeds)


def _seed(snapshot: bytes | None) -> str | None:
    try:
        return msgspec.json.decode(snapshot or b"", type=_Seeded).seed
    except (msgspec.DecodeError, UnicodeError, TypeError):
        return None


def _rejoin_game(db: sqlite3.Connection, replaced: Replaced, number: int, *, repost: bool) -> None:
    record, delivery = db.execute("SELECT record, delivery FROM games WHERE id = ?", [number]).fetchone()
    edit = Saved(number, record, delivery, None, None).open(0)
    progress, later = db.execute(_PROGRESS, [number]).fetchone(), replaced.ask(_PROGRESS, number)
    is_taken_back = later != [progress] if later else repost
    if replaced.ask(_YET_TO_BE_TOLD, number, since=_FIRST_TO_REMEMBER):
        is_taken_back = True  # By another restore, with no start between the two.
    edit.delivery.nonce_prefix = secrets.token_hex(6)  # Its next nonces are spent.
    if db.execute("SELECT 1 FROM shown_seeds WHERE seed = ?", [_seed(progress[1])]).fetchone():
        edit.game.seed_was_shown = is_taken_back = True
    if is_taken_back:
        edit.announce(Post("restored"))
        calls.call_seats(edit, edit.game.clocks, "turn")  # They may think that they have moved.
    if repost:
        posting.repost(edit)
    db.execute(
        "UPDATE games SET record = ?, delivery = ?, due = iif(?, 0, due) WHERE id = ?",
        (_encode(edit.game), _encode(edit.delivery), repost or is_taken_back, number),
    )


def _tell_of_lost_games(db: sqlite3.Connection, replaced: Replaced, now: float) -> None:
    """Each channel's latest game that is newer than the backup leaves an empty record, to say so there."""
    for number, guild, channel, key in replaced.ask(
        "SELECT max(id), guild, channel, key FROM games WHERE id > ? AND channel"
        " AND (ended IS NULL OR due IS NOT NULL OR id IN (SELECT game FROM matches)) GROUP BY channel",
        db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0],
    ):
        edit = start.new_game(Terms(key, 0, {}), [], Place(guild, channel), secrets.token_hex(6), now)
        edit.game.id = number
        results.abandon(edit, "lost")
        db.execute(
            "INSERT INTO games (id, guild, channel, key, ended, due, record, delivery)"
            " VALUES (?, ?, ?, ?, ?, 0, ?, ?)",
            (number, guild, channel, key, now, _encode(edit.game), _encode(edit.delivery)),
        )
