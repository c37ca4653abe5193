"""Seats that change hands: offered by their player, or given by an admin."""

from engine.core.contract import who
from engine.core.errors import Refused
from engine.host import absence, calls, progress
from engine.host.clocks import DAY
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import Person
from engine.host.seats import Offer

OFFER_LIFE = 3 * DAY
OFFERS_A_SEAT = 5


def offer(edit: GameEdit, user: int, to: Person) -> None:
    game = edit.game
    number = absence.own_seat(edit, user)
    seat = game.seats[number]
    if game.terms.tournament:
        raise Refused("A seat in a tournament cannot be handed over.")
    _check_newcomer(game, number, to.id)
    if seat.offer and seat.offer.user == to.id:
        raise Refused("Your seat is already on offer to them.")
    if len(seat.offered) >= OFFERS_A_SEAT:
        raise Refused(
            f"A seat can be offered {OFFERS_A_SEAT} times. An admin can still `/admin replace` you."
        )
    if not any(to.id in other.offered for other in game.seats):  # A game pings each member once.
        calls.call(edit, to, "offer")
    seat.offer = Offer(to.id, edit.now + OFFER_LIFE)
    seat.offered.append(to.id)
    edit.announce(Post("offer", seat=number))


def _open_offer(edit: GameEdit, number: int) -> Offer:
    edit.check_running()
    if number >= len(edit.game.seats) or (offered := edit.game.seats[number].offer) is None:
        raise Refused("That offer has been taken, withdrawn or has lapsed.")
    return offered


def withdraw(edit: GameEdit, number: int, user: int) -> None:
    """By either side."""
    if user not in (_open_offer(edit, number).user, edit.game.seats[number].user):
        raise Refused("That offer is between two other people.")
    edit.game.seats[number].offer = None


def accept(edit: GameEdit, number: int, person: Person) -> None:
    if _open_offer(edit, number).user != person.id:
        raise Refused("That seat is not on offer to you.")
    _seat_newcomer(edit, number, person, Post("took_seat", seat=number))


def replace(edit: GameEdit, number: int, person: Person | None) -> None:
    """An admin puts somebody else in the seat, or a computer."""
    edit.check_running()
    if number >= len(edit.game.seats):
        raise Refused(f"That game has {len(edit.game.seats)} seats.")
    before = edit.game.seats[number].person
    if before is None and person is None:
        raise Refused("A computer already plays that seat.")
    _seat_newcomer(edit, number, person, Post("replaced", seat=number))
    if before:
        calls.call(edit, before, "replaced")


def _seat_newcomer(edit: GameEdit, number: int, person: Person | None, post: Post) -> None:
    if person:
        _check_newcomer(edit.game, number, person.id)
    if edit.match.events:
        edit.close_turn()  # The past keeps its names.
    vacate(edit.game, number, f"Computer {number + 1}")
    edit.game.seats[number].person = person
    edit.match.stamps[number] += 1
    edit.delivery.drop_posts_about(number)
    edit.announce(post, f"🤝 {who(number)} took over seat {number + 1}.")
    progress.follow_match(edit)


def vacate(game: HostedGame, number: int, computer: str) -> None:
    """Leaves the seat to a computer of that name."""
    seat = game.seats[number]
    leaving = seat.holder
    leaving.last_turn = game.turns
    seat.former.append(leaving)
    seat.person, seat.name, seat.offer, seat.clock = None, computer, None, None
    seat.presence, seat.back_at, seat.answered, seat.record.misses_in_a_row = "here", 0, [], 0
    game.called_seats = [called for called in game.called_seats if called != number]
    progress.withdraw_vote(game, leaving=number)
    if game.pause:
        game.pause.agreed = [agreed for agreed in game.pause.agreed if agreed != number]


def _check_newcomer(game: HostedGame, number: int, user: int) -> None:
    if user in game.users:
        raise Refused("They already play in this game.")
    if any(seat.has_held(user) for other, seat in enumerate(game.seats) if other != number):
        raise Refused("They have held another seat in this game, so they know its secrets.")
    if game.seats[number].presence == "gone" or game.seats[number].resigned:
        raise Refused("That seat has resigned, so there is nothing left to play for.")
    if game.standing and number in game.standing.out:
        raise Refused("That seat is out of the game, so there is nothing left to play for.")
