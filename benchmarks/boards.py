"""What a board costs, encoding included, beside Pillow's own PNG save and the Wordle board of discord-games.

The bot's shared sprites and glyphs are warmed on other games first, as they are in a bot that has been
running. Each timed board then comes from a game, and has names, that were never drawn before.
"""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from random import Random
from time import process_time
from typing import Any

from discord_games import wordle  # type: ignore[import-not-found, import-untyped, unused-ignore]
from PIL import Image

from benchmarks.views import full_table, public_views, report, unseen_names
from render.boards import PAINTERS, board_png

WARM_GAMES, TIMED_GAMES = 40, 60
_GUESSES = ("crane", "moist", "bulky", "fjord", "waltz", "horse")


def main() -> bool:
    """Returns whether every target was met."""
    return all([_measure(key) for key in PAINTERS])  # noqa: C419 (a miss must not hide the next game)


def _measure(key: str) -> bool:
    players = full_table(key)
    rng = Random(key)
    first = None
    for game in range(WARM_GAMES):
        views, names = public_views(key, players, f"warm {game}"), unseen_names(players, f"warm {game}")
        for view in rng.sample(views, min(len(views), 6)):
            seconds, _ = _timed(partial(board_png, key, view, names))
            first = first or seconds
    ours = saving = peer = pixels = largest = 0.0
    for game in range(TIMED_GAMES):
        view = rng.choice(public_views(key, players, f"timed {game}")[1:])
        seconds, png = _timed(partial(board_png, key, view, unseen_names(players, f"timed {game}")))
        picture = Image.open(BytesIO(png)).convert("RGB")
        ours += seconds
        saving += _timed(partial(picture.save, BytesIO(), "PNG"))[0]
        peer += _timed(_wordle_board(guesses=1 + game % len(_GUESSES)))[0]
        pixels += picture.width * picture.height
        largest = max(largest, len(png))
    per_megapixel = 1e9 * ours / pixels
    peer_per_megapixel = 1e9 * peer / (TIMED_GAMES * wordle.WIDTH * wordle.HEIGHT)
    print(f"{key} board, {players} players, {picture.width}×{picture.height}, mean of {TIMED_GAMES} games")
    print(f"  Paddock: {1e3 * ours / TIMED_GAMES:.1f} ms of CPU, {per_megapixel:.1f} ms a megapixel")
    print(f"  the first board after start-up: {1e3 * (first or 0):.0f} ms")
    print(f"  Pillow's default PNG save alone: {1e3 * saving / TIMED_GAMES:.1f} ms")
    print(
        f"  discord-games Wordle: {1e3 * peer / TIMED_GAMES:.1f} ms of CPU for its own picture,",
        f"{wordle.WIDTH}×{wordle.HEIGHT}, which is {peer_per_megapixel:.1f} ms a megapixel",
    )
    met = [
        report("CPU against the default save", ours / saving, 0.25, "×"),
        report("CPU a megapixel against Wordle", per_megapixel / peer_per_megapixel, 0.5, "×"),
        report("largest file", largest / 1e3, 120, " KB"),
    ]
    return all(met)


def _wordle_board(guesses: int) -> Callable[[], object]:
    game = wordle.Wordle("horse")
    for guess in _GUESSES[:guesses]:
        game.parse_guess(guess)
    return partial(wordle.Wordle.render_image.__wrapped__, game)  # Without its hop to a thread.


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = process_time()
    result = work()
    return process_time() - start, result


if __name__ == "__main__":
    raise SystemExit(not main())
