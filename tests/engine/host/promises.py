"""What must hold of any hosted game, whatever its players do. It shares no logic with the host."""

from datetime import datetime
from itertools import permutations
from zoneinfo import ZoneInfo

from engine.host import computers


def is_quiet(hours, moment):
    local = datetime.fromtimestamp(moment, ZoneInfo(hours.zone))
    minute, start, end = local.hour * 60 + local.minute, hours.quiet_from, hours.quiet_until
    return start <= minute < end if start <= end else not end <= minute < start


def check_post(edit, post, told):
    """At the moment that it is sent: it is true, and it wakes nobody."""
    game = edit.game
    is_running = game.phase == "running"
    seat = game.seats[post.seat] if game.seats else None
    truths = {
        "lobby": lambda: game.lobby,
        "calls": lambda: told,
        "late": lambda: is_running,
        "absent": lambda: is_running and seat.presence == "absent",
        "back": lambda: is_running and seat.presence == "here",
        "away": lambda: is_running and seat.back_at > edit.now,
        "offer": lambda: is_running and seat.offer.lapses_at > edit.now,
        "vote": lambda: game.vote.number == post.vote and set(game.vote.ayes) <= set(game.contenders),
        "paused": lambda: game.pause,
        "resumed": lambda: is_running and not game.pause,
        "asleep": lambda: is_running and not game.clocks,
        "took_seat": lambda: seat.person,
    }
    assert truths.get(post.kind, lambda: True)(), post
    for call in told:
        _check_call(edit, call)


def _check_call(edit, call):
    game, number = edit.game, edit.game.find_seat(call.person.id)
    seat = None if number is None else game.seats[number]
    is_at_a_live_table = game.terms.is_live and seat and seat.presence == "here"
    assert is_at_a_live_table or not is_quiet(call.person.preferences.hours, edit.now), call
    truths = {
        "turn": lambda: edit.match.owed(number) and seat.presence == "here" and not game.pause,
        "reminder": lambda: edit.match.owed(number) and seat.presence == "here" and not game.pause,
        "absent": lambda: seat.presence == "absent",
        "vote": lambda: (
            number in set(game.contenders) - set(game.vote.ayes)
            and (game.vote.motion == "end" or seat.presence == "here")
        ),
        "replaced": lambda: seat is None,
        "ended": lambda: game.result,
    }
    assert truths.get(call.topic, lambda: not game.result)(), call


def check_game(edit, due):
    """Once the host has done all that it can."""
    game = edit.game
    assert due is None or due > edit.now, "The scheduler spins."
    assert computers.next_seat(game) is None
    if game.phase == "running":
        assert game.pause or game.asleep_since is not None or game.clocks
        assert due is not None or (game.terms.pace == "none" and game.clocks)
        assert game.awaited_seats == edit.match.awaited()
        assert set(game.clocks) <= set(game.awaited_seats)
    for one, other in permutations(game.seats, 2):
        assert not _holders(one) & _holders(other), "Somebody has held two seats."
    for seat in game.seats:
        assert -1 < seat.record.waited_seconds < 14 * 86400 + 61
    if game.result and game.turns:
        _check_result(game, edit.match.standing())


def _holders(seat):
    return {holder.user for holder in (*seat.former, seat.holder)} - {None}


def _check_result(game, standing):
    result, seats = game.result, game.seats
    movers = [n for n, seat in enumerate(seats) if seat.starter.is_person and seat.starter.has_moved]
    losers = [n for n in movers if seats[n].resigned or n in standing.out]
    must_count = any(
        game.teams[one] != game.teams[other] and (result.ending != "agreed" or one in losers)
        for one, other in permutations(movers, 2)
    )
    if must_count and game.why_unrated is None and result.ending != "admin":
        assert result.why_unrated is None, "A result was dodged."
    if not result.placings:
        return
    for seat, placing in zip(seats, result.placings, strict=True):
        assert not placing.is_counted or any(held.has_moved for held in (*seat.former, seat.holder))
        if result.ending != "agreed" and seat.record.missed_turns > seat.record.own_turns:
            assert placing.forfeit
    for (seat, own), (rival, theirs) in permutations(zip(seats, result.placings, strict=True), 2):
        if seat.resigned and (not rival.resigned or rival.resigned > seat.resigned):
            assert own.place > theirs.place
        if own.forfeit and not theirs.forfeit:
            assert own.place > theirs.place
