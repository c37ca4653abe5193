"""The line that the road takes across one track card.

Every card is worked out as if it lay along the top of the ring or in its top right corner, and then turned.
"""

from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from math import atan2, cos, degrees, dist, pi, sin

from engine.games.rally.track import Kind
from render.sprites import Point, between, trace

SCALE = 0.8  # Pixels to each of the units that roads and scenery are drawn in.
_HALF_WIDTH = 29
_HAIRPIN_HALF_WIDTH = 17
_STEPS = 48


@dataclass(frozen=True)
class Road:
    """`along` runs from 0 to 1. `across` is -1 at the outer edge and 1 at the inner."""

    width: float  # Of the card.
    height: float
    length: float
    middle: tuple[Point, ...]  # Evenly spaced.
    sideways: tuple[Point, ...]  # From the middle to the inner edge.

    def at(self, along: float, across: float = 0) -> Point:
        step = min(int(along * _STEPS), _STEPS - 1)
        share = along * _STEPS - step
        x, y = between(self.middle[step], self.middle[step + 1], share)
        dx, dy = between(self.sideways[step], self.sideways[step + 1], share)
        return x + dx * across, y + dy * across

    def heading(self, along: float) -> float:
        """In degrees, clockwise from rightwards."""
        dx, dy = self.sideways[round(along * _STEPS)]
        return degrees(atan2(-dx, dy))

    def lane(self, across: float, start: float = 0, end: float = 1) -> list[Point]:
        steps = max(1, round((end - start) * _STEPS))
        return [self.at(start + (end - start) * step / steps, across) for step in range(steps + 1)]

    def band(self, outer: float, inner: float, start: float = 0, end: float = 1) -> list[Point]:
        return self.lane(outer, start, end) + self.lane(inner, start, end)[::-1]


@lru_cache(maxsize=128)
def road_of(kind: Kind, width: int, height: int, corner: bool) -> Road:
    """The card's size is in pixels."""
    size = width / SCALE, height / SCALE
    points = trace((_corner if corner else _straight)(kind, *size))
    marks = [0, *accumulate(dist(*pair) for pair in pairwise(points))]
    middle = []
    for step in range(_STEPS + 1):
        mark = marks[-1] * step / _STEPS
        at = min(bisect(marks, mark), len(points) - 1)
        middle.append(
            between(points[at - 1], points[at], (mark - marks[at - 1]) / (marks[at] - marks[at - 1]))
        )
    # The ends are square to the card's edges, and of full width, so that any two cards join.
    angles = [atan2(by - ay, bx - ax) for (ax, ay), (bx, by) in zip(middle, middle[2:], strict=False)]
    sideways = []
    for step, angle in enumerate([0, *angles, pi / 2 * corner]):
        half = float(_HALF_WIDTH)
        if kind in ("hairpin", "chicane"):
            narrowing = sin(min(1, min(step, _STEPS - step) / 9) * pi / 2) ** 2
            half -= narrowing * (_HALF_WIDTH - _HAIRPIN_HALF_WIDTH) * (1 if kind == "hairpin" else 0.7)
        sideways.append((-sin(angle) * half, cos(angle) * half))
    return Road(*size, marks[-1], tuple(middle), tuple(sideways))


def _straight(kind: Kind, w: float, h: float) -> str:
    x, y = w / 2, h / 2
    if kind == "hairpin":
        run = x - 62
        dip = y + max(0, min(36, (run - 18) / 2))
        return (
            f"M0 {y} C{run / 2} {y} {run / 2} {dip} {run} {dip} Q{x - 25} {dip} {x - 25} {dip - 32} "
            f"L{x - 25} 56 C{x - 25} 23 {x + 25} 23 {x + 25} 56 L{x + 25} {dip - 32} "
            f"Q{x + 25} {dip} {w - run} {dip} C{w - run / 2} {dip} {w - run / 2} {y} {w} {y}"
        )
    if kind == "chicane":
        up, down = y - w / 11, y + w / 11
        return (
            f"M0 {y} C{w * 0.14} {y} {w * 0.16} {down} {w * 0.29} {down} "
            f"C{w * 0.48} {down} {w * 0.52} {up} {w * 0.71} {up} C{w * 0.84} {up} {w * 0.86} {y} {w} {y}"
        )
    bow = y - {"bend": min(36, w * w / 1500), "banking": min(14, w * w / 3600)}.get(kind, 0)
    return f"M0 {y} C{w * 0.2} {y} {w * 0.25} {bow} {x} {bow} C{w * 0.75} {bow} {w * 0.8} {y} {w} {y}"


def _corner(kind: Kind, w: float, h: float) -> str:
    x, y = w / 2, h / 2
    if kind == "hairpin":
        return (
            f"M0 {y} Q{x - 48} {y} {x - 26} {y - 18} L{x + 4} {y - 46} "
            f"C{x + 34} {y - 72} {x + 72} {y - 34} {x + 46} {y - 4} L{x + 18} {y + 26} Q{x} {y + 48} {x} {h}"
        )
    if kind == "chicane":
        return (
            f"M0 {y} C{x - 78} {y} {x - 74} {y + 18} {x - 50} {y + 18} C{x - 22} {y + 18} {x - 22} {y - 12} "
            f"{x + 2} {y - 12} C{x + 34} {y - 12} {x + 36} {y + 20} {x + 18} {y + 44} Q{x} {y + 66} {x} {h}"
        )
    return f"M0 {y} L{x - 76} {y} C{x - 32} {y} {x} {y + 32} {x} {y + 76} L{x} {h}"
