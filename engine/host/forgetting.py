"""Takes a player's identity out of a game, and leaves the game whole for everybody else."""

from contextlib import suppress

from engine.core.errors import Refused
from engine.host import absence, lobby
from engine.host.sitting import Room, Sitting

FORMER_PLAYER = "Former player"


def withdraw(room: Room, user: int) -> None:
    """Gives up the player's seat, if they hold one in an open game."""
    sitting = room.sitting
    number = sitting.find_seat(user)
    if number is None or sitting.phase == "over":
        return
    if sitting.phase == "lobby":
        lobby.leave(room, user)
        return
    # Somebody who took a seat over must not lose it for its starter.
    if sitting.seats[number].starter == user:
        with suppress(Refused):  # They have resigned already, or their place is settled.
            absence.resign(room, user)
    absence.replace(room, number, None)
    sitting.seats[number].name = FORMER_PLAYER


def erase(sitting: Sitting, user: int, alias: int | None) -> None:
    """`alias` takes their place as a seat's starter, so that beating them still counts."""
    for seat in sitting.seats:
        if seat.user == user:
            seat.person, seat.name, seat.clock = None, FORMER_PLAYER, None
        if seat.starter == user:
            seat.starter, seat.starter_name = alias, ""
        if seat.offered_to == user:
            seat.offered_to = None
    sitting.outbox = [post for post in sitting.outbox if post.ping != [user]]
    for post in sitting.outbox:
        post.ping = [other for other in post.ping if other != user]
        post.text = post.text.replace(f"<@{user}>", FORMER_PLAYER)
    sitting.shown = sitting.shown.replace(str(user), "0")
