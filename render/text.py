"""Inter, one cached glyph at a time: laying out and rasterising whole strings costs more than a board may."""

from functools import lru_cache
from itertools import accumulate, pairwise
from threading import Lock
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

MEDIUM, BOLD, BLACK = 500, 700, 850

_CAP_HEIGHT = 0.727  # Of the size.
_MEASURING_SIZE = 512
_LARGEST_KEPT = 100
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


@lru_cache(maxsize=8)  # Each face maps the whole font file.
def _face(font: Font) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(fontpkg.path("Inter", style="italic" if font.italic else "normal"), font.size)
    face.set_variation_by_axes([14, font.weight])  # Optical size: boards are mostly seen scaled down.
    return face


def glyph(char: str, font: Font) -> Glyph:
    """The oversampled glyphs of sprites are too large to be worth keeping."""
    return (_kept_glyph if font.size <= _LARGEST_KEPT else _glyph)(char, font)


def _glyph(char: str, font: Font) -> Glyph:
    with _freetype:
        face = _face(font)
        left, top, right, bottom = map(int, face.getbbox(char, anchor="ls"))
        coverage = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(coverage).text((-left, -top), char, 255, face, anchor="ls")
    return Glyph(coverage, left, top)


_kept_glyph = lru_cache(maxsize=4096)(_glyph)


@lru_cache(maxsize=4096)
def _length(text: str, weight: int, italic: bool) -> float:
    """At size 1."""
    with _freetype:
        return _face(Font(_MEASURING_SIZE, weight, italic)).getlength(text) / _MEASURING_SIZE


@lru_cache(maxsize=16384)
def _kerning(char: str, following: str) -> float:
    """Asking the font is slow, and the answer hardly differs between styles, so all share the bold's."""
    apart = _length(char, BOLD, False) + _length(following, BOLD, False)
    return _length.__wrapped__(char + following, BOLD, False) - apart


def _advances(text: str, font: Font) -> list[float]:
    size, weight, italic = font
    pairs = pairwise([*text, ""])
    return [size * (_length(char, weight, italic) + _kerning(char, following)) for char, following in pairs]


@lru_cache(maxsize=4096)
def width_of(text: str, font: Font) -> float:
    return sum(_advances(text, font))


def typeset(text: str, font: Font) -> Glyph:
    """A line of text, as if it were one glyph."""
    glyphs = [glyph(char, font) for char in text or " "]
    lefts = [
        round(x) + each.left for x, each in zip(accumulate([0, *_advances(text, font)]), glyphs, strict=False)
    ]
    left, top = min(lefts), min(each.top for each in glyphs)
    right = max(x + each.coverage.width for x, each in zip(lefts, glyphs, strict=True))
    bottom = max(each.top + each.coverage.height for each in glyphs)
    coverage = Image.new("L", (right - left, bottom - top))
    draw = ImageDraw.Draw(coverage)
    for x, each in zip(lefts, glyphs, strict=True):
        draw.bitmap((x - left, each.top - top), each.coverage, 255)
    return Glyph(coverage, left, top)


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
    for step in _advances(text, smaller):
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
