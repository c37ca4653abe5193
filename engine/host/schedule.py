"""What the passing of time does to a sitting, and when it next needs attention."""

from engine.host import absence, turns, votes
from engine.host.sitting import LOBBY_LIFE, PARK_LIMIT, PAUSE_LIMIT, Room, Sitting, notice


def catch_up(room: Room, downtime: float) -> None:
    """Gives back the downtime since this game was last opened, so a restart need not touch every game."""
    sitting = room.sitting
    if lost := max(0.0, downtime - sitting.downtime):
        for clock in sitting.clocks.values():
            clock.given_back += lost
        if sitting.phase == "lobby":
            sitting.opened += lost
        if sitting.asleep:
            sitting.asleep += lost
        turns.follow_up(room)
    sitting.downtime = downtime


def _expiry(sitting: Sitting) -> tuple[float, str] | None:
    """When, and why, a sitting that is going nowhere will end."""
    if sitting.phase == "lobby":
        return sitting.opened + LOBBY_LIFE, "Nobody started the game, so the lobby has closed."
    if sitting.phase == "running" and sitting.parked:
        return sitting.parked + PARK_LIMIT, "Paddock could not post here for too long."
    if sitting.asleep:
        return turns.sleep_ends(sitting), "Nobody came back to the game."
    return None


def _clocks_run(sitting: Sitting) -> bool:
    return not (sitting.paused or sitting.outbox or sitting.parked)


def elapse(room: Room) -> None:
    """Does whatever has fallen due."""
    sitting, now = room.sitting, room.now
    turns.follow_up(room)
    if (expiry := _expiry(sitting)) and expiry[0] <= now:
        turns.finish(room, expiry[1], [])
    if sitting.vote and sitting.vote.lapses <= now:
        sitting.vote = None
    if sitting.paused and sitting.paused + PAUSE_LIMIT <= now:
        votes.resume(room)
    if _clocks_run(sitting):
        _ring_alarms(room)
    turns.follow_up(room)


def _ring_alarms(room: Room) -> None:
    sitting = room.sitting
    called: list[int] = []
    reminded: list[int] = []
    for number, clock in sitting.clocks.items():
        if clock.deadline is not None and clock.deadline <= room.now:
            absence.miss(room, number)
        elif (alarm := clock.next_alarm()) is not None and alarm <= room.now:
            (reminded if clock.pinged else called).append(number)
            clock.pinged, clock.reminded = True, clock.reminded or clock.pinged
    for numbers, words in ((called, "🔔 Your turn"), (reminded, "⏳ Time is running out")):
        if numbers:
            users = [user for number in numbers if (user := sitting.seats[number].user)]
            calls = ", ".join(call(sitting, number) for number in numbers)
            sitting.queue(notice(f"{words}: {calls}", ping=users, controls="turn"))


def call(sitting: Sitting, number: int) -> str:
    """An awaited player and their deadline."""
    seat = sitting.seats[number]
    deadline = seat.clock and seat.clock.deadline
    return f"<@{seat.user}>" + (f" (due <t:{int(deadline)}:R>)" if deadline else "")


def needs_edit(sitting: Sitting) -> bool:
    return sitting.message is not None and sitting.shown != sitting.status


def settle(room: Room) -> None:
    """The last step of every change."""
    sitting, now = room.sitting, room.now
    turns.follow_up(room)
    votes.count(room)
    sitting.behind = (sitting.behind or now) if sitting.outbox else None
    moments: list[float | None] = []
    if turns.next_automatic(room) is not None:
        moments.append(0)
    if not sitting.parked:
        if sitting.outbox or needs_edit(sitting):
            moments.append(sitting.retry_at)
        elif sitting.untidy:
            moments.append(max(sitting.retry_at, sitting.tidy_at))
    if expiry := _expiry(sitting):
        moments.append(expiry[0])
    if sitting.vote:
        moments.append(sitting.vote.lapses)
    if sitting.paused:
        moments.append(sitting.paused + PAUSE_LIMIT)
    if sitting.asleep:
        moments += [seat.away_until for seat in sitting.seats if seat.away_until > now]
    if _clocks_run(sitting):
        moments += [clock.next_alarm() for clock in sitting.clocks.values()]
    sitting.due = min((moment for moment in moments if moment is not None), default=None)
