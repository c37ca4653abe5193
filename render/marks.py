"""The trophy, and each seat's mark: a number, a shape and a colour, any one of which tells seats apart."""

from functools import lru_cache

from render.sprites import Outline, Pen, Sprite, star
from render.text import BLACK, Font
from render.theme import BRONZE, GOLD, SEAT_INKS, SEATS, WHITE

_MIDDLE = (50, 50)
# In a square of 100, leaving room for the border.
SHAPES: tuple[Outline, ...] = (
    star(_MIDDLE, [36], 48),
    "M19 19 L81 19 81 81 19 81",
    star(_MIDDLE, [39], 4),
    star(_MIDDLE, [38], 6),
    "M19 15 L81 15 81 48 Q81 74 50 88 Q19 74 19 48",
    star(_MIDDLE, [39, 29], 8),
)


@lru_cache(maxsize=96)
def seat_mark(seat: int, size: int) -> Sprite:
    """Its palette needs the theme's SEAT_COLOURS."""
    pen = Pen(100, 100, size / 100)
    pen.shape(SHAPES[seat], WHITE, grow=10)
    pen.shape(SHAPES[seat], SEATS[seat], grow=4.5)
    pen.text(50, 50, str(seat + 1), Font(56, BLACK), SEAT_INKS[seat])
    return pen.sprite()


@lru_cache(maxsize=8)
def trophy(size: int) -> Sprite:
    pen = Pen(100, 100, size / 100)
    pen.line("M26 18 L10 18 Q8 46 34 50", BRONZE, 7)
    pen.line("M74 18 L90 18 Q92 46 66 50", BRONZE, 7)
    pen.rect((44, 58, 56, 84), BRONZE)
    pen.shape("M24 6 L76 6 Q80 60 50 66 Q20 60 24 6", GOLD, grow=2)
    pen.rect((28, 82, 72, 96), GOLD, 4)
    pen.shape(star((50, 32), [15, 6.5], 5), WHITE)
    return pen.sprite()
