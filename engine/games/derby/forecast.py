"""Named race plans, and how long a horse takes under given orders."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, repeat
from random import Random
from typing import NamedTuple

from engine.games.derby.gaits import FACES, ordered_gait, reserve_after, stride
from engine.games.derby.view import FULL_RESERVE, SIXTEENTHS, TIRED_BELOW, Orders

NAMED_PLANS = {
    "steady": Orders(("run", "run", "run", "run")),
    "flat out": Orders(("sprint", "sprint", "sprint", "sprint")),
    "breather": Orders(("sprint", "jog", "jog", "sprint")),
    "late charge": Orders(("run", "jog", "sprint", "sprint")),
}

_AVERAGE_FACE = 3
_FEWEST_PAIRS = 3  # Of samples. A race too long for these is long enough for luck to even out.


class Horse(NamedTuple):
    """A horse with a race, or the rest of one, ahead of it."""

    speed: int
    stamina: int
    distance: int
    at: int = 0
    reserve: int = FULL_RESERVE


def _sample_spins() -> list[list[int]]:
    """Fixed runs of spins, each followed by its mirror image, so that good and bad luck cancel."""
    rng = Random(0)
    runs = [[1 + int(rng.random() * FACES) for _ in range(60)] for _ in range(20)]
    return [spins for run in runs for spins in (run, [FACES + 1 - face for face in run])]


_SAMPLES = _sample_spins()


@lru_cache(maxsize=1 << 15)
def expected_time(horse: Horse, orders: Orders, effort: int = 400) -> float:
    """An estimate of the turns still needed to reach the line, from about `effort` sampled turns."""
    rough = _ride(horse, orders, repeat(_AVERAGE_FACE))
    pairs = int(effort / 2 / rough)
    if pairs < _FEWEST_PAIRS:
        return rough
    samples = _SAMPLES[: 2 * pairs]
    return sum(_ride(horse, orders, cycle(spins)) for spins in samples) / len(samples)


def quickest_plan(horse: Horse) -> Orders:
    return min(NAMED_PLANS.values(), key=lambda orders: expected_time(horse, orders))


def _ride(horse: Horse, orders: Orders, spins: Iterator[int]) -> float:
    speed, stamina, distance, at, reserve = horse
    line, turns = distance * SIXTEENTHS, 0
    while reserve >= TIRED_BELOW:
        gait = ordered_gait(orders, speed, stamina, reserve, at, line)
        move = stride(speed, gait, next(spins))
        if at + move >= line:
            return turns + (line - at) / move
        at, reserve, turns = at + move, reserve_after(reserve, gait, stamina), turns + 1
    return turns + (line - at) / stride(speed, "tired", _AVERAGE_FACE)
