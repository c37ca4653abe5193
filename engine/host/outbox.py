"""Bookkeeping for posts: what was sent, what failed, and games that cannot be posted at all."""

from engine.host.sitting import Place, Post, Room, Sitting

RETRY_SECONDS = (1, 15, 30, 60, 180, 600)
NOTICEABLE_DELAY = 5


def make_up_for_delay(room: Room) -> None:
    """Gives back the time for which the outbox has been stuck."""
    sitting = room.sitting
    if sitting.behind and room.now - sitting.behind > NOTICEABLE_DELAY:
        for clock in sitting.clocks.values():
            clock.given_back += room.now - max(sitting.behind, clock.started)
        sitting.behind = room.now


def has_controls(sitting: Sitting, post: Post) -> bool:
    """Only the lobby and the newest board of a running game can be played from."""
    if post.kind == "lobby":
        return sitting.phase == "lobby"
    return post.kind == "board" and post.turn == sitting.turns and sitting.phase == "running"


def adopt(sitting: Sitting, message: int, turn: int, shown: str) -> None:
    """This message has the controls now."""
    sitting.retire_controls()
    sitting.message, sitting.message_turn, sitting.shown = message, turn, shown
    if sitting.phase == "over":
        sitting.retire_controls()


def delivered(sitting: Sitting, post: Post, pinged: list[int]) -> None:
    sitting.outbox = [waiting for waiting in sitting.outbox if waiting.number != post.number]
    sitting.failures = 0
    for seat in sitting.seats:
        if seat.clock and seat.person and seat.person.id in pinged and seat.person.preferences.dms:
            sitting.queue(Post(0, "dm", ping=[seat.person.id]))


def failed(room: Room) -> None:
    sitting = room.sitting
    sitting.retry_at = room.now + RETRY_SECONDS[min(sitting.failures, len(RETRY_SECONDS) - 1)]
    sitting.failures += 1


def park(room: Room, why: str) -> None:
    """Stops posting, and so the clocks, until somebody mends the channel or moves the game."""
    sitting = room.sitting
    sitting.parked, sitting.parked_why = sitting.parked or room.now, why
    if not sitting.outbox:
        repost(sitting)


def unpark(sitting: Sitting) -> None:
    sitting.parked, sitting.parked_why, sitting.retry_at, sitting.failures = None, "", 0, 0


def repost(sitting: Sitting) -> None:
    """Queues the lobby or the newest board again, unless it is waiting already."""
    if sitting.phase != "over" and not any(has_controls(sitting, post) for post in sitting.outbox):
        sitting.queue(Post(0, "lobby" if sitting.phase == "lobby" else "board", sitting.turns))


def relocate(sitting: Sitting, place: Place) -> None:
    sitting.place, sitting.message, sitting.calls, sitting.untidy = place, None, [], []
    unpark(sitting)
    repost(sitting)
