"""The result of a game that was over. Its places, its rating and its fingerprint stay as they were."""

from sqlite3 import Connection

import msgspec

from data.migrations.sittings import old
from engine.audit import export
from engine.core.match import Move
from engine.host.edit import GameEdit
from engine.host.hosted import Ending, Placing, Result
from engine.host.terms import Unrated

_ENDINGS: dict[str, Ending] = {
    "Only computers were left, so the standings are final.": "computers",
    "The players agreed to end the game.": "agreed",
    "Nobody came back to the game.": "deserted",
    "Paddock could not post here for too long.": "unposted",
    "An admin ended the game.": "admin",
    "The lobby was cancelled.": "cancelled",
    "Nobody started the game, so the lobby has closed.": "expired",
    "Everybody left the lobby.": "emptied",
}
_move = msgspec.json.Decoder(Move)


def convert(db: Connection, edit: GameEdit, sitting: old.Sitting) -> None:
    game, ending = edit.game, _ENDINGS.get(sitting.ending, "finished")
    placings = [_placing(edit, number, place) for number, place in enumerate(sitting.places)]
    words = game.standing and game.standing.ending  # The game's words of today, which name no winner.
    game.result = Result(sitting.ended or edit.now, ending, _why_unrated(db, sitting), placings, words or "")
    if edit.loaded:
        rows = db.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", [game.id])
        export.seal(game, edit.loaded, [_move.decode(move) for (move,) in rows])


def _placing(edit: GameEdit, number: int, place: int) -> Placing:
    seat, standing = edit.game.seats[number], edit.game.standing
    if standing is None:  # Its match cannot be loaded, but /history can still say who won.
        return Placing(place, number, 0, "", "", seat.resigned, seat.starter.is_person)
    team, note = edit.game.teams[number], standing.notes[number] if standing.notes else ""
    points, score = standing.points[number], standing.scores[number]
    return Placing(place, team, points, score, note, seat.resigned, seat.starter.is_person)


def _why_unrated(db: Connection, sitting: old.Sitting) -> Unrated | None:
    if not sitting.places:
        return "abandoned"
    if db.execute("SELECT 1 FROM results WHERE game = ? AND state != 'unrated'", [sitting.id]).fetchone():
        return None
    if sitting.practice:
        return "practice"
    return "no_contest" if sitting.house["rated"] == "yes" else "friendly"
