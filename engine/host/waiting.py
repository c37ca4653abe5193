"""Which of a player's games need them, and in what order."""

from collections.abc import Iterable
from math import inf

from engine.host.hosted import HostedGame


def awaits(game: HostedGame, user: int) -> bool:
    return game.phase == "running" and not game.pause and game.find_seat(user) in game.clocks


def can_come_back(game: HostedGame, user: int) -> bool:
    """Whether a stand-in plays a seat that they could take back."""
    number = game.find_seat(user)
    is_open = game.phase == "running" and game.playing_out_from is None
    return is_open and number in game.contenders and game.seats[number].presence in ("absent", "away")


def by_urgency(games: Iterable[HostedGame], user: int) -> list[HostedGame]:
    """Those that await them, by deadline. Then seats to take back, other games, and lobbies."""

    def urgency(game: HostedGame) -> tuple[int, float, int]:
        if awaits(game, user):
            return 0, game.deadline(game.seat_of(user)) or inf, game.id
        return 1 if can_come_back(game, user) else 3 if game.lobby else 2, 0, game.id

    return sorted(games, key=urgency)
