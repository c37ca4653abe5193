"""Before the game: taking seats and agreeing on terms."""

from engine.core.errors import Refused
from engine.host import results, start
from engine.host.clocks import DAY
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame, Lobby
from engine.host.people import Person
from engine.host.seats import Seat
from engine.host.terms import Terms

LOBBY_LIFE = 2 * DAY


def open_lobby(edit: GameEdit) -> None:
    game = edit.game
    game.lobby = Lobby(edit.now + LOBBY_LIFE)
    for seat in game.seats:
        seat.accepted = game.terms.digest
    edit.announce(Post("lobby"))


def check(game: HostedGame, user: int | None = None) -> None:
    """Refuses unless the lobby is open, and that user has a seat in it."""
    if game.phase != "lobby":
        raise Refused("The game has started." if game.turns else "That lobby has closed.")
    if user is not None and user not in game.users:
        raise Refused("Only players can do that. Press **Join** first.")


def yet_to_accept(game: HostedGame) -> list[int]:
    """The people who joined under other terms."""
    digest = game.terms.digest
    return [number for number, seat in enumerate(game.seats) if seat.person and seat.accepted != digest]


def propose_terms(game: HostedGame, user: int, terms: Terms) -> None:
    check(game, user)
    if game.terms.locked:
        raise Refused("This table's terms are fixed. `/play` opens one with your own.")
    game.terms = terms
    game.seats[game.seat_of(user)].accepted = terms.digest


def join(game: HostedGame, person: Person, seen: str) -> None:
    """Takes a seat, or accepts new terms. `seen` is the digest of the terms that they were shown."""
    check(game)
    if seen != game.terms.digest:
        raise Refused("The terms have just changed. Look at them, and press again if you agree.")
    number, most = game.find_seat(person.id), game.terms.seats[-1]
    if number is not None:
        if number not in yet_to_accept(game):
            raise Refused("You already have a seat.")
        game.seats[number].accepted = seen
        return
    if len(game.users) >= most:
        raise Refused(f"The table is full: {game.terms.title} seats {most} with these options.")
    if len(game.seats) >= most:
        remove_computer(game, game.users[0])
    game.seats.append(Seat(person, accepted=seen))


def leave(edit: GameEdit, user: int) -> None:
    game = edit.game
    check(game)
    del game.seats[game.seat_of(user)]
    if not game.users:
        results.abandon(edit, "emptied")


def add_computer(game: HostedGame, user: int) -> None:
    check(game, user)
    if len(game.seats) >= game.terms.seats[-1]:
        raise Refused("The table is full.")
    game.seats.append(start.computer_for(game.seats))


def remove_computer(game: HostedGame, user: int) -> None:
    check(game, user)
    computers = [number for number, seat in enumerate(game.seats) if seat.person is None]
    if not computers:
        raise Refused("There is no computer at the table.")
    del game.seats[computers[-1]]


def cancel(edit: GameEdit, user: int) -> None:
    check(edit.game, user)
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
        raise Refused(f"It takes {fewest} players. Wait for a friend to **Join**, or **Add computer**.")
    if yet_to_accept(game):
        raise Refused(
            "The terms have changed since somebody joined. "
            "They must press **Accept**, or you can change them back."
        )
    start.start(edit, seed)


def make_up_for_downtime(lobby: Lobby, seconds: float) -> None:
    lobby.closes_at += seconds


def next_alarm(lobby: Lobby) -> float:
    return lobby.closes_at


def elapse(edit: GameEdit, lobby: Lobby) -> None:
    if lobby.closes_at <= edit.now:
        results.abandon(edit, "expired")
