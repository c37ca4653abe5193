"""Each kind of track card, seen from above. A card looks the same in every game, so all games share them."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import pi, sin
from random import Random

from PIL import Image

from engine.games.rally.track import Kind
from render.canvas import Canvas
from render.palette import Colour
from render.rally import colours as c
from render.rally.icons import draw_icon
from render.rally.road import SCALE, Road, road_of
from render.sprites import Pen, Point, polar
from render.theme import GOLD, WHITE

_GUTTER = 2.5  # Round a card. The road runs across it.


@lru_cache(maxsize=256)
def track_card(kind: Kind, width: int, height: int, corner: bool, turns: int) -> Canvas:
    """`turns` are quarter turns clockwise, and the size is that before turning."""
    if turns:
        image = track_card(kind, width, height, corner, 0).image
        return Canvas(c.PALETTE, image.rotate(-90 * turns, expand=True))
    ground, paint = _SCENES[kind]
    road = road_of(kind, width, height, corner)
    pen = Pen(road.width, road.height, SCALE)
    pen.rect((_GUTTER, _GUTTER, road.width - _GUTTER, road.height - _GUTTER), ground, 15)
    paint(pen, road)
    art = pen.sprite().image
    flat = Image.new("RGB", (width, height), c.VOID)
    flat.paste(art, mask=art)
    return Canvas(c.PALETTE, c.PALETTE.match(flat))


def _pave(pen: Pen, road: Road, start: float = 0, end: float = 1, surface: Colour = c.ROAD) -> None:
    pen.shape(road.band(-1, 1, start, end), c.NEON)
    pen.shape(road.band(-0.87, 0.87, start, end), surface)


def _pieces(
    road: Road, length: float, start: float = 0, end: float = 1
) -> Iterator[tuple[int, float, float]]:
    """Cuts a stretch into an odd number of pieces of about this length: number, start and end."""
    count = int(road.length * (end - start) / length) | 1
    for piece in range(count):
        yield piece, start + (end - start) * piece / count, start + (end - start) * (piece + 1) / count


def _dashes(pen: Pen, road: Road, start: float = 0, end: float = 1) -> None:
    for piece, first, last in _pieces(road, 17, start, end):
        if piece % 2:
            pen.shape(road.band(-0.07, 0.07, first, last), c.HAZE)


def _kerb(pen: Pen, road: Road, outer: float, inner: float, start: float, end: float) -> None:
    for piece, first, last in _pieces(road, 11, start, end):
        pen.shape(road.band(outer, inner, first, last), c.LAVA if piece % 2 else WHITE)


def _arrow(pen: Pen, road: Road, along: float, colour: Colour) -> None:
    back = along - 11 / road.length
    pen.line([road.at(back, -0.48), road.at(along), road.at(back, 0.48)], colour, 5)


def _scatter(road: Road, count: int, margin: float) -> Iterator[tuple[Point, Random]]:
    """Points all over a card that never crowd each other: the R2 sequence."""
    rng = Random(count)
    for at in range(count):
        across, down = (0.3 + at * 0.7549) % 1, (0.1 + at * 0.5698) % 1
        yield (margin + across * (road.width - 2 * margin), margin + down * (road.height - 2 * margin)), rng


def _straight(pen: Pen, road: Road) -> None:
    for side in (-1.42, 1.42):
        for piece, first, last in _pieces(road, 18, 0.04, 0.96):
            if piece % 2:
                pen.line(road.lane(side, first, last), c.LINE, 4)
    _pave(pen, road)
    _dashes(pen, road)


def _bend(pen: Pen, road: Road) -> None:
    _kerb(pen, road, 1, 1.3, 0.2, 0.8)
    _pave(pen, road)
    _dashes(pen, road)


def _banking(pen: Pen, road: Road) -> None:
    """The road widens and climbs, lighter with each lane, to a wall."""

    def climb(rise: float) -> list[Point]:
        return [road.at(step / 40, -0.93 - rise * sin(step * pi / 40) ** 2) for step in range(41)]

    _pave(pen, road)
    for rise, colour in ((1.3, c.HAZE), (0.75, c.LILAC), (0.1, c.LINE), (-0.6, c.ROAD)):
        pen.shape(climb(rise) + road.lane(0.5)[::-1], colour)
    pen.line(climb(1.3), c.NEON, 4)
    for along in (0.38, 0.53, 0.68):
        pen.line([road.at(along - 0.06, -1.3), road.at(along, -0.75), road.at(along - 0.06, -0.2)], WHITE, 4)


def _hairpin(pen: Pen, road: Road) -> None:
    _kerb(pen, road, -1.5, -1, 0.3, 0.7)
    _pave(pen, road)
    _dashes(pen, road)


def _chicane(pen: Pen, road: Road) -> None:
    _pave(pen, road)
    _dashes(pen, road)
    for along, side in ((0.28, -1), (0.72, 1)):
        _kerb(pen, road, -side, -side * 1.38, along - 0.14, along + 0.14)


def _jump(pen: Pen, road: Road) -> None:
    """A ramp, and a chasm with lava at the bottom."""
    gap = 0.58
    (x, y), heading = road.at(gap), road.heading(gap)
    for half, reach, colour in ((27, 78, c.VOID), (15, 68, c.LAVA), (4, 52, c.BALL)):
        banks = [
            polar(
                polar((x, y), side * step * reach / 5, heading),
                side * half * (1 - (step / 5) ** 4) + step % 2 * 5,
                heading + 90,
            )
            for side in (1, -1)
            for step in range(-5, 5)
        ]
        pen.shape(banks, colour)
    unit = 1 / road.length
    takeoff, landing = gap - 22 * unit, gap + 27 * unit
    _pave(pen, road, 0, takeoff)
    _pave(pen, road, landing, 1)
    for step, colour in enumerate((c.CHROME, c.STEEL, c.LINE)):
        wide = 1.2 - step * 0.1
        pen.shape(
            road.band(-wide, wide, takeoff - 14 * unit * (step + 1), takeoff - 14 * unit * step), colour
        )
    pen.shape(road.band(-1.1, 1.1, landing, landing + 7 * unit), c.STEEL)
    _arrow(pen, road, takeoff - 7 * unit, c.LAVA)
    _arrow(pen, road, takeoff - 22 * unit, c.LAVA)


def _tunnel(pen: Pen, road: Road) -> None:
    _pave(pen, road)
    pen.shape(road.band(-1.2, 1.2, 0.1, 0.9), c.VOID)
    for outer, inner, colour in ((-1.6, 1.6, c.RAISED), (-1.15, 0.9, c.LINE), (-0.7, -0.35, c.HAZE)):
        pen.shape(road.band(outer, inner, 0.19, 0.81), colour)
    ribs = [first for _, first, _ in _pieces(road, 34, 0.19, 0.81)] + [0.81]
    for along in ribs:
        bulge = (along - 0.5) * -30 / road.length
        pen.line([road.at(along + bulge * (1 - (at / 6) ** 2), at * 0.27) for at in range(-6, 7)], c.STEEL, 6)


def _rubble(pen: Pen, road: Road) -> None:
    _pave(pen, road)
    for centre, rng in _scatter(road, round(road.width * road.height / 2600), 20):
        size, lean = rng.uniform(7, 17), rng.uniform(0, 60)
        rock = [polar(centre, size * rng.uniform(0.75, 1.1), lean + corner * 60) for corner in range(6)]
        pen.shape(rock, c.VOID, grow=2)
        pen.shape(rock, c.STONE)
        pen.shape([centre, *rock[1:4]], c.SAND)


def _ice(pen: Pen, road: Road) -> None:
    for centre, rng in _scatter(road, 11, 20):
        size = rng.uniform(6, 11)
        for spoke in (0, 60, 120):
            pen.line([polar(centre, size, spoke), polar(centre, -size, spoke)], c.FROST, 2)
    _pave(pen, road)
    outer = [road.at(0.08 + at * 0.07, -1.05 - 0.32 * (at % 2)) for at in range(13)]
    inner = [road.at(0.92 - at * 0.07, 1.05 + 0.32 * (at % 2)) for at in range(13)]
    pen.shape([*outer, road.at(0.97, -0.3), road.at(0.9, 0.2), *inner, road.at(0.03, 0.3)], c.FROST)
    for along, width in ((0.2, 7), (0.29, 3), (0.62, 4)):
        pen.line([road.at(along, 0.65), road.at(along + 0.13, -0.65)], c.CHROME, width)


def _bridge(pen: Pen, road: Road) -> None:
    for (x, y), _ in _scatter(road, 15, 22):
        pen.line(f"M{x - 12} {y} Q{x - 6} {y - 7} {x} {y} Q{x + 6} {y + 7} {x + 12} {y}", c.WAVE, 3)
    _pave(pen, road)
    for piece, first, last in _pieces(road, 11, 0.08, 0.92):
        pen.shape(road.band(-0.9, 0.9, first, last - 2 / road.length), c.STONE if piece % 2 else c.SAND)
    for side in (-1, 1):
        truss = [road.at(0.08 + at * 0.105, side * (1.65 if at % 2 else 0.97)) for at in range(9)]
        for girder in (truss, truss[1::2], road.lane(side * 0.97, 0.08, 0.92)):
            pen.line(girder, c.HAZE, 4)


def _charger(pen: Pen, road: Road) -> None:
    for side in (-1, 1):
        for along in (0.3, 0.5, 0.7):
            end = road.at(along, side * (2.1 if along == 0.5 else 1.6))
            pen.line([road.at(along), end], c.CHARGE, 3)
            pen.disc(*end, 6, c.CHARGE)
            pen.disc(*end, 3, c.MOSS)
    _pave(pen, road)
    pen.shape(road.band(-0.87, 0.87, 0.14, 0.86), c.CHARGE)
    pen.shape(road.band(-0.72, 0.72, 0.16, 0.84), c.MOSS)
    for _, _, last in _pieces(road, 20, 0.17, 0.8):
        _arrow(pen, road, last, c.CHARGE)


def _pit(pen: Pen, road: Road) -> None:
    pen.shape([road.at(0.06), *road.lane(-2.45, 0.25, 0.75), road.at(0.94)], c.RAISED, grow=2)
    for piece, first, last in _pieces(road, 10, 0.25, 0.75):
        pen.shape(road.band(-2.6, -2.35, first, last), c.VOID if piece % 2 else GOLD)
    draw_icon(pen, "wrench", road.at(0.5, -1.68), 34, c.CHROME, c.RAISED)
    _pave(pen, road)
    _dashes(pen, road)


def _start(pen: Pen, road: Road) -> None:
    _pit(pen, road)
    square = 11 / road.length
    for row in range(3):
        for file in range(8):
            box = road.band(file * 0.38 - 1.52, file * 0.38 - 1.14, row * square, (row + 1) * square)
            pen.shape(box, WHITE if (row + file) % 2 else c.VOID)


_SCENES: dict[Kind, tuple[Colour, Callable[[Pen, Road], None]]] = {
    "start": (c.SLATE, _start),
    "straight": (c.DECK, _straight),
    "bend": (c.PLUM, _bend),
    "banking": (c.DECK, _banking),
    "hairpin": (c.PLUM, _hairpin),
    "chicane": (c.DECK, _chicane),
    "jump": (c.EMBER, _jump),
    "tunnel": (c.SLATE, _tunnel),
    "rubble": (c.DIRT, _rubble),
    "ice": (c.GLACIER, _ice),
    "bridge": (c.SEA, _bridge),
    "charger": (c.MOSS, _charger),
    "pit": (c.SLATE, _pit),
}
