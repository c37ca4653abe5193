"""What a ping is about, said to the one who gets it."""

from collections.abc import Sequence

from cogs.ui import words
from engine.core.contract import fill
from engine.host.delivery import Call, Topic
from engine.host.hosted import HostedGame, Motion
from engine.host.people import NO_SERVER

MOTIONS: dict[Motion, str] = {
    "pause": "pause the game",
    "resume": "resume the game",
    "end": "end the game now",
}

_MARKS: dict[Topic, str] = {"turn": "🔔", "reminder": "⏳", "vote": "🗳️", "vote_failed": "🗳️", "ended": "🏁"}


def due(game: HostedGame, number: int) -> str:
    deadline = game.deadline(number)
    return "" if deadline is None else f" (due {words.when(deadline)})"


def about(game: HostedGame, user: int, topic: Topic) -> str:
    """For a topic that still matters."""
    match topic:
        case "turn":
            return f"Your turn{due(game, game.seat_of(user))}."
        case "reminder":
            return f"Time is running out{due(game, game.seat_of(user))}."
        case "absent":
            return "A stand-in plays for you until you take your seat back."
        case "benched":
            assert game.standing
            number = game.seat_of(user)
            is_free = number in game.standing.out and game.place.guild != NO_SERVER
            another = " `/find` seats you at another game." if is_free else ""
            return fill(game.standing.benched[number], words.names(game)) + another
        case "offer":
            return "You have been offered a seat."
        case "replaced":
            return "An admin has taken you out of your seat."
        case "vote":
            assert game.vote
            return f"The vote to {MOTIONS[game.vote.motion]} needs your answer."
        case "vote_failed":
            return "The vote that you backed did not pass."
        case "time_limit":
            return f"Stand-ins finish this game {words.when(game.ends_by or 0)}."
        case "invited":
            assert game.lobby
            lapses = next(one.lapses_at for one in game.lobby.invitations if one.person.id == user)
            return f"You are invited to this table. Your seat is kept until {words.when(lapses, 'f')}."
        case "alone":
            return "Nobody has joined you yet. You can wait on, or **Play computers**, which is unrated."
        case "closing":
            assert game.lobby
            return f"This lobby closes {words.when(game.lobby.closes_at)} unless the game starts."
        case "started":
            return "Your game has started. You will be pinged when it is your turn."
        case "ended":
            return "The game is over."


def lines(game: HostedGame, told: Sequence[Call]) -> str:
    """People who are told the same share a line."""
    readers: dict[tuple[str, str], list[str]] = {}
    for call in told:
        said = _MARKS.get(call.topic, "🔔"), about(game, call.person.id, call.topic)
        readers.setdefault(said, []).append(f"<@{call.person.id}>")
    return "\n".join(f"{mark} {' '.join(mentions)} {text}" for (mark, text), mentions in readers.items())
