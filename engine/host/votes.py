"""Pausing, resuming and ending early, each by the agreement of everyone who is still playing."""

from engine.core.contract import who
from engine.core.errors import Refused
from engine.host import turns
from engine.host.sitting import PAUSE_LIMIT, VOTE_LIFE, Motion, Room, Vote, notice

_WORDS = {"pause": "pause the game", "resume": "resume the game", "end": "end the game now, unrated"}


def voters(room: Room) -> list[int]:
    return [number for number in turns.contenders(room) if not room.sitting.seats[number].absent]


def propose(room: Room, user: int, motion: Motion) -> None:
    """Opens a vote, or agrees with the open one if it asks the same."""
    sitting = room.sitting
    number = _voter(room, user)
    if motion != "end" and (motion == "pause") == bool(sitting.paused):
        raise Refused("The game is already paused." if sitting.paused else "The game is not paused.")
    if sitting.vote and sitting.vote.motion == motion:
        cast(room, user, sitting.vote.number, agree=True)
        return
    sitting.vote = Vote(sitting.posts + 1, motion, [number], room.now + VOTE_LIFE)
    if others := [who(other) for other in voters(room) if other != number]:
        text = f"🗳️ {who(number)} proposes to {_WORDS[motion]}. It needs {', '.join(others)} to agree."
        sitting.queue(notice(text, controls="vote", subject=sitting.vote.number))
    count(room)


def cast(room: Room, user: int, vote_number: int, agree: bool) -> None:
    number = _voter(room, user)
    vote = room.sitting.vote
    if vote is None or vote.number != vote_number:
        raise Refused("That vote is closed.")
    if not agree:
        room.sitting.vote = None
        room.sitting.queue(notice(f"🗳️ {who(number)} does not want to {_WORDS[vote.motion]}."))
    elif number not in vote.ayes:
        vote.ayes.append(number)
    count(room)


def _voter(room: Room, user: int) -> int:
    number = turns.own_seat(room, user)
    if number not in turns.contenders(room):
        raise Refused("Only those who are still in the game can vote.")
    turns.take_back(room, number)
    return number


def count(room: Room) -> None:
    sitting = room.sitting
    vote = sitting.vote
    if vote is None or not (needed := voters(room)) or any(number not in vote.ayes for number in needed):
        return
    sitting.vote = None
    if vote.motion == "end":
        turns.finish(room, "The players agreed to end the game.", [])
    elif vote.motion == "resume":
        resume(room)
    else:
        sitting.paused = room.now
        text = f"⏸️ Paused. `/vote` to resume, or play goes on by itself <t:{int(room.now + PAUSE_LIMIT)}:R>."
        room.announce(notice(text))


def resume(room: Room) -> None:
    sitting = room.sitting
    for clock in sitting.clocks.values():
        clock.given_back += room.now - max(sitting.paused or 0, clock.started)
        clock.pinged = False
    sitting.paused = sitting.vote = None
    room.announce(notice("▶️ The game goes on."))
