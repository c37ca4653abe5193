"""What the passing of time does to a game, and when it next needs attention."""

from collections.abc import Iterator, Sequence

from engine.host import absence, calls, computers, lobby_clock, posting, progress, results, threads, votes
from engine.host.clocks import DAY, Span, uptime
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.hosted import Ending

PARK_LIMIT = 30 * DAY


def catch_up(edit: GameEdit, outages: Sequence[Span]) -> None:
    """The first step of every change: counts the time since the last, through which nothing else changed."""
    game = edit.game
    if game.result or edit.now <= game.as_of:
        return
    spans = uptime(game.as_of, edit.now, outages)
    if not (game.pause or edit.delivery.holds_clocks(edit.now)):
        for seat in (game.seats[number] for number in game.awaited_seats):
            if seat.clock and seat.presence != "absent":
                seat.clock.run(spans, held_until=seat.back_at)
    if spans != [(game.as_of, edit.now)]:
        _make_up_for_downtime(edit, edit.now - game.as_of - sum(end - start for start, end in spans))
    game.as_of = edit.now
    absence.end_holidays(edit)


def _make_up_for_downtime(edit: GameEdit, seconds: float) -> None:
    game = edit.game
    if game.lobby:
        lobby_clock.make_up_for_downtime(game.lobby, seconds)
    if game.asleep_since is not None:
        game.asleep_since += seconds
    if game.ends_by is not None:
        game.ends_by += seconds
    if game.warn_at is not None:
        game.warn_at += seconds
    if edit.delivery.parked:
        edit.delivery.parked.since += seconds
    for lapsing in filter(None, (game.vote, *(seat.offer for seat in game.seats))):
        lapsing.lapses_at += seconds


def _expiry(edit: GameEdit) -> tuple[float, Ending] | None:
    """When, and why, a running game that is going nowhere is given up."""
    if edit.game.phase != "running" or edit.game.playing_out_from is not None:
        return None
    if edit.delivery.parked:
        return edit.delivery.parked.since + PARK_LIMIT, "unposted"
    sleep_ends = progress.sleep_ends(edit.game)
    return None if sleep_ends is None else (sleep_ends, "deserted")


def elapse(edit: GameEdit) -> None:
    """Does whatever has fallen due."""
    game, now = edit.game, edit.now
    if game.lobby:
        lobby_clock.elapse(edit, game.lobby)
    progress.follow_seats(edit)
    if (expiry := _expiry(edit)) and expiry[0] <= now:
        # Walking away, or deleting the channel, must not get anybody out of a result.
        if game.is_at_stake:
            progress.play_out(edit)
        else:
            results.abandon(edit, expiry[1])
    if game.phase != "running":
        return
    _keep_time_limit(edit)
    if game.vote and game.vote.lapses_at <= now:
        votes.lapse(edit, game.vote)
    if game.pause and game.pause.since + votes.PAUSE_LIMIT <= now:
        votes.resume(edit)
    for seat in game.seats:
        if seat.offer and seat.offer.lapses_at <= now:
            seat.offer = None
    if _alarms_ring(edit):
        _ring_alarms(edit)
    progress.follow_seats(edit)


def _keep_time_limit(edit: GameEdit) -> None:
    game = edit.game
    if game.ends_by is not None and game.ends_by <= edit.now:
        progress.play_out(edit)
    elif game.warn_at is not None and game.warn_at <= edit.now:
        game.warn_at = None
        edit.announce(Post("time_limit"))
        calls.call_seats(edit, game.contenders, "time_limit")


def _alarms_ring(edit: GameEdit) -> bool:
    """Nobody is hurried, or misses a turn, while the channel has yet to hear the news."""
    return not (edit.game.pause or edit.delivery.outbox or edit.delivery.parked)


def _ring_alarms(edit: GameEdit) -> None:
    game = edit.game
    for number, clock in game.clocks.items():
        deadline, reminder = game.deadline(number), clock.reminder(game.running_from(number))
        if deadline is not None and deadline <= edit.now:
            absence.miss(edit, number)
        elif reminder is not None and reminder <= edit.now:
            clock.reminded = True
            calls.call_seats(edit, [number], "reminder")


def settle(edit: GameEdit) -> None:
    """The last step of every change."""
    progress.follow_seats(edit)
    votes.count(edit)
    if computers.next_seat(edit.game) is None:  # A run of computers' turns is told in one post.
        edit.post_board()
    posting.refresh_outbox(edit)
    moments = [*_game_alarms(edit), *_delivery_alarms(edit)]
    edit.due = min((moment for moment in moments if moment is not None), default=None)


def _game_alarms(edit: GameEdit) -> Iterator[float | None]:
    game = edit.game
    if game.lobby:
        yield lobby_clock.next_alarm(edit, game.lobby)
    if game.phase != "running":
        return
    if computers.next_seat(game) is not None:
        yield 0
    if expiry := _expiry(edit):
        yield expiry[0]
    if game.pause:
        yield game.pause.since + votes.PAUSE_LIMIT
    yield from (game.warn_at, game.ends_by, game.vote.lapses_at if game.vote else None)
    for seat in game.seats:
        yield from (seat.back_at or None, seat.offer.lapses_at if seat.offer else None)
    if _alarms_ring(edit):
        for number, clock in game.clocks.items():
            yield clock.reminder(game.running_from(number)) or game.deadline(number)


def _delivery_alarms(edit: GameEdit) -> Iterator[float | None]:
    delivery = edit.delivery
    if delivery.parked:
        is_hopeless = delivery.parked.why == "deleted" or delivery.parked.since + PARK_LIMIT <= edit.now
        yield None if is_hopeless or not delivery.outbox else delivery.retry_at
    elif delivery.outbox or posting.needs_edit(edit):
        yield delivery.retry_at
    else:
        yield from (calls.time_of(edit, told) for told in delivery.calls)
        yield max(delivery.retry_at, delivery.tidy_at) if delivery.untidy else None
        for moment in (threads.rename_at(edit), threads.archive_at(edit)):
            yield None if moment is None else max(delivery.retry_at, moment)
