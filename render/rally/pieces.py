"""What stands on the track. Each piece has a dark rim, so one cut-out of it suits any ground."""

from functools import lru_cache

from engine.games.rally.view import Race, Rank
from render.marks import SHAPES, seat_mark
from render.palette import Colour
from render.rally import colours as c
from render.sprites import Pen, Sprite, polar, star, trace
from render.text import BLACK, Font
from render.theme import GOLD, SEAT_BLENDS, SEATS, WHITE

_MIDDLE = (50, 50)
_DARK = [seat for seat, ink in SEAT_BLENDS if ink == WHITE]  # In greyscale they match the road.
# A drone's horns give its rank.
_HORNS: dict[Rank, tuple[int, ...]] = {"Scrapper": (0,), "Enforcer": (-36, 36), "Juggernaut": (-46, 0, 46)}


def token(race: Race, racer: int, size: int) -> Sprite:
    rank = race.racers[racer].rank
    return _drone(racer + 1, rank, size) if rank else _seat(racer, size)


def colour_of(race: Race, racer: int) -> Colour:
    return SEATS[racer] if racer < race.seats else c.STEEL


@lru_cache(maxsize=64)
def _seat(seat: int, size: int) -> Sprite:
    """The seat's mark, with the rim."""
    pen = Pen(110, 110, size / 100)
    pen.shape([(x + 5, y + 5) for x, y in trace(SHAPES[seat])], c.VOID, grow=15)
    image, mark = pen.sprite().image, seat_mark(seat, size).image
    inset = (image.width - mark.width) // 2
    image.alpha_composite(mark, (inset, inset))
    return Sprite(image)


@lru_cache(maxsize=192)
def _drone(number: int, rank: Rank, size: int) -> Sprite:
    pen = Pen(100, 100, size / 100)
    centre = (50, 58)
    horns = [
        [polar(centre, 30, at - 22), polar(centre, 54, at), polar(centre, 30, at + 22)] for at in _HORNS[rank]
    ]
    for horn in horns:
        pen.shape(horn, c.VOID, grow=4)
    pen.disc(*centre, 42, c.VOID)
    for horn in horns:
        pen.shape(horn, c.CHROME)
    pen.disc(*centre, 37, c.STEEL)
    pen.disc(*centre, 30, c.SLATE)
    pen.text(*centre, str(number), Font(50 if number < 10 else 40, BLACK), c.CHROME)
    return pen.sprite()


@lru_cache(maxsize=32)
def ball(size: int) -> Sprite:
    """A spiked ball, whose outline is like no seat's."""
    pen = Pen(100, 100, size / 100)
    spikes = star(_MIDDLE, [45, 27], 10)
    pen.shape(spikes, c.VOID, grow=4.5)
    pen.shape(spikes, WHITE, grow=0.5)
    pen.disc(50, 50, 31, WHITE)
    pen.disc(50, 50, 27, c.LAVA)
    pen.disc(47.5, 47.5, 23, c.BALL)
    pen.disc(44, 44, 13, GOLD)
    pen.disc(41, 41, 6, WHITE)
    return pen.sprite()


@lru_cache(maxsize=16)
def crown(size: int, tilt: int = 0) -> Sprite:
    pen = Pen(100, 100, size / 100)
    corners = ((41, 227), (42, 299), (16, 285), (36, 0), (16, 75), (42, 61), (41, 133))
    outline = [polar(_MIDDLE, radius, angle + tilt) for radius, angle in corners]
    pen.shape(outline, c.VOID, grow=8)
    pen.shape(outline, GOLD, grow=2)
    return pen.sprite()


@lru_cache(maxsize=16)
def burst(size: int) -> Sprite:
    """A fight: crossed blades."""
    pen = Pen(100, 100, size / 100)
    outline = star(_MIDDLE, [47, 30], 8)
    pen.shape(outline, c.VOID, grow=3)
    pen.shape(outline, c.LAVA)
    for colour, grow in ((c.VOID, 4), (WHITE, 0)):
        for side in (-1, 1):
            blade = [(50 + side * x, y) for x, y in ((38, 12), (34, 29), (-14, 73), (-23, 64), (21, 16))]
            pen.shape(blade, colour, grow)
            pen.line([(50 - side * 30, 57), (50 - side * 7, 80)], colour, 7 + 2 * grow)
            pen.line([(50 - side * 18, 68), (50 - side * 33, 83)], colour, 8 + 2 * grow)
    return pen.sprite()


@lru_cache(maxsize=256)
def chevron(colour: Colour, heading: int) -> Sprite:
    """A step of a trail. The heading is in degrees, clockwise from rightwards."""
    pen = Pen(40, 40, 0.75)
    outline = [
        polar((20, 20), radius, heading + at) for radius, at in ((13, 90), (15, 220), (3, 270), (15, 320))
    ]
    pen.shape(outline, c.VOID, grow=4.5)
    if colour in _DARK:
        pen.shape(outline, WHITE, grow=2.2)
    pen.shape(outline, colour, grow=0 if colour in _DARK else 1.5)
    return pen.sprite()


@lru_cache(maxsize=32)
def dot(colour: Colour, size: int, rim: Colour | None = None) -> Sprite:
    pen = Pen(size, size)
    pen.disc(size / 2, size / 2, size / 2, rim or colour)
    pen.disc(size / 2, size / 2, size / 2 - 3, colour)
    return pen.sprite()
