"""What a lobby does by itself: it starts, calls its players, or closes."""

from collections.abc import Callable

from engine.host import calls, results
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame, Lobby
from engine.host.lobby import PATIENCE, begin, size, stay_open_until, yet_to_accept

_LAST_CALL = 1 / 4  # Of a lobby's life is left when its players are called.


def has_enough(game: HostedGame) -> bool:
    """Whether a standard table starts when its wait is over."""
    return sum(seat.presence == "here" for seat in game.seats) >= game.terms.seats[0]


def is_ready(edit: GameEdit) -> bool:
    """To start by itself: never under terms that somebody has yet to accept, nor where it cannot post."""
    game, lobby = edit.game, edit.game.lobby
    if lobby is None or yet_to_accept(game) or edit.delivery.parked:
        return False
    people = len(game.users)
    is_complete = 0 < lobby.starts_with <= people and not lobby.invitations
    has_waited = lobby.waits_until is not None and lobby.waits_until <= edit.now
    return len(game.seats) in game.terms.seats and (
        people == size(game) or is_complete or (has_waited and has_enough(game))
    )


def start_if_ready(edit: GameEdit, new_seed: Callable[[], str]) -> None:
    if is_ready(edit):
        begin(edit, new_seed())


def make_up_for_downtime(lobby: Lobby, seconds: float) -> None:
    lobby.closes_at += seconds
    if lobby.waits_until is not None:
        lobby.waits_until += seconds
    for invitation in lobby.invitations:
        invitation.lapses_at += seconds


def _last_call(game: HostedGame, lobby: Lobby) -> float:
    return lobby.closes_at - PATIENCE[game.terms.pace].life * _LAST_CALL


def next_alarm(edit: GameEdit, lobby: Lobby) -> float:
    game = edit.game
    moments = [lobby.closes_at if lobby.was_called else _last_call(game, lobby)]
    moments += [invitation.lapses_at for invitation in lobby.invitations]
    if is_ready(edit):
        moments.append(edit.now)
    elif lobby.waits_until is not None and not edit.delivery.parked:
        moments.append(lobby.waits_until)
    return min(moments)


def elapse(edit: GameEdit, lobby: Lobby) -> None:
    game, now = edit.game, edit.now
    if is_ready(edit):  # Starting takes a seed, so that is left to `start_if_ready`.
        return
    lobby.invitations = [invitation for invitation in lobby.invitations if invitation.lapses_at > now]
    if lobby.waits_until is not None and lobby.waits_until <= now and not edit.delivery.parked:
        lobby.waits_until = None
        calls.call_seats(edit, range(len(game.seats)), "alone")
    if not lobby.was_called and _last_call(game, lobby) <= now:
        lobby.was_called = True
        calls.call_seats(edit, range(len(game.seats)), "closing")
        for person in filter(None, (seat.person for seat in game.seats)):  # A sleeper gets time to answer.
            stay_open_until(lobby, game.terms.hours_of(person).after(now, PATIENCE[game.terms.pace].wait))
    elif lobby.closes_at <= now:
        results.abandon(edit, "expired")
