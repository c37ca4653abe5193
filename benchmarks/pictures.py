"""Draws the pictures in docs/images again, from real games: python -m benchmarks.pictures"""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from benchmarks.views import public_views
from engine.games.derby.view import View
from render.animation import EXTENSION, motion
from render.boards import board_png

IMAGES = Path(__file__).parent.parent / "docs" / "images"
STABLES = ("Clover Hill", "Nightjar", "Silver Birch", "Foxglove")


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    for name, picture in _derby():
        (IMAGES / name).write_bytes(picture)
        print(f"{name}: {len(picture) // 1000} KB")


def _derby() -> Iterator[tuple[str, bytes]]:
    games = (public_views("derby", 4, str(seed), {"budget": "300"}, "random") for seed in count())
    view = next(view for views in games for view in views if _shows_everything(view))
    yield "derby-board.png", board_png("derby", view, STABLES)
    yield f"derby-race.{EXTENSION}", motion("derby", view, STABLES)
    games = (public_views("derby", 3, str(seed), {"reins": "live"}, "random") for seed in count())
    view = next(view for views in games for view in views if _in_mid_race(view))
    yield "derby-live.png", board_png("derby", view, STABLES[:3])


def _in_mid_race(view: View) -> bool:
    runners = view.race.runners if view.race and view.phase == "racing" else []
    return len(runners) == 3 and all(0.5 < runner.covered / view.distance < 0.9 for runner in runners)


def _shows_everything(view: View) -> bool:
    """A full field of trained horses in a close race, in which the lead changed and a horse tired."""
    race = view.race
    if race is None or any(stable.out or stable.speed < 30 for stable in view.stables):
        return False
    _, second, _, last = sorted((runner.margin or 0) / race.distance for runner in race.runners)
    tired = any(runner.tired_at and runner.tired_at < 0.7 * race.distance for runner in race.runners)
    return tired and race.lead_changes > 0 and second < 0.1 and last < 0.5


if __name__ == "__main__":
    main()
