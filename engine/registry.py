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


def find_rules(key: str, version: int) -> AnyGame | None:
    versions = (GAMES[key], *GAMES[key].earlier) if key in GAMES else ()
    return next((game for game in versions if game.rules_version == version), None)


def rules(key: str, version: int) -> AnyGame:
    if game := find_rules(key, version):
        return game
    if key not in GAMES:
        raise Refused(f"This Paddock has no game called {key!a}.")
    raise Refused(f"This Paddock does not have version {version} of {GAMES[key].title}'s rules. Upgrade it.")


register(DERBY)
register(RALLY)
