"""A picture being drawn, in palette indices.

Smooth edges are mixed with the colour found under the middle of what is drawn, and cached that way. Where
the ground under an edge varies a lot, use `blend`. A canvas belongs to one thread; the caches are shared.
"""

from functools import lru_cache
from typing import Literal

from PIL import Image

from render import png
from render.palette import Colour, Palette, index_at, ramp
from render.sprites import Box, Pen, Sprite
from render.text import Font, fit, typeset, width_of

Align = Literal["left", "centre", "right"]
Cutout = tuple[Image.Image, Image.Image]  # Indices, and which of them to paste.

_SHIFT = {"left": 0, "centre": 0.5, "right": 1}
_VISIBLE = bytes([0] * 20 + [255] * 236)  # Fainter pixels are left alone, in case the ground there differs.


class Canvas:
    def __init__(self, palette: Palette, image: Image.Image) -> None:
        self.palette = palette
        self.image = image

    @classmethod
    def blank(cls, palette: Palette, width: int, height: int, fill: Colour) -> "Canvas":
        image = Image.new("P", (width, height), palette.index(fill))
        image.putpalette(palette.data)
        image.load()
        return cls(palette, image)

    def copy(self) -> "Canvas":
        """Draw scenery once in a cached function, and start each board from a copy."""
        return Canvas(self.palette, self.image.copy())

    def paste(self, other: "Canvas", left: float, top: float) -> None:
        """Lays down another canvas of the same palette: the cheapest way to draw anything."""
        self.image.paste(other.image, (round(left), round(top)))

    def rect(self, box: Box, fill: Colour) -> None:
        left, top, right, bottom = map(round, box)
        self.image.paste(self.palette.index(fill), (left, top, right, bottom))

    def panel(self, box: Box, fill: Colour, radius: int) -> None:
        """A rectangle with round corners."""
        left, top, right, bottom = map(round, box)
        radius = min(radius, (right - left) // 2, (bottom - top) // 2)
        if radius > 0:
            xs, ys = (left, right - radius), (top, bottom - radius)
            for corner in range(4):
                ground = index_at(self.image, (left, right - 1)[corner % 2], (top, bottom - 1)[corner // 2])
                cutout = _cutout(self.palette, _corner(radius, fill, corner), ground)
                self._lay(cutout, xs[corner % 2], ys[corner // 2])
            self.rect((left + radius, top, right - radius, top + radius), fill)
            self.rect((left + radius, bottom - radius, right - radius, bottom), fill)
        self.rect((left, top + max(radius, 0), right, bottom - max(radius, 0)), fill)

    def bar(self, box: Box, share: float, fill: Colour, track: Colour) -> None:
        """A gauge with round ends, filled from the left."""
        left, top, right, bottom = box
        height = round(bottom - top)
        self.panel(box, track, height)
        if share > 0:
            self.panel((left, top, left + max(height, (right - left) * min(share, 1)), bottom), fill, height)

    def stamp(self, sprite: Sprite, x: float, y: float, on: Colour | None = None) -> None:
        """Draws a sprite centred on the point. It must come from a cached function."""
        ground = self.palette.index(on) if on else index_at(self.image, round(x), round(y))
        width, height = sprite.image.size
        self._lay(_cutout(self.palette, sprite, ground), round(x - width / 2), round(y - height / 2))

    def blend(self, sprite: Sprite, x: float, y: float) -> None:
        """Like `stamp`, but true to every pixel beneath. It is about ten times slower, and caches nothing."""
        width, height = sprite.image.size
        left, top = round(x - width / 2), round(y - height / 2)
        ground = self.image.crop((left, top, left + width, top + height)).convert("RGB")
        self._lay(_flatten(self.palette, sprite, ground), left, top)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        font: Font,
        ink: Colour,
        align: Align = "left",
        width: float | None = None,
        on: Colour | None = None,
    ) -> float:
        """Writes a line whose capitals are centred on `y`, fitted to `width`. Returns its width."""
        if width is not None:
            text, font = fit(text, font, width)
        length = width_of(text, font)
        x -= length * _SHIFT[align]
        ground = self.palette.index(on) if on else index_at(self.image, round(x + length / 2), round(y))
        cutout, left, top = _line(self.palette, text, font, ink, ground)
        self._lay(cutout, round(x) + left, round(y + font.cap_height / 2) + top)
        return length

    def png(self, limit: int | None = None) -> bytes:
        return png.encode(self.image, self.palette.data, limit)

    def _lay(self, cutout: Cutout, left: int, top: int) -> None:
        self.image.paste(cutout[0], (left, top), cutout[1])


def _mask(coverage: Image.Image) -> Image.Image:
    # Image.point would spend longer on checking its table than on a small picture.
    return Image.frombytes("1", coverage.size, coverage.tobytes().translate(_VISIBLE), "raw", "1;8")


def _flatten(palette: Palette, sprite: Sprite, ground: Image.Image) -> Cutout:
    ground.paste(sprite.image, mask=sprite.image)
    return palette.match(ground), _mask(sprite.image.getchannel("A"))


@lru_cache(maxsize=1024)
def _cutout(palette: Palette, sprite: Sprite, ground: int) -> Cutout:
    return _flatten(palette, sprite, Image.new("RGB", sprite.image.size, palette.entries[ground]))


@lru_cache(maxsize=1024)
def _line(palette: Palette, text: str, font: Font, ink: Colour, ground: int) -> tuple[Cutout, int, int]:
    coverage, left, top = typeset(text, font)
    indices = Image.frombytes("P", coverage.size, coverage.tobytes().translate(ramp(palette, ink, ground)))
    return (indices, _mask(coverage)), left, top


@lru_cache(maxsize=512)
def _corner(radius: int, fill: Colour, corner: int) -> Sprite:
    pen = Pen(radius, radius)
    pen.disc(0 if corner % 2 else radius, 0 if corner // 2 else radius, radius, fill)
    return pen.sprite()
