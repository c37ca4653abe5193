"""A horse and its jockey, facing right, in a box of 204 by 144 units. The legs are posed by their joints."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from render.derby.colours import COATS, SHADOW, SKIN, WATER, Coat
from render.palette import Colour
from render.sprites import Outline, Pen, Point, Sprite, between, polar, star, trace
from render.text import BLACK, Font
from render.theme import INK, SEAT_INKS, SEATS, WHITE

WIDTH, HEIGHT = 204, 144
NOSE = 198

Leg = tuple[int, ...]  # Each bone's angle from straight down, in degrees. Positive is forwards.


class Pose(NamedTuple):
    fore: tuple[Leg, Leg]  # Far, near.
    hind: tuple[Leg, Leg]
    neck: int  # Degrees lowered.
    tail: int  # Degrees raised.
    lift: int = 0  # Of the whole horse.
    crouched: bool = False
    sweating: bool = False


# One leg's way through a stride.
_FORE = ((66, 74, 62), (30, 30, 42), (-8, -8, 15), (-42, -48, -70), (-5, -95, -140), (70, -20, -70))
_HIND = (
    (-22, -68, -62, -90),
    (15, -70, -5, -60),
    (55, -20, 62, 20),
    (50, 5, 42, 55),
    (25, -30, 5, 30),
    (-5, -52, -30, -30),
)
_BOB = ((0, 4, 2), (4, -4, 0), (6, -10, 0), (2, -6, 2), (-4, 2, 1), (-4, 8, 1))  # Neck, tail and lift.
GALLOP = tuple(
    Pose((_FORE[at - 1], _FORE[at]), (_HIND[at - 1], _HIND[at]), *_BOB[at], crouched=True) for at in range(6)
)
_STEP_FORE = ((18, 14, 25), (-14, -22, -20))
_STEP_HIND = ((12, -38, -14, 0), (34, -14, 16, 30))
PLOD = (
    Pose(_STEP_FORE, _STEP_HIND, 30, -62, sweating=True),
    Pose(((2, 2, 18), (20, -26, -50)), ((34, -38, 8, -20), (22, -26, 2, 22)), 33, -66, sweating=True),
    Pose(_STEP_FORE[::-1], _STEP_HIND[::-1], 30, -62, sweating=True),
    Pose(((20, -26, -50), (2, 2, 18)), ((22, -26, 2, 22), (34, -38, 8, -20)), 33, -66, sweating=True),
)
STAND = Pose(((-7, -7, 12), (4, 2, 20)), ((30, -18, 6, 24), (16, -32, -4, 16)), -16, -56)

# Each bone's length, and its radius at either end.
_FORE_BONES = ((26, 8, 3.5), (19, 3.1, 2.7), (6, 3, 2.7))
_HIND_BONES = ((19, 15, 10), (23, 9.5, 3.6), (20, 3.4, 2.7), (6, 3, 2.7))
_SHOULDER, _HIP, _NECK_ROOT, _DOCK = (124, 83), (59, 74), (122, 72), (48, 64)

_BODY = (
    "M112 56 C100 63 88 64 76 60 C62 55 46 57 43 71 C42 84 54 90 68 88 C78 88 86 96 102 97 "
    "C114 98 126 98 133 91 C141 83 140 70 132 62"
)
_BELLY = "M70 82 C84 88 100 93 122 92 L120 97 102 97 C86 96 80 89 68 88"
_NECK_AND_HEAD = (
    "M106 60 C124 47 142 35 162 35 C170 35 175 39 180 44 L195 58 C199 63 195 69 189 67 L176 61 "
    "C169 62 163 59 161 54 C151 60 146 73 136 87 L116 84"
)
_EAR = "M161 38 Q158 30 160 24 Q167 29 168 37"
_MANE = "M163 36 C146 38 132 46 116 56 L114 50 122 48 120 43 130 42 129 36 139 37 140 31 148 33 151 28 160 32"
_BLAZE = "M174 40 L180 44 194 57 191 59 177 46"
_TAIL = "M50 61 C38 50 26 58 4 52 Q9 59 18 62 Q11 65 3 64 Q12 71 23 69 Q19 73 13 76 C30 78 36 64 47 69"


class _Seat(NamedTuple):
    """Where a jockey's joints are."""

    foot: Point
    knee: Point
    hip: Point
    shoulder: Point
    head: Point
    elbow: Point
    hand: Point


_CROUCHED = _Seat((107, 70), (117, 52), (93, 39), (119, 29), (131, 21), (124, 43), (139, 41))
_UPRIGHT = _Seat((108, 76), (116, 59), (97, 52), (104, 28), (108, 14), (111, 43), (125, 45))


@lru_cache(maxsize=144)
def horse(seat: int, pose: Pose, scale: float) -> Sprite:
    pen = Pen(WIDTH, HEIGHT, scale)
    pen.oval((34, 132, 164, 143), SHADOW)
    coat = COATS[seat]

    def placed(outline: Outline, pivot: Point = (0, 0), degrees: float = 0) -> list[Point]:
        return [(x, y - pose.lift) for x, y in _turned(trace(outline), pivot, degrees)]

    def on_neck(outline: Outline) -> list[Point]:
        return placed(outline, _NECK_ROOT, pose.neck)

    shoulder, hip = placed([_SHOULDER, _HIP])
    _leg(pen, shoulder, _FORE_BONES, pose.fore[0], coat.shade, coat.shade)
    _leg(pen, hip, _HIND_BONES, pose.hind[0], coat.shade, coat.shade)
    pen.shape(placed(_TAIL, _DOCK, pose.tail), coat.hair)
    pen.shape(placed(_BODY), coat.body)
    pen.shape(placed(_BELLY), coat.shade)
    pen.shape(on_neck(_NECK_AND_HEAD), coat.body)
    _leg(pen, shoulder, _FORE_BONES, pose.fore[1], coat.body, _sock(coat))
    _leg(pen, hip, _HIND_BONES, pose.hind[1], coat.body, _sock(coat))
    pen.shape(on_neck(_MANE), coat.hair)
    pen.shape(on_neck(_EAR), coat.body)
    pen.shape(on_neck(_BLAZE), WHITE)
    pen.line(on_neck("M162 53 Q163 58 170 60"), coat.shade, 1.6)
    pen.line(on_neck("M164 38 L172 53 184 62 189 54"), SEATS[seat], 1.8)
    eye, nostril, bit = on_neck([(175, 46), (193, 62), (184, 62)])
    pen.disc(*eye, 1.9, INK)
    pen.disc(*nostril, 1.2, INK)

    pen.shape(placed("M76 62 Q90 66 106 62 L106 85 78 85"), WHITE, grow=2.6)
    pen.shape(placed("M76 62 Q90 66 106 62 L106 85 78 85"), SEATS[seat], grow=1)
    pen.text(89, 75 - pose.lift, str(seat + 1), Font(23, BLACK), SEAT_INKS[seat])
    rider = _Seat(*placed(_CROUCHED if pose.crouched else _UPRIGHT))
    pen.line([rider.hand, bit], INK, 1.2)
    _jockey(pen, seat, rider)
    if pose.sweating:
        for x, y in ((168, 30), (184, 40), (194, 56)):
            drop(pen, x, y, 4, WATER)
    return pen.sprite()


def drop(pen: Pen, x: float, y: float, radius: float, fill: Colour) -> None:
    pen.disc(x, y, radius, fill)
    pen.shape([polar((x, y), radius, -62), (x, y - 2.1 * radius), polar((x, y), radius, 62)], fill)


def _sock(coat: Coat) -> Colour:
    return coat.hair if coat in (COATS[0], COATS[2]) else WHITE


def _leg(
    pen: Pen, joint: Point, bones: Sequence[tuple[float, ...]], leg: Leg, fill: Colour, sock: Colour
) -> None:
    for at, ((length, upper, lower), angle) in enumerate(zip(bones, leg, strict=True)):
        end = polar(joint, length, 180 - angle)
        _limb(pen, joint, end, upper, lower, sock if at == len(bones) - 1 else fill)
        joint = end
    x, y = joint
    pen.shape(_turned([(x - 3, y), (x + 3, y), (x + 5, y + 5), (x - 3.4, y + 5)], joint, 15 - leg[-1]), INK)


def _limb(pen: Pen, start: Point, end: Point, upper: float, lower: float, fill: Colour) -> None:
    """Tapers from one radius to the other."""
    for step in range(25):
        x, y = between(start, end, step / 24)
        pen.disc(x, y, upper + (lower - upper) * step / 24, fill)


def _jockey(pen: Pen, seat: int, rider: _Seat) -> None:
    silk, trim = SEATS[seat], SEAT_INKS[seat]
    _limb(pen, rider.hip, rider.knee, 7.5, 4.6, WHITE)
    _limb(pen, rider.knee, rider.foot, 3.9, 2.8, INK)
    pen.line([rider.foot, (rider.foot[0] + 7, rider.foot[1] + 1)], INK, 4.4)
    _limb(pen, between(rider.hip, rider.shoulder, 0.25), rider.shoulder, 8, 8, silk)
    # The silks carry the shape of the seat's mark.
    chest = between(rider.hip, rider.shoulder, 0.45)
    badge = star(chest, [5], (24, 4, 4, 6)[seat])
    pen.shape(_turned(badge, chest, 45 if seat == 1 else 0), trim)
    _limb(pen, rider.shoulder, rider.elbow, 4.2, 3.4, trim)
    _limb(pen, rider.elbow, rider.hand, 3.4, 2.6, silk)
    pen.disc(*rider.hand, 2.9, SKIN)
    x, y = rider.head
    pen.disc(x, y + 1, 6.6, SKIN)
    pen.shape(f"M{x - 8} {y + 1} C{x - 9} {y - 12} {x + 8} {y - 12} {x + 7.5} {y - 1}", silk)
    pen.line([(x + 3, y - 1.4), (x + 12, y - 1)], trim, 2.2)
    pen.line([(x + 2.5, y + 2), (x + 5.5, y + 2)], INK, 2.2)


def _turned(points: Sequence[Point], pivot: Point, degrees: float) -> list[Point]:
    """Clockwise."""
    across, down = cos(radians(degrees)), sin(radians(degrees))
    offsets = [(x - pivot[0], y - pivot[1]) for x, y in points]
    return [(pivot[0] + x * across - y * down, pivot[1] + x * down + y * across) for x, y in offsets]
