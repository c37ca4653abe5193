"""Plays one game between computers. All that happens in it follows from the seed and its number."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from traceback import format_exc

from engine.core.contract import AnyGame, Review, Standing
from engine.core.match import Match
from engine.core.options import Options
from engine.registry import GAMES

_MOVES_IN_A_ROUND = 20_000  # More than any honest round needs.


@dataclass(frozen=True)
class Study:
    """What to play."""

    key: str
    seed: str
    players: Sequence[str]  # Levels and plans.
    options: Options  # Only those that were chosen.
    vary: bool
    max_rounds: int
    boards: Path | None


@dataclass(frozen=True)
class Played:
    entrants: list[int]  # By seat: which of `Study.players` sat there.
    standing: Standing
    review: Review | None  # None if the game was cut off.


@dataclass(frozen=True)
class Failure:
    number: int
    players: int
    options: Options
    traceback: str


def play_game(study: Study, number: int) -> Played | Failure:
    game, seed = GAMES[study.key], f"{study.seed}/{number}"
    rng = Random(seed)
    players, options = _draw(game, study.options, rng) if study.vary else (len(study.players), study.options)
    entrants = [(seat + number - 1) % len(study.players) for seat in range(players)]
    try:
        match, _ = Match.begin(game, players, options, rng.randbytes(16).hex())
        standing = _play_out(study, number, match, [study.players[entrant] for entrant in entrants], rng)
        return Played(entrants, standing, game.review(match.state) if standing.ending else None)
    except OSError:
        raise  # The disk's fault, not the game's.
    except Exception:
        return Failure(number, players, options, format_exc())


def _draw(game: AnyGame, chosen: Options, rng: Random) -> tuple[int, Options]:
    options = {option.key: rng.choice(list(option.values)) for option in game.options} | dict(chosen)
    return rng.choice(game.seats(options)), options


def _play_out(study: Study, number: int, match: Match, levels: Sequence[str], rng: Random) -> Standing:
    pictures, moves, this_round = count(1), 0, 0
    while True:
        if match.turn_ended:
            match.take_events()
            if study.boards:
                _save_board(match, levels, study.boards / f"game-{number:04}-{next(pictures):03}.png")
            standing = match.standing()
            if standing.round > study.max_rounds:
                return standing
            if standing.round != this_round:
                moves, this_round = 0, standing.round
        owed = next(((seat, prompt) for seat in range(len(levels)) if (prompt := match.owed(seat))), None)
        if owed is None:
            standing = match.standing()
            if standing.ending is None:
                raise RuntimeError("Dead end: the game is not over, but it waits for nobody.")
            return standing
        if (moves := moves + 1) > _MOVES_IN_A_ROUND:
            raise RuntimeError(f"Endless round: {_MOVES_IN_A_ROUND} moves did not finish it.")
        seat, prompt = owed
        match.answer(seat, match.advise(seat, prompt, levels[seat], rng).answer, prompt.key)


def _save_board(match: Match, levels: Sequence[str], path: Path) -> None:
    from render.boards import board_png  # Most runs draw nothing, and need not load Pillow in each worker.

    names = [f"{level.capitalize()} {seat}" for seat, level in enumerate(levels, 1)]
    path.write_bytes(board_png(match.key, match.view(), names))
