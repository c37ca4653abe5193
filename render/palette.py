"""A fixed set of colours, with the in-between shades that make edges smooth.

Pictures are drawn straight in palette indices, so a finished one is encoded without being quantised.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import dist
from typing import cast

from PIL import Image

Colour = str  # "#rrggbb"
Rgb = tuple[int, ...]

SIZE = 255  # The last index stays free: animations use it for "unchanged".
_APART = 11  # Pillow matches colours in cells 4 wide, so a nearer shade could take a named colour's pixels.


def rgb(colour: Colour) -> Rgb:
    return tuple(bytes.fromhex(colour[1:]))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that is `share` of the way from the first to the second."""
    channels = zip(rgb(first), rgb(second), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


class Palette:
    """`colours` are kept exactly. `blends` are the pairs whose edges matter most, such as ink and paper.

    Each gets `steps` shades. With `spares`, room that is left goes to shades between all other pairs.
    Fewer shades make rougher edges and smaller files.
    """

    def __init__(
        self,
        colours: Iterable[Colour],
        blends: Iterable[tuple[Colour, Colour]] = (),
        steps: int = 5,
        spares: bool = True,
    ) -> None:
        self.colours = list(dict.fromkeys(colours))
        self._shades = [mix(a, b, (step + 1) / (steps + 1)) for a, b in blends for step in range(steps)]
        self._spares = spares
        self._indices = {colour: index for index, colour in enumerate(self.colours)}

    def index(self, colour: Colour) -> int:
        if colour not in self._indices:
            raise ValueError(f"{colour} is not one of this palette's colours.")
        return self._indices[colour]

    @cached_property
    def entries(self) -> list[Rgb]:
        entries = [rgb(colour) for colour in self.colours]
        _add_shades(entries, [rgb(shade) for shade in self._shades])
        if not self._spares:
            return entries
        shades = [mix(a, b, step / 4) for a, b in combinations(self.colours, 2) for step in (1, 2, 3)]
        strip = Image.frombytes("RGB", (len(shades), 1), b"".join(bytes(rgb(shade)) for shade in shades))
        typical = strip.quantize(min(SIZE, 2 * (SIZE - len(entries)) + 1)).getpalette() or []
        spares = [tuple(typical[at : at + 3]) for at in range(0, len(typical), 3)]
        spares.sort(key=lambda spare: -min(dist(spare, entry) for entry in entries))
        _add_shades(entries, spares)
        return entries

    @cached_property
    def data(self) -> bytes:
        return b"".join(map(bytes, self.entries))

    @cached_property
    def _matcher(self) -> Image.Image:
        image = Image.new("P", (1, 1))
        image.putpalette(self.data)
        image.load()
        return image

    def match(self, image: Image.Image) -> Image.Image:
        """An RGB image in the nearest of these colours."""
        return image.quantize(palette=self._matcher, dither=Image.Dither.NONE)


def _add_shades(entries: list[Rgb], shades: Sequence[Rgb]) -> None:
    for shade in shades:
        if len(entries) < SIZE and all(dist(shade, entry) >= _APART for entry in entries):
            entries.append(shade)


@lru_cache(maxsize=1024)
def ramp(palette: Palette, ink: Colour, ground: int) -> bytes:
    """For each coverage from 0 to 255, the index of that much ink on the ground."""
    strip = Image.new("RGB", (1, 256), palette.entries[ground])
    strip.paste(ink, mask=Image.linear_gradient("L").crop((0, 0, 1, 256)))
    return palette.match(strip).tobytes()


def index_at(image: Image.Image, x: int, y: int) -> int:
    """The index at a point, or at the nearest point inside the image."""
    width, height = image.size
    return cast(int, image.getpixel((min(max(x, 0), width - 1), min(max(y, 0), height - 1))))
