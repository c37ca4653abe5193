"""The games that Paddock hosts."""

from engine.contract import AnyGame
from engine.games.derby import DERBY

GAMES: dict[str, AnyGame] = {game.key: game for game in (DERBY,)}
