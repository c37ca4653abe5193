"""The games that Paddock hosts."""

from engine.contract import AnyGame
from engine.games.derby import DERBY
from engine.games.rally.game import RALLY

GAMES: dict[str, AnyGame] = {game.key: game for game in (DERBY, RALLY)}
