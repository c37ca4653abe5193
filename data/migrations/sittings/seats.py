"""Seats: who is in them, who began in them, and how much of their time is used."""

from sqlite3 import Connection

from data.migrations.sittings import old
from engine.host.clocks import REACTION_TIME, Clock
from engine.host.edit import GameEdit
from engine.host.handover import OFFER_LIFE
from engine.host.people import FORMER_PLAYER
from engine.host.seats import Holder, Offer, Presence, Record, Seat
from engine.host.terms import TURN_SECONDS


def convert(db: Connection, sitting: old.Sitting, now: float) -> list[Seat]:
    seats = []
    for number, was in enumerate(sitting.seats):
        seat = Seat(was.person, was.name, resigned=was.resigned, answered=was.hints, seen=was.seen)
        seat.presence, seat.back_at = _presence(was, now)
        # Only the latest run of missed turns was counted.
        seat.record = Record(was.replies, was.misses, was.misses, was.reply_seconds, was.waited)
        if was.seen[0] > sitting.turns:
            seat.changes = sitting.turns, was.changes
        if was.offered_to and not was.resigned and sitting.phase == "running":
            seat.offer, seat.offered = Offer(was.offered_to, now + OFFER_LIFE), [was.offered_to]
        if sitting.turns and (starter := _departed_starter(db, sitting, number)):
            starter.last_turn = _last_turn(db, sitting, number)
            starter.has_moved = starter.is_person and was.replies > 0
            seat.former = [starter]
        seats.append(seat)
    return seats


def _presence(seat: old.Seat, now: float) -> tuple[Presence, float]:
    if seat.person and seat.resigned:
        return "gone", 0
    if seat.away_until > now:
        return "away", seat.away_until
    if seat.wait_until > now:
        return "waited_for", seat.wait_until
    return "absent" if seat.absent else "here", 0


def _departed_starter(db: Connection, sitting: old.Sitting, number: int) -> Holder | None:
    """Whoever began in the seat, unless they still hold it. Holders in between were not recorded."""
    seat = sitting.seats[number]
    if seat.starter and seat.starter < 0:
        return Holder(FORMER_PLAYER, is_forgotten=True, member=-seat.starter)
    if seat.starter:
        is_still_here = seat.person and seat.person.id == seat.starter
        return None if is_still_here else Holder(seat.starter_name, user=seat.starter)
    if _was_forgotten_afterwards(db, sitting, number):
        return Holder(FORMER_PLAYER, is_forgotten=True)
    return Holder(f"Computer {number + 1}") if seat.person else None


def _was_forgotten_afterwards(db: Connection, sitting: old.Sitting, number: int) -> bool:
    """That left a seat with no starter, like a computer's. But only people have a finish."""
    if not sitting.places:
        return sitting.phase == "over" and sitting.seats[number].name == FORMER_PLAYER
    finish = "SELECT 1 FROM results JOIN finishes ON result = id WHERE game = ? AND seat = ?"
    return db.execute(finish, (sitting.id, number)).fetchone() is not None


def _last_turn(db: Connection, sitting: old.Sitting, number: int) -> int:
    """The starter's: the one before the story first tells of a new holder."""
    told = f" takes over seat {number + 1}.".encode(), f"An admin gave seat {number + 1} to ".encode()
    (turn,) = db.execute(
        "SELECT min(number) FROM turns WHERE game = ? AND (instr(events, ?) OR instr(events, ?))",
        (sitting.id, *told),
    ).fetchone()
    return turn - 1 if turn else sitting.turns


def set_clocks(edit: GameEdit, sitting: old.Sitting, owed: float) -> None:
    """Everybody keeps the time that they had left. A seat that a stand-in was playing had no clock."""
    game, match = edit.game, edit.loaded
    game.awaited_seats = match.awaited() if match else [n for n, s in enumerate(sitting.seats) if s.clock]
    for number in game.awaited_seats:
        seat, was = game.seats[number], sitting.seats[number]
        if seat.person is None:
            continue
        prompt = match.owed(number) if match else None
        is_reaction = was.clock.hurried if was.clock else bool(prompt and prompt.is_reaction)
        allowed = REACTION_TIME if is_reaction else TURN_SECONDS[game.terms.pace]
        hours = game.terms.hours_of(seat.person)
        seat.clock = clock = Clock(prompt.title if prompt else "", allowed, hours, is_reaction=is_reaction)
        if was.covered:
            clock.run_out()
        elif was.clock:
            stopped = min(filter(None, (edit.now, sitting.paused, sitting.behind)))
            ran = hours.waking_seconds(max(was.clock.started, was.wait_until), stopped)
            used = ran - was.clock.given_back - owed
            clock.used, clock.reminded = max(0.0, used), was.clock.reminded
            if allowed and used < 0:  # Holds that overlapped were each given back.
                clock.allowed = allowed - used
