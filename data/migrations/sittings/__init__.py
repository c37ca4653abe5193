"""Migration 3's second step: each of the first release's `Sitting`s becomes a `HostedGame` and a `Delivery`.

It changes no match, move, turn or rating.
"""

import logging
from sqlite3 import Connection, OperationalError

import msgspec

from data.migrations.sittings import old, outbox, result, seats
from engine.host import posting, schedule
from engine.host.clocks import DAY
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame, Lobby, Pause, Vote
from engine.host.terms import Terms

log = logging.getLogger(__name__)

_LOBBY_LIFE = 2 * DAY
_sitting = msgspec.json.Decoder(old.Sitting)


def convert_all(db: Connection) -> None:
    facts = dict(db.execute("SELECT name, value FROM facts"))
    for (number,) in db.execute("SELECT id FROM games").fetchall():
        try:
            edit = _convert(db, number, float(facts.get("alive", 0)), float(facts.get("downtime", 0)))
        except OperationalError:
            raise  # The disk's fault, not this game's.
        except Exception as error:
            log.error("Game %d is damaged (%s), and is left as it was. The others go on.", number, error)
        else:
            _save(db, edit)
    db.execute("DELETE FROM facts WHERE name = 'downtime'")


def _convert(db: Connection, number: int, alive: float, downtime: float) -> GameEdit:
    record, snapshot = db.execute(
        "SELECT record, snapshot FROM games LEFT JOIN matches ON game = id WHERE id = ?", [number]
    ).fetchone()
    sitting = _sitting.decode(record)
    now = alive or sitting.opened
    game = HostedGame(_terms(sitting), sitting.place, seats.convert(db, sitting, now), now, number)
    game.moves, game.turns = sitting.moves, sitting.turns
    game.votes = sitting.posts  # Votes were numbered as posts, and an old button must not answer a new vote.
    edit = GameEdit(game, outbox.convert(sitting), now, snapshot)
    if match := edit.readable_match():
        game.standing = match.standing()
    owed = max(0.0, downtime - sitting.downtime)  # Downtime that this game had yet to be given.
    if sitting.phase == "lobby":
        game.lobby = Lobby(sitting.opened + owed + _LOBBY_LIFE)
        for seat in game.seats:
            seat.accepted = game.terms.digest
    elif sitting.phase == "running":
        _carry_on(edit, sitting, owed)
    else:
        result.convert(db, edit, sitting)
    outbox.make_calls(db, edit, sitting)
    _settle(edit, sitting)
    return edit


def _terms(sitting: old.Sitting) -> Terms:
    house = sitting.house
    rated = house["rated"] == "yes"
    return Terms(sitting.key, 1, sitting.options, house["pace"], rated, house["level"], sitting.practice)


def _carry_on(edit: GameEdit, sitting: old.Sitting, owed: float) -> None:
    game, vote = edit.game, sitting.vote
    seats.set_clocks(edit, sitting, owed)
    game.called_seats, game.playing_out_from = sitting.called, sitting.coasting
    if vote and vote.ayes:
        game.vote = Vote(vote.number, vote.motion, vote.ayes, vote.lapses)
    if sitting.paused:
        game.pause = Pause(sitting.paused, [n for n in game.contenders if not sitting.seats[n].absent])
    if sitting.asleep:
        game.asleep_since = sitting.asleep + owed


def _settle(edit: GameEdit, sitting: old.Sitting) -> None:
    """A lobby is edited at the first start, to show its terms. A board is, only if something was due."""
    was_due = sitting.due is not None and sitting.due <= edit.now
    if edit.delivery.current and not (edit.game.lobby or was_due):
        edit.delivery.current.digest = posting.status_digest(edit)
    schedule.settle(edit)


def _save(db: Connection, edit: GameEdit) -> None:
    game, encode = edit.game, msgspec.json.encode
    db.execute(
        "UPDATE games SET record = ?, delivery = ?, due = ?, parked = ? WHERE id = ?",
        (encode(game), encode(edit.delivery), edit.due, edit.delivery.parked is not None, game.id),
    )
    db.executemany(
        "REPLACE INTO dms VALUES (?, ?, ?, ?, ?)",
        [(dm.person.id, game.id, dm.topic, edit.now, edit.now) for dm in edit.dms],
    )
