"""Takes a player's identity out of a game, and leaves the game whole for everybody else."""

from contextlib import suppress

from engine.core.errors import Refused
from engine.host import absence, handover, lobby
from engine.host.edit import GameEdit
from engine.host.people import FORMER_PLAYER


def forget(edit: GameEdit, user: int, member: int | None) -> None:
    """`member` is their number in the standings, which takes the result of a game that is still running."""
    game = edit.game
    number = game.find_seat(user)
    if game.lobby:
        lobby.withdraw_invitation(game.lobby, user)
    if number is not None and game.lobby:
        lobby.leave(edit, user)
    elif number is not None:
        # Somebody who took a seat over must not lose it for its starter.
        if game.seats[number].starter.user == user:
            with suppress(Refused):  # It is over, they have resigned already, or their place is settled.
                absence.resign(edit, user)
        handover.vacate(game, number, FORMER_PLAYER)
    for seat in game.seats:
        for holder in seat.former:
            if holder.user == user:
                holder.user, holder.name, holder.username = None, FORMER_PLAYER, ""
                holder.is_forgotten, holder.member = True, member
        if seat.offer and seat.offer.user == user:
            seat.offer = None
        seat.offered = [offered for offered in seat.offered if offered != user]
    edit.delivery.calls = [told for told in edit.delivery.calls if told.person.id != user]
