"""A game's terms, in words."""

from cogs.ui import words
from engine.host.hosted import HostedGame
from engine.host.terms import PACE, Unrated

WHY_UNRATED: dict[Unrated, str] = {
    "friendly": "It was a friendly game, so it is not rated.",
    "practice": "Practice is never rated.",
    "no_deadlines": "A game without deadlines is not rated.",
    "no_contest": "It is not rated: that takes two opponents who have each made a move.",
    "abandoned": "It is unrated, and its record is kept.",
    "seed_shown": "It is not rated, because its seed was shown before the game was restored.",
}


def summary(game: HostedGame) -> str:
    terms = game.terms
    people = sum(seat.starter.is_person for seat in game.seats)
    is_solo = people == 1 < len(game.seats)
    stakes = "unrated" if game.why_unrated or is_solo else "rated"
    return f"{terms.preset or 'Custom'} rules · {PACE.values[terms.pace]} · {stakes}"


def options(game: HostedGame) -> str:
    values = game.terms.values
    return " · ".join(f"{known.label}: {values[known.key]}" for known in game.terms.game.options)


def teams(game: HostedGame, turn: int | None = None) -> str:
    """Empty if there are none."""
    sides: dict[int, list[str]] = {}
    for team, name in zip(game.teams, words.names(game, turn), strict=True):
        sides.setdefault(team, []).append(name)
    if len(sides) == len(game.seats):
        return ""
    return "**Teams:** " + " against ".join(map(words.listed, sides.values()))
