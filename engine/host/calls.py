"""Who is told of what, by ping or DM, and when. Nobody is told in their quiet hours."""

from collections.abc import Iterable

from engine.host.delivery import Call, Topic
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import NO_SERVER, Person

_TO_PLAY = ("turn", "reminder")


def call(edit: GameEdit, person: Person, topic: Topic) -> None:
    if not any((queued.person.id, queued.topic) == (person.id, topic) for queued in edit.delivery.calls):
        edit.delivery.calls.append(Call(person, topic))


def call_seats(edit: GameEdit, numbers: Iterable[int], topic: Topic) -> None:
    for number in numbers:
        seat = edit.game.seats[number]
        if seat.person and seat.presence != "gone":
            call(edit, seat.person, topic)


def dismiss(edit: GameEdit, user: int, *topics: Topic) -> None:
    edit.delivery.calls = [c for c in edit.delivery.calls if c.person.id != user or c.topic not in topics]


def still_matters(game: HostedGame, user: int, topic: Topic) -> bool:
    number = game.find_seat(user)
    if game.result:
        return topic == "ended"
    if topic == "offer":
        return any(seat.offer and seat.offer.user == user for seat in game.seats)
    if topic == "invited":
        return game.lobby is not None and any(one.person.id == user for one in game.lobby.invitations)
    if number is None:
        return topic == "replaced"
    seat = game.seats[number]
    match topic:
        case "turn" | "reminder":
            return seat.clock is not None and not seat.is_late
        case "absent":
            return seat.presence == "absent"
        case "benched":
            return game.standing is not None and number in game.standing.benched
        case "alone":
            return game.lobby is not None and len(game.users) == 1
        case "closing":
            return game.lobby is not None and game.lobby.was_called
        case "started":
            return seat.clock is None and not seat.answered
        case "vote":
            return game.vote is not None and number in game.contenders and number not in game.vote.ayes
    return topic != "replaced"


def drop_stale(edit: GameEdit) -> None:
    edit.delivery.calls = [
        told for told in edit.delivery.calls if still_matters(edit.game, told.person.id, told.topic)
    ]


def time_of(edit: GameEdit, told: Call) -> float | None:
    """When to make the call. None while it waits for something other than time."""
    game, earliest = edit.game, edit.now
    number = game.find_seat(told.person.id)
    if told.topic == "vote" and game.vote and number not in game.voters(game.vote.motion):
        return None
    if told.topic == "invited":  # They have not agreed to a pace that ignores quiet hours.
        chosen = told.person.preferences
        return chosen.hours.after(max(earliest, chosen.holiday.until if chosen.holiday else 0), 0)
    if told.topic in _TO_PLAY:
        if number is None or number not in game.clocks or game.pause:
            return None
        earliest = max(earliest, game.seats[number].back_at)
    # A game at one sitting takes those at its table to be awake, but not those who have left it.
    is_at_table = number is not None and game.seats[number].presence == "here"
    hours = game.terms.hours_of(told.person) if is_at_table else told.person.preferences.hours
    return hours.after(earliest, 0)


def due(edit: GameEdit) -> list[Call]:
    return [told for told in edit.delivery.calls if time_of(edit, told) == edit.now]


def put_off_until(edit: GameEdit, number: int) -> float | None:
    """When an awaited player will be called, if that is still to come."""
    user = edit.game.seats[number].user
    waiting = (time_of(edit, c) for c in edit.delivery.calls if (c.person.id, c.topic) == (user, "turn"))
    return next((moment for moment in waiting if moment and moment > edit.now), None)


def made(edit: GameEdit, told: Iterable[Call]) -> None:
    """They have been pinged. Those who asked for it get a DM too."""
    for one in told:
        dismiss(edit, one.person.id, one.topic)
        if one.person.preferences.dms and edit.game.place.guild != NO_SERVER:
            edit.dms.append(one)
