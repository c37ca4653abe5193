"""Smooth shapes. A Pen draws large and scales down, which is slow: cache every function that uses one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, cos, radians, sin

from PIL import Image, ImageDraw

from render.palette import Colour
from render.text import Font, typeset, width_of

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # Left, top, right, bottom.
Outline = str | Sequence[Point]  # Points, or an SVG path of absolute M, L, Q and C commands in one stroke.

_OVERSAMPLE = 4
_CURVE_STEPS = 12


@dataclass(frozen=True, eq=False)
class Sprite:
    """An RGBA picture that is never changed. It is hashed by identity, so that it can be a cache key."""

    image: Image.Image


class Pen:
    """Draws in units of `scale` pixels. A fill of "#00000000" erases."""

    def __init__(self, width: float, height: float, scale: float = 1) -> None:
        self._scale = scale * _OVERSAMPLE
        size = (ceil(width * scale) * _OVERSAMPLE, ceil(height * scale) * _OVERSAMPLE)
        self._image = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    def shape(self, outline: Outline, fill: Colour, grow: float = 0) -> None:
        """`grow` widens it on every side and rounds its corners. Draw it grown first for a border."""
        points = trace(outline)
        self._draw.polygon(self._scaled(points), fill)
        if grow:
            self.line([*points, points[0]], fill, 2 * grow)

    def line(self, outline: Outline, fill: Colour, width: float) -> None:
        points = trace(outline)
        self._draw.line(self._scaled(points), fill, round(width * self._scale))
        for x, y in points:
            self.disc(x, y, width / 2, fill)

    def disc(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), fill)

    def oval(self, box: Box, fill: Colour) -> None:
        self._draw.ellipse(self._pixels(box), fill)

    def rect(self, box: Box, fill: Colour, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._pixels(box), round(radius * self._scale), fill)

    def text(self, x: float, y: float, text: str, font: Font, fill: Colour) -> None:
        """Centred on the point."""
        font = font._replace(size=round(font.size * self._scale))
        coverage, left, top = typeset(text, font)
        x, y = x * self._scale - width_of(text, font) / 2, y * self._scale + font.cap_height / 2
        self._draw.bitmap((round(x + left), round(y + top)), coverage, fill)

    def sprite(self) -> Sprite:
        return Sprite(self._image.reduce(_OVERSAMPLE))

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _pixels(self, box: Box) -> Box:
        left, top, right, bottom = (round(edge * self._scale) for edge in box)
        return left, top, max(left, right - 1), max(top, bottom - 1)


def trace(outline: Outline) -> list[Point]:
    if not isinstance(outline, str):
        return list(outline)
    points: list[Point] = []
    for command, arguments in re.findall(r"([MLQC])([^A-Z]*)", outline):
        numbers = [float(number) for number in re.findall(r"-?[\d.]+", arguments)]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command in "ML":
            points += given
        else:
            controls = [points[-1], *given]
            points += [_bezier(controls, step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS + 1)]
    return points


def _bezier(controls: Sequence[Point], share: float) -> Point:
    while len(controls) > 1:
        controls = [between(controls[at], controls[at + 1], share) for at in range(len(controls) - 1)]
    return controls[0]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    return centre[0] + radius * sin(radians(degrees)), centre[1] - radius * cos(radians(degrees))


def star(centre: Point, radii: Sequence[float], repeats: int) -> list[Point]:
    """Corners at each of the radii in turn, the first straight up. One radius makes a regular polygon."""
    corners = len(radii) * repeats
    return [polar(centre, radii[at % len(radii)], 360 * at / corners) for at in range(corners)]
