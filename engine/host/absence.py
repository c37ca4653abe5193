"""Players who are late, away, replaced or gone."""

from engine.core.contract import who
from engine.core.errors import Refused
from engine.host import turns
from engine.host.clocks import DAY
from engine.host.sitting import Person, Room, notice

MISSES_ALLOWED = 2
LONGEST_AWAY = 30  # Days, with a stand-in.
LONGEST_WAIT = 14  # Days in all, for one seat in one game.


def miss(room: Room, number: int) -> None:
    """The seat's deadline has passed."""
    seat = room.sitting.seats[number]
    hurried = seat.clock is not None and seat.clock.hurried
    seat.clock, seat.covered = None, True
    if hurried:
        room.match.tell(f"⏰ {who(number)}'s standing orders answer for them.")
        return
    seat.misses += 1
    seat.absent = seat.misses >= MISSES_ALLOWED
    if seat.absent:
        text = f"⏰ {who(number)} missed two turns in a row. A stand-in plays until they take the seat back."
        room.announce(notice(text, controls="back"))
    else:
        room.announce(
            notice(f"⏰ Time ran out for {who(number)}, so a stand-in plays this turn.", folds=True)
        )


def go_away(room: Room, user: int, days: int, wait: bool) -> None:
    """Leaves the seat to a stand-in, or asks the table to wait. 0 days means back."""
    number = turns.own_seat(room, user)
    seat = room.sitting.seats[number]
    waited = seat.waited - max(0.0, seat.wait_until - room.now)
    if wait and waited + days * DAY > LONGEST_WAIT * DAY:
        left = int(LONGEST_WAIT - waited / DAY)
        raise Refused(f"A table waits {LONGEST_WAIT} days a game for a player, and you have {left} left.")
    seat.waited, seat.wait_until = waited, min(seat.wait_until, room.now)
    until = room.now + days * DAY
    if not days:
        turns.take_back(room, number)
    elif wait:
        seat.waited, seat.wait_until = waited + days * DAY, until
        seat.absent, seat.away_until = False, 0
        if seat.clock:
            seat.clock.pinged = seat.clock.reminded = False
        room.announce(notice(f"🏖️ {who(number)} is away until <t:{int(until)}:f>, and the table will wait."))
    else:
        seat.away_until = until
        room.announce(
            notice(f"🏖️ {who(number)} is away until <t:{int(until)}:f>. A stand-in plays meanwhile.")
        )


def resign(room: Room, user: int) -> None:
    number = turns.own_seat(room, user)
    if number not in turns.contenders(room):
        raise Refused("You are already out of this game, and your place is settled.")
    seats = room.sitting.seats
    seats[number].resigned = 1 + max(seat.resigned for seat in seats)
    room.announce(notice(f"🏳️ {who(number)} resigns. A computer plays the seat.", folds=True))


def offer_seat(room: Room, user: int, to: int) -> None:
    number = turns.own_seat(room, user)
    _check_newcomer(room, number, to)
    room.sitting.seats[number].offered_to = to
    text = f"<@{to}>, {who(number)} offers you their seat. The result stays theirs, so your rating is safe."
    room.sitting.queue(notice(text, ping=[to], controls="offer", subject=number))


def accept_seat(room: Room, number: int, person: Person) -> None:
    room.running()
    seats = room.sitting.seats
    if number >= len(seats) or seats[number].offered_to != person.id or seats[number].resigned:
        raise Refused("That seat is not on offer to you.")
    replace(room, number, person)
    room.announce(notice(f"🤝 {who(number)} takes over seat {number + 1}."))


def replace(room: Room, number: int, person: Person | None) -> None:
    """Puts somebody else in the seat, or a computer."""
    match, seat = room.running(), room.sitting.seats[number]
    if person:
        _check_newcomer(room, number, person.id)
    if seat.person and seat.person.id == seat.starter:
        seat.starter_name = seat.person.name
    seat.person, seat.name, seat.offered_to, seat.clock = person, f"Computer {number + 1}", None, None
    seat.absent, seat.covered, seat.misses, seat.away_until, seat.wait_until = False, False, 0, 0, 0
    seat.hints = []
    match.stamps[number] += 1
    room.sitting.called = [called for called in room.sitting.called if called != number]
    if room.sitting.vote and number in room.sitting.vote.ayes:
        room.sitting.vote.ayes.remove(number)


def _check_newcomer(room: Room, number: int, user: int) -> None:
    # Somebody who has held another seat knows its secrets.
    others = [seat.starter for other, seat in enumerate(room.sitting.seats) if other != number]
    if user in room.sitting.users or user in others:
        raise Refused("They already play in this game.")
    if room.sitting.seats[number].resigned:
        raise Refused("That seat has resigned, so there is nothing left to play for.")
