"""What a ping is about, said to the one who gets it."""

from collections.abc import Sequence

from cogs.ui import words
from engine.core.contract import fill
from engine.host.delivery import Call, Topic
from engine.host.hosted import HostedGame, Motion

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
            return fill(game.standing.benched[game.seat_of(user)], words.names(game))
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
        case "ended":
            return "The game is over."


def lines(game: HostedGame, told: Sequence[Call]) -> str:
    """People who are told the same share a line."""
    readers: dict[tuple[str, str], list[str]] = {}
    for call in told:
        said = _MARKS.get(call.topic, "🔔"), about(game, call.person.id, call.topic)
        readers.setdefault(said, []).append(f"<@{call.person.id}>")
    return "\n".join(f"{mark} {' '.join(mentions)} {text}" for (mark, text), mentions in readers.items())
