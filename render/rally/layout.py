"""Where the track cards lie: clockwise round the infield, from the start at the top."""

from functools import lru_cache
from typing import NamedTuple

from engine.games.rally.track import Kind
from render.rally.road import SCALE, Road, road_of
from render.sprites import Point
from render.text import Font

WIDTH = 864  # At 1080, a full board is half as large again as its limit of 120 KB.
MARGIN = 10
NAME_FONT = Font(31)  # One for the roster and the infield, so that a name is set once.
_SIDE = 164  # The width of the cards at the sides.
_END = 144  # The height of the cards at the top and the bottom.
_INFIELD_HEIGHTS = {12: 432, 16: 432, 20: 496}  # By the number of sections.

Frame = tuple[int, int, int, int]  # Left, top, right, bottom.


class Slot(NamedTuple):
    box: Frame
    corner: bool
    turns: int  # Quarter turns clockwise from a card of the top row, or the one in the top right corner.

    @property
    def size(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return right - left, bottom - top

    @property
    def unturned(self) -> tuple[int, int]:
        width, height = self.size
        return (height, width) if self.turns % 2 else (width, height)

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def inner_edge(self) -> Point:
        """Just inside the infield."""
        width, height = self.unturned
        return self._place(-10, height + 10) if self.corner else self._place(width / 2, height + 4)

    def road(self, kind: Kind) -> Road:
        return road_of(kind, *self.unturned, self.corner)

    def on_road(self, kind: Kind, along: float) -> Point:
        x, y = self.road(kind).at(along)
        return self._place(x * SCALE, y * SCALE)

    def _place(self, x: float, y: float) -> Point:
        left, top, right, bottom = self.box
        turned = (left + x, top + y), (right - y, top + x), (right - x, bottom - y), (left + y, bottom - x)
        return turned[self.turns]


def infield_of(sections: int) -> Frame:
    return MARGIN + _SIDE, MARGIN + _END, WIDTH - MARGIN - _SIDE, MARGIN + _END + _INFIELD_HEIGHTS[sections]


def ring_bottom(sections: int) -> int:
    """Where the roster begins."""
    return infield_of(sections)[3] + _END + 8


@lru_cache(maxsize=len(_INFIELD_HEIGHTS))
def slots_of(sections: int) -> tuple[Slot, ...]:
    left, top, right, bottom = infield_of(sections)
    run = sections // 4 - 1  # Cards between two corners.
    xs = [MARGIN, *range(left, right + 1, (right - left) // run), right + _SIDE]
    ys = [MARGIN, *range(top, bottom + 1, (bottom - top) // run), bottom + _END]
    slots = []
    column = row = 0
    for turns, (across, down) in enumerate(((1, 0), (0, 1), (-1, 0), (0, -1))):
        for step in range(run + 1):
            column, row = column + across, row + down
            slots.append(Slot((xs[column], ys[row], xs[column + 1], ys[row + 1]), step == run, turns))
    return tuple(slots)
