"""Before the game: taking seats, agreeing on terms, and starting."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from engine.core.errors import Refused
from engine.host import absence, calls, results, start
from engine.host.clocks import DAY, HOUR, MINUTE
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame, Invitation, Lobby
from engine.host.people import Person
from engine.host.seats import Seat
from engine.host.terms import Terms


class Patience(NamedTuple):
    life: float  # Of a lobby.
    wait: float  # At a standard table: for more players, before it starts or offers computers.


PATIENCE = {
    "live": Patience(30 * MINUTE, 3 * MINUTE),
    "quick": Patience(2 * HOUR, 10 * MINUTE),
    "brisk": Patience(DAY, HOUR),
    "day": Patience(2 * DAY, 4 * HOUR),
    "relaxed": Patience(4 * DAY, 12 * HOUR),
    "none": Patience(4 * DAY, 12 * HOUR),
}
_INVITATION = 1 / 2  # Of a lobby's life.
_STANDARD_TABLE = 4  # Seats.


def open_lobby(edit: GameEdit, starts_with: int = 0) -> None:
    """It starts by itself when people fill it, or once it has `starts_with` and no invitation is open."""
    game = edit.game
    game.lobby = Lobby(edit.now + PATIENCE[game.terms.pace].life, starts_with)
    for seat in game.seats:
        _sit(edit, seat)
    _restart_wait(edit, game.lobby)
    edit.announce(Post("lobby"))


def check(game: HostedGame, user: int | None = None) -> Lobby:
    """Refuses unless the lobby is open, and that user has a seat in it."""
    if game.lobby is None:
        raise Refused("The game has started." if game.turns else "That lobby has closed.")
    if user is not None and user not in game.users:
        raise Refused("Only players can do that. Press **Join** first.")
    return game.lobby


def check_own_table(game: HostedGame, user: int) -> Lobby:
    """For what nobody may do to strangers at a standard table."""
    if game.terms.locked:
        raise Refused("This table's terms are fixed. `/play` opens one with your own.")
    return check(game, user)


def size(game: HostedGame) -> int:
    seats = game.terms.seats
    return max(seats[0], min(_STANDARD_TABLE, seats[-1])) if game.terms.locked else seats[-1]


def invited(game: HostedGame) -> list[int]:
    return [invitation.person.id for invitation in game.lobby.invitations] if game.lobby else []


def free_seats(game: HostedGame, user: int | None = None) -> int:
    """Those that are not kept for somebody else. A computer gives way to a person."""
    kept = sum(other != user for other in invited(game))
    return max(0, size(game) - len(game.users) - kept) if game.lobby else 0


def can_join(game: HostedGame, user: int) -> bool:
    return user not in game.users and free_seats(game, user) > 0


def yet_to_accept(game: HostedGame) -> list[int]:
    """The people who joined under other terms."""
    digest = game.terms.digest
    return [number for number, seat in enumerate(game.seats) if seat.person and seat.accepted != digest]


def propose_terms(edit: GameEdit, user: int, terms: Terms) -> None:
    game = edit.game
    lobby = check_own_table(game, user)
    if len(game.seats) > terms.seats[-1]:
        raise Refused(f"Those options seat {terms.seats[-1]}, and {len(game.seats)} are at the table.")
    if terms.pace != game.terms.pace:
        lobby.closes_at, lobby.was_called = edit.now + PATIENCE[terms.pace].life, False
    game.terms = terms
    game.seats[game.seat_of(user)].accepted = terms.digest


def join(edit: GameEdit, person: Person, seen: str) -> None:
    """Takes a seat, or accepts new terms. `seen` is the digest of the terms that they were shown."""
    game = edit.game
    if game.lobby is None and person.id not in game.users:
        raise Refused("That table is no longer open. `/find` seats you at another.")
    lobby = check(game)
    if seen != game.terms.digest:
        raise Refused("The terms have changed. Look at the lobby, and press its button if you agree.")
    if (number := game.find_seat(person.id)) is not None:
        if number not in yet_to_accept(game):
            raise Refused("You already have a seat.")
        game.seats[number].accepted = seen
        return
    if len(game.users) >= size(game):
        raise Refused(f"The table is full: {game.terms.title} seats {size(game)} with these options.")
    if not free_seats(game, person.id):
        raise Refused("The seats that are left are kept for invited players, until their invitations lapse.")
    if game.terms.locked:
        check_not_away(person, edit.now)
    if len(game.seats) >= size(game):
        remove_computer(game, game.users[0])
    game.seats.append(Seat(person))
    _sit(edit, game.seats[-1])
    withdraw_invitation(lobby, person.id)
    if len(game.users) <= game.terms.seats[0] or lobby.waits_until is None:
        _restart_wait(edit, lobby)


def check_not_away(person: Person, now: float) -> None:
    """Strangers should not sit down to a stand-in, or to a wait of days."""
    if (holiday := person.preferences.holiday) and holiday.until > now:
        raise Refused("You are marked as away. Say that you are back with `/away days:0`, then try again.")


def _sit(edit: GameEdit, seat: Seat) -> None:
    seat.accepted = edit.game.terms.digest
    if seat.person and (holiday := seat.person.preferences.holiday) and holiday.until > edit.now:
        with suppress(Refused):  # It is longer than a table waits, so the clock runs as usual.
            absence.begin_holiday(seat, holiday, edit.now)


def _restart_wait(edit: GameEdit, lobby: Lobby) -> None:
    if edit.game.terms.locked:
        lobby.waits_until = edit.now + PATIENCE[edit.game.terms.pace].wait
        stay_open_until(lobby, lobby.waits_until + MINUTE)


def stay_open_until(lobby: Lobby, moment: float) -> None:
    lobby.closes_at = max(lobby.closes_at, moment)


def leave(edit: GameEdit, user: int) -> None:
    game = edit.game
    lobby = check(game)
    del game.seats[game.seat_of(user)]
    if not game.users:
        results.abandon(edit, "emptied")
    elif len(game.users) < game.terms.seats[0]:
        _restart_wait(edit, lobby)


def invite(edit: GameEdit, user: int, people: Sequence[Person], *, tell: bool = True) -> None:
    """Keeps a seat for each of them, for a while."""
    game = edit.game
    lobby = check_own_table(game, user)
    lapses_at = edit.now + PATIENCE[game.terms.pace].life * _INVITATION
    for person in people:
        if person.id in (*game.users, *invited(game)):
            raise Refused(f"<@{person.id}> already has a seat or an invitation at this table.")
        if not free_seats(game):
            raise Refused(f"There are not enough seats: {game.terms.title} seats {size(game)} here.")
        lobby.invitations.append(Invitation(person, lapses_at))
        stay_open_until(lobby, lapses_at)
        if tell:
            calls.call(edit, person, "invited")


def decline(game: HostedGame, user: int) -> None:
    lobby = check(game)
    if user not in invited(game):
        raise Refused("You have no open invitation to this table.")
    withdraw_invitation(lobby, user)


def withdraw_invitation(lobby: Lobby, user: int) -> None:
    lobby.invitations = [invitation for invitation in lobby.invitations if invitation.person.id != user]


def add_computer(game: HostedGame, user: int) -> None:
    check_own_table(game, user)
    if len(game.seats) >= size(game):
        raise Refused("The table is full.")
    game.seats.append(start.computer_for(game.seats))


def remove_computer(game: HostedGame, user: int) -> None:
    check(game, user)
    computers = [number for number, seat in enumerate(game.seats) if seat.person is None]
    if not computers:
        raise Refused("There is no computer at the table.")
    del game.seats[computers[-1]]


def cancel(edit: GameEdit, user: int) -> None:
    check_own_table(edit.game, user)
    if user != edit.game.users[0]:
        raise Refused("Only the first player listed can cancel the lobby. You can **Leave** it.")
    results.abandon(edit, "cancelled")


def start_game(edit: GameEdit, user: int, seen: str, seed: str) -> None:
    """Pressing Start accepts the terms that were shown with it."""
    game = edit.game
    check(game, user)
    if seen == game.terms.digest:
        game.seats[game.seat_of(user)].accepted = seen
    if len(game.seats) < (fewest := game.terms.seats[0]):
        other = "Play computers" if game.terms.locked else "Add computer"
        raise Refused(f"It takes {fewest} players. Wait for somebody to **Join**, or **{other}**.")
    if yet_to_accept(game):
        raise Refused(
            "The terms have changed since somebody joined. "
            "They must press **Accept**, or you can change them back."
        )
    begin(edit, seed)


def play_computers(edit: GameEdit, user: int, seen: str, seed: str) -> None:
    game = edit.game
    check(game, user)
    if len(game.users) > 1:
        raise Refused("Somebody has joined you, so there is no need for computers.")
    while len(game.seats) < size(game):
        game.seats.append(start.computer_for(game.seats))
    start_game(edit, user, seen, seed)


def begin(edit: GameEdit, seed: str) -> None:
    start.start(edit, seed)
    # They may have sat down from elsewhere, and never seen its thread.
    if edit.game.terms.locked and len(edit.game.users) > 1:
        calls.call_seats(edit, range(len(edit.game.seats)), "started")
