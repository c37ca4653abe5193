"""The games that Paddock hosts."""

from engine.core.contract import MOST_SEATS, AnyGame
from engine.core.errors import Refused
from engine.core.options import settle
from engine.games.derby import DERBY
from engine.games.rally.game import RALLY

GAMES: dict[str, AnyGame] = {}  # The newest rules of each.


def register(game: AnyGame) -> None:
    choices = [{}, *(preset.options for preset in game.presets)]
    choices += [{option.key: value} for option in game.options for value in option.values]
    most = max(game.seats(settle(game.options, chosen))[-1] for chosen in choices)
    if most > MOST_SEATS:
        raise ValueError(f"{game.title} seats {most}, and Paddock's tables seat {MOST_SEATS} at most.")
    GAMES[game.key] = game


def rules(key: str, version: int) -> AnyGame:
    if key not in GAMES:
        raise Refused(f"This Paddock has no game called {key!a}.")
    newest = GAMES[key]
    for game in (newest, *newest.earlier):
        if game.rules_version == version:
            return game
    raise Refused(f"This Paddock does not have version {version} of {newest.title}'s rules. Upgrade it.")


register(DERBY)
register(RALLY)
