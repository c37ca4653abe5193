"""A cyborg at full tilt, for the middle of the arena."""

from functools import lru_cache

from render.palette import Colour
from render.rally import colours as c
from render.sprites import Pen, Point, Sprite
from render.theme import WHITE

HAND = (128, -18)  # Where a carried ball goes, from the middle.


@lru_cache(maxsize=16)
def skater(armour: Colour, scale: float) -> Sprite:
    pen = Pen(300, 210, scale)
    for left, y, length in ((8, 40, 50), (30, 76, 62), (4, 100, 66), (62, 186, 56)):
        pen.line([(left, y), (left + length, y)], c.LINE, 5)
    pen.oval((120, 197, 226, 208), c.VOID)

    _limb(pen, (180, 58), (144, 40), 17, c.STEEL)
    _limb(pen, (140, 40), (108, 48), 19, armour)
    _plate(pen, "M104 40 L90 44 88 56 102 58", c.STEEL)
    _joint(pen, (143, 40), 8)

    _limb(pen, (132, 104), (98, 136), 27, c.STEEL)
    _limb(pen, (94, 138), (56, 150), 21, armour)
    _plate(pen, "M58 137 L40 141 40 178 50 180 62 160", c.CHROME)
    for y in (143, 160, 177):
        _wheel(pen, (31, y))
    _joint(pen, (97, 136), 11)

    _limb(pen, (134, 102), (166, 80), 24, c.SLATE)
    for rib in ("M135 87 L149 105", "M143 82 L157 100"):
        pen.line(rib, c.STEEL, 4)
    _plate(pen, "M146 72 Q160 48 190 46 L208 66 Q200 92 166 98", armour)
    pen.line("M154 72 Q162 59 174 56", WHITE, 4)

    _limb(pen, (134, 106), (182, 128), 28, c.CHROME)
    pen.line([(148, 112), (168, 121)], c.STEEL, 5)
    _limb(pen, (182, 132), (162, 170), 22, armour)
    _plate(pen, "M149 166 L172 166 190 176 192 184 147 184", c.CHROME)
    for x in (152, 170, 188):
        _wheel(pen, (x, 193))
    _joint(pen, (184, 128), 13)
    _plate(pen, "M116 100 L132 88 146 102 134 120 120 116", armour)

    _plate(pen, "M196 22 L174 10 204 8 222 12", c.NEON)
    _plate(pen, "M192 36 C192 6 238 4 240 34 L238 52 222 60 202 54", armour)
    _plate(pen, "M212 46 L238 46 234 58 220 61", c.CHROME)
    _plate(pen, "M213 29 L243 28 242 41 218 42", c.VOID)
    pen.line([(222, 35), (239, 35)], c.SPEED_INK, 5)
    _joint(pen, (204, 39), 7)

    _limb(pen, (190, 72), (212, 102), 17, c.CHROME)
    _limb(pen, (216, 106), (246, 116), 20, armour)
    _plate(pen, "M252 111 L274 118 290 112 280 129 250 126", c.CHROME)
    _joint(pen, (213, 104), 8)
    _plate(pen, "M172 62 L160 44 180 54", WHITE)
    _plate(pen, "M170 72 C168 48 204 48 205 74 L186 82", c.CHROME)
    return pen.sprite()


def _limb(pen: Pen, start: Point, end: Point, width: float, colour: Colour) -> None:
    pen.line([start, end], c.VOID, width + 6)
    pen.line([start, end], colour, width)


def _plate(pen: Pen, outline: str, colour: Colour) -> None:
    pen.shape(outline, c.VOID, grow=4)
    pen.shape(outline, colour, grow=1)


def _joint(pen: Pen, centre: Point, radius: float) -> None:
    pen.disc(*centre, radius + 3, c.VOID)
    pen.disc(*centre, radius, c.CHROME)
    pen.disc(*centre, radius * 0.45, c.SLATE)


def _wheel(pen: Pen, centre: Point) -> None:
    pen.disc(*centre, 10, c.VOID)
    pen.disc(*centre, 8, c.NEON)
    pen.disc(*centre, 3, WHITE)
