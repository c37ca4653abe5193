"""Players who are late, away or gone."""

from engine.core.contract import who
from engine.core.errors import Refused
from engine.core.phrases import counted
from engine.host import calls, progress
from engine.host.clocks import DAY
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.people import Holiday, Person
from engine.host.seats import Seat

MISSES_ALLOWED = 2
LONGEST_AWAY = 30  # Days, with a stand-in.
LONGEST_WAIT = 14  # Days in all, for one seat in one game.


def own_seat(edit: GameEdit, user: int) -> int:
    """The seat that this user may play."""
    edit.check_running()
    number = edit.game.seat_of(user)
    if edit.game.seats[number].presence == "gone":
        raise Refused("You resigned from this game, and a computer plays your seat.")
    if edit.game.playing_out_from is not None:
        raise Refused("Stand-ins are finishing this game. The result will be posted in a moment.")
    return number


def miss(edit: GameEdit, number: int) -> None:
    """The seat's deadline has passed."""
    seat = edit.game.seats[number]
    assert seat.clock
    seat.clock.run_out()
    seat.ran_out_of_time = True
    if seat.clock.is_reaction:
        edit.match.tell(f"⏰ {who(number)}'s standing orders answered for them.")
        return
    seat.record.misses_in_a_row += 1
    story = f"⏰ Time ran out for {who(number)}, so a stand-in played that turn."
    if seat.record.misses_in_a_row < MISSES_ALLOWED:
        edit.announce(Post("late", seat=number), story)
    else:
        seat.presence = "absent"
        edit.announce(Post("absent", seat=number), story)
        calls.call_seats(edit, [number], "absent")


def take_back(edit: GameEdit, number: int) -> None:
    """The player has opened their turn, so nobody stands in for them. A table that waits goes on waiting."""
    if edit.game.seats[number].presence != "waited_for":
        come_back(edit, number)


def come_back(edit: GameEdit, number: int) -> None:
    seat = edit.game.seats[number]
    if seat.presence == "here":
        return
    _end_holiday(seat, edit.now)
    seat.record.misses_in_a_row = 0
    if edit.game.phase == "running":
        edit.announce(Post("back", seat=number), f"👋 {who(number)} came back.")


def _end_holiday(seat: Seat, now: float) -> None:
    if seat.presence == "waited_for":
        seat.record.waited_seconds -= max(0.0, seat.back_at - now)
    seat.presence, seat.back_at = "here", 0


def end_holidays(edit: GameEdit) -> None:
    """Those whose time is up."""
    for seat in edit.game.seats:
        if seat.presence in ("away", "waited_for") and seat.back_at <= edit.now:
            _end_holiday(seat, edit.now)


def begin_holiday(seat: Seat, holiday: Holiday, now: float) -> None:
    """Refuses to make the table wait for longer than it may."""
    waited = seat.record.waited_seconds - (
        max(0.0, seat.back_at - now) if seat.presence == "waited_for" else 0
    )
    # To the minute, since the same holiday reaches each of a player's games a moment later.
    if holiday.table_waits and waited + holiday.until - now > LONGEST_WAIT * DAY + 60:
        left = counted(int(LONGEST_WAIT - waited / DAY), "day")
        raise Refused(f"A table waits {LONGEST_WAIT} days a game for a player, and you have {left} left.")
    seat.record.waited_seconds = waited + holiday.table_waits * (holiday.until - now)
    seat.presence, seat.back_at = "waited_for" if holiday.table_waits else "away", holiday.until
    if seat.clock and seat.clock.is_reaction:
        seat.clock.run_out()  # It is somebody else's turn, which does not wait.


def go_away(edit: GameEdit, user: int, holiday: Holiday | None) -> None:
    """In a lobby too. None means that they are back."""
    game = edit.game
    number = game.seat_of(user) if game.lobby else own_seat(edit, user)
    if holiday is None:
        come_back(edit, number)
        return
    begin_holiday(game.seats[number], holiday, edit.now)
    if number in game.contenders and not game.lobby:
        edit.announce(Post("away", seat=number))
        calls.call_seats(edit, [number], "turn")  # For when they are back.


def resign(edit: GameEdit, user: int) -> None:
    game = edit.game
    number = own_seat(edit, user)
    if number not in game.contenders:
        raise Refused("You are already out of this game, and your place is settled.")
    seat = game.seats[number]
    seat.presence, seat.back_at, seat.offer = "gone", 0, None
    if not seat.is_safe:
        seat.resigned = 1 + max(other.resigned for other in game.seats)
    progress.withdraw_vote(game, leaving=number)
    done = "resigned" if seat.resigned else "left the rest to a stand-in"
    edit.announce(Post("resigned", seat=number), f"🏳️ {who(number)} {done}.")
    progress.follow_seats(edit)


def update_person(edit: GameEdit, person: Person) -> None:
    """A new name or new settings. They affect only the future."""
    game = edit.game
    for told in edit.delivery.calls:
        if told.person.id == person.id:
            told.person = person
    if (number := game.find_seat(person.id)) is not None:
        seat = game.seats[number]
        before, seat.person = seat.person, person
        if seat.clock and before and before.preferences.hours != person.preferences.hours:
            seat.clock.change_hours(game.terms.hours_of(person), game.running_from(number))
