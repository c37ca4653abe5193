"""Inter, one cached glyph at a time: laying out and rasterising whole strings costs more than a board may."""

from functools import lru_cache
from itertools import pairwise
from threading import Lock
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

MEDIUM, BOLD, BLACK = 500, 700, 850

_CAP_HEIGHT = 0.727  # Of the size.
_MEASURING_SIZE = 512
_freetype = Lock()  # A face must not be used by two threads at once.


class Font(NamedTuple):
    size: int
    weight: int = BOLD
    italic: bool = False

    @property
    def cap_height(self) -> int:
        return round(self.size * _CAP_HEIGHT)


class Glyph(NamedTuple):
    coverage: Image.Image
    left: int
    top: int  # From the baseline.


@lru_cache(maxsize=64)
def _face(font: Font) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(fontpkg.path("Inter", style="italic" if font.italic else "normal"), font.size)
    face.set_variation_by_axes([14, font.weight])  # Optical size: boards are mostly seen scaled down.
    return face


@lru_cache(maxsize=4096)
def glyph(char: str, font: Font) -> Glyph:
    with _freetype:
        face = _face(font)
        left, top, right, bottom = map(int, face.getbbox(char, anchor="ls"))
        coverage = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(coverage).text((-left, -top), char, 255, face, anchor="ls")
    return Glyph(coverage, left, top)


@lru_cache(maxsize=16384)
def _advance(char: str, following: str, weight: int, italic: bool) -> float:
    """From one character to the next, kerned, at size 1."""
    with _freetype:
        face = _face(Font(_MEASURING_SIZE, weight, italic))
        return (face.getlength(char + following) - face.getlength(following)) / _MEASURING_SIZE


def advances(text: str, font: Font) -> list[float]:
    size, weight, italic = font
    return [size * _advance(char, following, weight, italic) for char, following in pairwise([*text, ""])]


def width_of(text: str, font: Font) -> float:
    return sum(advances(text, font))


def fit(text: str, font: Font, width: float) -> tuple[str, Font]:
    """Shrinks the type by up to a quarter, then cuts the text short, until it is no wider than `width`."""
    needed = width_of(text, font)
    if needed <= width:
        return text, font
    for share in (0.88, 0.76):
        smaller = font._replace(size=int(font.size * share))
        if needed * share <= width:
            return text, smaller
    room = width - width_of("…", smaller)
    kept = 0
    for step in advances(text, smaller):
        room -= step
        kept += room >= 0
    return text[:kept].rstrip() + "…", smaller


def wrap(text: str, font: Font, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", font) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"
