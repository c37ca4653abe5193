"""Moves by people."""

from collections.abc import Sequence

from engine.core.contract import Event
from engine.core.errors import Refused
from engine.host import absence, calls, computers, progress
from engine.host.edit import GameEdit

CHANGES_A_TURN = 200  # Each adds to the log, which must stay small enough to export.


def answer(
    edit: GameEdit, user: int, text: str, key: str | None = None, names: Sequence[str] = ()
) -> list[Event]:
    """Returns the move's receipt: what it told this seat alone."""
    number = _may_move(edit, user)
    game, match = edit.game, edit.match
    seat, owed, began = game.seats[number], match.owed(number), len(match.events)
    move = match.answer(number, text, key, names=names)
    edit.log(move)
    receipt = [event for event in match.events[began:] if event.seat == number]
    if owed is None or owed.key != move.prompt:
        _count_change(edit, number)
    else:
        absence.come_back(edit, number)
        calls.dismiss(edit, user, "turn", "reminder")
        seat.seen = game.turns + 1, began
        seat.record.misses_in_a_row, seat.ran_out_of_time = 0, False
        if move.prompt not in seat.answered:
            seat.answered.append(move.prompt)
    seat.may_be_typing_until = 0
    progress.follow_match(edit)
    computers.react(edit)
    return receipt


def undo(edit: GameEdit, user: int) -> None:
    number = _may_move(edit, user)
    edit.log(edit.match.undo(number))
    _count_change(edit, number)
    progress.follow_match(edit)


def may_be_meant_for_last_turn(edit: GameEdit, number: int) -> bool:
    """Whether a round has only just ended without them, while they may have been typing for it."""
    seat = edit.game.seats[number]
    return seat.clock is not None and seat.may_be_typing_until > edit.now


def _count_change(edit: GameEdit, number: int) -> None:
    seat = edit.game.seats[number]
    turn, changes = seat.changes
    seat.changes = edit.game.turns, 1 + (changes if turn == edit.game.turns else 0)
    if seat.changes[1] > CHANGES_A_TURN:
        raise Refused(f"You can change your mind {CHANGES_A_TURN} times in one turn, and no more.")


def _may_move(edit: GameEdit, user: int) -> int:
    number = absence.own_seat(edit, user)
    if edit.game.pause:
        raise Refused("The game is paused. `/vote` to resume it.")
    if edit.game.seats[number].is_late:
        raise Refused("Your time ran out, and a stand-in is playing this turn. The seat is still yours.")
    return number
