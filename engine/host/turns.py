"""Moves by people and computers, and what follows each: boards, clocks and the end of the game."""

from collections.abc import Sequence
from random import Random

from engine.core.contract import Standing, who
from engine.core.errors import Refused
from engine.core.match import Match
from engine.host import lobby
from engine.host.clocks import HURRIED, PACES, Clock, Hours
from engine.host.sitting import SLEEP_LIMIT, Post, Room, Seat, Sitting, Turn, notice

STAND_IN = "normal"
COAST_ROUNDS = 60  # Some options need never end, so computers left alone stop here.
CHANGES_A_TURN = 200  # Each adds to the log, which must stay small enough to export.
_DEFAULT_HOURS = Hours()


def is_automatic(seat: Seat, now: float) -> bool:
    """Whether a computer answers for this seat just now."""
    return not seat.person or bool(seat.resigned) or seat.covered or seat.absent or seat.away_until > now


def contenders(room: Room) -> list[int]:
    """The people who still have a game to play."""
    out = room.match.standing().out
    seats = enumerate(room.sitting.seats)
    return [number for number, seat in seats if seat.person and not seat.resigned and number not in out]


def own_seat(room: Room, user: int) -> int:
    room.running()
    number = room.sitting.seat_of(user)
    if room.sitting.seats[number].resigned:
        raise Refused("You resigned from this game, and a computer plays your seat.")
    return number


def take_back(room: Room, number: int) -> None:
    """The player is here, so nobody stands in for them any longer."""
    seat = room.sitting.seats[number]
    if seat.absent or seat.away_until > room.now:
        room.announce(notice(f"👋 {who(number)} is back.", folds=True))
    seat.absent, seat.away_until, seat.misses = False, 0, 0


def answer(room: Room, user: int, text: str, key: str | None = None) -> None:
    """A person's move."""
    number = _may_move(room, user)
    sitting, match = room.sitting, room.match
    seat = sitting.seats[number]
    began = (sitting.turns + 1, len(match.events))
    owed = match.owed(number)
    move = match.answer(number, text, key)
    room.log(move)
    _count_change(room, seat, is_change=owed is None or owed.key != move.prompt)
    seat.seen = began
    if move.prompt not in seat.hints:
        seat.hints.append(move.prompt)
    if seat.clock and not seat.clock.hurried and (match.turn_ended or not match.owed(number)):
        seat.replies += 1
        seat.reply_seconds += room.now - seat.clock.started
    take_back(room, number)
    follow_up(room)
    # Reactions that nobody has to think about are played now, so the panel can go straight on.
    while (
        (reactor := next_automatic(room)) is not None and (owed := match.owed(reactor)) and owed.is_reaction
    ):
        play_for(room, reactor, think(match, reactor, STAND_IN))


def undo(room: Room, user: int) -> None:
    number = _may_move(room, user)
    room.log(room.match.undo(number))
    _count_change(room, room.sitting.seats[number], is_change=True)


def _count_change(room: Room, seat: Seat, is_change: bool) -> None:
    seat.changes = is_change + (seat.changes if seat.seen[0] > room.sitting.turns else 0)
    if seat.changes > CHANGES_A_TURN:
        raise Refused(f"You can change your mind {CHANGES_A_TURN} times in one turn, and no more.")


def _may_move(room: Room, user: int) -> int:
    number = own_seat(room, user)
    if room.sitting.paused:
        raise Refused("The game is paused. `/vote` to resume it.")
    if room.sitting.seats[number].covered:
        raise Refused(
            "Your time ran out just now, and a stand-in is playing this turn. The seat is still yours."
        )
    return number


def next_automatic(room: Room) -> int | None:
    """A seat that a computer should answer for now."""
    sitting = room.sitting
    if sitting.phase != "running" or sitting.paused or sitting.asleep:
        return None
    seats = enumerate(sitting.seats)
    return next((n for n, seat in seats if is_automatic(seat, room.now) and room.match.owed(n)), None)


def level_of(sitting: Sitting, number: int) -> str:
    is_computer = sitting.seats[number].person is None and sitting.seats[number].starter is None
    return sitting.house["level"] if is_computer else STAND_IN


def think(match: Match, number: int, level: str) -> str:
    rng = Random(f"{match.seed} {number} {match.stamps[number]}")
    return match.advise(number, match.prompts(number)[0], level, rng).answer


def think_from(snapshot: bytes, number: int, level: str) -> str:
    """`think`, for a worker process."""
    return think(Match.load(snapshot), number, level)


def play_for(room: Room, number: int, text: str) -> None:
    room.log(room.match.answer(number, text))
    follow_up(room)


def follow_up(room: Room) -> None:
    """Brings the sitting into line with its match. Safe to repeat."""
    sitting = room.sitting
    if sitting.phase != "running":
        return
    match = room.match
    standing = match.standing()
    people = contenders(room)
    watched = bool(people) or sitting.coasting is None  # The turn that puts the last person out is posted.
    if people:
        sitting.coasting = None
    elif sitting.coasting is None:
        sitting.coasting, sitting.paused = standing.round, None
    if standing.ending:
        finish(room, standing.ending, final_places(sitting.seats, standing))
    elif sitting.coasting is not None and standing.round > sitting.coasting + COAST_ROUNDS:
        finish(
            room,
            "Only computers were left, so the standings are final.",
            final_places(sitting.seats, standing),
        )
    else:
        _wind_clocks(room)
        waiting = list(sitting.clocks)
        if match.turn_ended or any(number not in sitting.called for number in waiting):
            _close_turn(room, standing.heading, posted=watched)
            sitting.called = waiting
        _watch_for_sleep(room, [sitting.seats[number] for number in people])


def _wind_clocks(room: Room) -> None:
    match, pace = room.match, room.sitting.house["pace"]
    for number, seat in enumerate(room.sitting.seats):
        owed = match.owed(number) if seat.person else None
        if owed is None or match.turn_ended:
            seat.clock, seat.covered = None, False
        if owed is None or seat.person is None or is_automatic(seat, room.now):
            seat.clock = None
            continue
        hours = _DEFAULT_HOURS if pace == "live" else seat.person.preferences.hours
        clock = seat.clock or Clock(room.now, HURRIED if owed.is_reaction else PACES[pace], owed.is_reaction)
        clock.set(hours, seat.wait_until)
        if seat.clock is None:
            clock.pinged, clock.reminded = clock.ping_at <= room.now, owed.is_reaction
            # Nobody is woken to defend: their standing orders answer at once.
            seat.covered = owed.is_reaction and not clock.pinged
            seat.clock = None if seat.covered else clock


def _watch_for_sleep(room: Room, people: list[Seat]) -> None:
    sitting = room.sitting
    if not people or any(seat.covered or not is_automatic(seat, room.now) for seat in people):
        sitting.asleep = None
    elif sitting.asleep is None:
        sitting.asleep = room.now
        end = int(sleep_ends(sitting))
        text = f"💤 Nobody is here, so the game sleeps. If nobody comes back, it ends unrated <t:{end}:R>."
        sitting.queue(notice(text, controls="back"))


def sleep_ends(sitting: Sitting) -> float:
    return max(sitting.asleep or 0, *(seat.away_until for seat in sitting.seats)) + SLEEP_LIMIT


def _close_turn(room: Room, heading: str, posted: bool) -> None:
    sitting = room.sitting
    sitting.turns += 1
    events = room.match.take_events()
    room.turns.append(Turn(sitting.turns, heading, events, room.match.dump()))
    if posted:
        sitting.outbox = [post for post in sitting.outbox if not post.folds]
        sitting.queue(Post(0, "board", sitting.turns))


def final_places(seats: Sequence[Seat], standing: Standing) -> list[int]:
    """The game's own places, but whoever resigned is last, and the first to resign is last of all."""
    ranks = [
        (seat.resigned > 0, -seat.resigned, place) for seat, place in zip(seats, standing.places, strict=True)
    ]
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def finish(room: Room, why: str, places: list[int]) -> None:
    """Ends the sitting. With no places it is abandoned: unrated, and its record is kept."""
    lobby.close(room, why)
    room.sitting.places = places
    if room.started:
        _close_turn(room, room.started.standing().heading, posted=True)
    else:
        room.sitting.queue(notice(why))
