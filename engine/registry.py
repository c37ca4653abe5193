"""The games that Paddock hosts."""

from engine.contract import AnyGame

GAMES: dict[str, AnyGame] = {game.key: game for game in ()}
