"""Real games to draw: computers play, and the public view is kept wherever the bot would post a board."""

from collections.abc import Mapping
from random import Random
from string import ascii_lowercase
from typing import Any

from engine.core.match import Match
from engine.core.options import settle
from engine.registry import GAMES


def public_views(
    key: str,
    players: int,
    seed: str,
    options: Mapping[str, str] | None = None,
    level: str = "normal",
    most: int = 400,
) -> list[Any]:
    match, _ = Match.begin(GAMES[key], players, dict(options or {}), seed)
    rng = Random(seed)
    views = []
    while True:
        if match.turn_ended:
            match.take_events()
            views.append(Match.load(match.dump()).view())  # A view may share lists with the live state.
        awaited = match.awaited()
        if not awaited or len(views) == most:
            return views
        prompt = match.prompts(awaited[0])[0]
        match.answer(awaited[0], match.advise(awaited[0], prompt, level, rng).answer, prompt.key)


def full_table(key: str) -> int:
    game = GAMES[key]
    return game.seats(settle(game.options, {}))[-1]


def unseen_names(players: int, seed: str) -> list[str]:
    rng = Random(seed)
    return ["".join(rng.choices(ascii_lowercase, k=rng.randint(4, 14))).title() for _ in range(players)]


def report(measure: str, figure: float, limit: float, unit: str) -> bool:
    """Prints a figure beside its target, and returns whether it is met."""
    met = figure <= limit
    print(f"  {measure}: {figure:.3g}{unit} (target: at most {limit:g}{unit}) {'met' if met else 'MISSED'}")
    return met
