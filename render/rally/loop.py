"""The inner distance loop: a bead for each unit of the track's distance, lit as far as the ball has come."""

from functools import lru_cache
from math import pi

from PIL import ImageDraw

from engine.games.rally.view import Race
from render.canvas import Canvas
from render.rally import colours as c
from render.rally.layout import infield_of
from render.rally.pieces import ball, dot, token
from render.rally.standings import on_track
from render.sprites import Pen, Point, Sprite, polar
from render.theme import WHITE

_INSET = 38  # From the cards to the middle of the lane.
_LANE = 13  # Half its width.
_BEND = 84
_TOKEN = 32


def draw_lane(canvas: Canvas, sections: int) -> None:
    canvas.paste(_lane(sections), *infield_of(sections)[:2])


@lru_cache(maxsize=3)
def _lane(sections: int) -> Canvas:
    left, top, right, bottom = infield_of(sections)
    canvas = Canvas.blank(c.PALETTE, right, bottom, c.VOID)
    for inset, fill in ((-_LANE - 2, c.LINE), (-_LANE, c.VOID), (_LANE, c.LINE), (_LANE + 2, c.DECK)):
        edge = _INSET + inset
        canvas.panel((left + edge, top + edge, right - edge, bottom - edge), fill, _BEND - inset)
    canvas.blend(_line(), *_point(sections, 0))
    return Canvas(c.PALETTE, canvas.image.crop((left, top, right, bottom)))


def draw_loop(canvas: Canvas, race: Race) -> None:
    track = race.track
    beads = _beads(track.size, track.length)
    lit = race.ball % track.length
    # Beads this small need no smoothing, and stamps cost five times more.
    draw = ImageDraw.Draw(canvas.image)
    for at, (x, y) in enumerate(beads[1:], 1):
        draw.ellipse((x - 2, y - 2, x + 3, y + 3), c.PALETTE.index(c.BALL if at <= lit else c.LINE))
    for at in map(track.start, range(1, track.size)):
        canvas.stamp(dot(c.BALL if at <= lit else c.HAZE, 12), *beads[at], on=c.VOID)

    pieces = [(race.racers[racer].at, token(race, racer, _TOKEN)) for racer in on_track(race)]
    pieces.insert(0, (race.ball, ball(_TOKEN + 6)))
    unit = _perimeter(track.size) / track.length
    for way, abreast in _queue([(at % track.length * unit, piece) for at, piece in pieces], track.size):
        for place, piece in enumerate(abreast):
            aside = (place - (len(abreast) - 1) / 2) * _TOKEN
            canvas.stamp(piece, *_point(track.size, way, aside), on=c.VOID)


def _queue(pieces: list[tuple[float, Sprite]], sections: int) -> list[tuple[float, list[Sprite]]]:
    """Pieces that would hide each other line up two abreast, behind the foremost."""
    perimeter = _perimeter(sections)
    ways = sorted({way for way, _ in pieces})
    _, front = max(
        ((ahead - way) % perimeter, way) for way, ahead in zip(ways, [*ways[1:], ways[0]], strict=True)
    )
    rows: list[tuple[float, list[Sprite]]] = []
    for way, piece in sorted(pieces, key=lambda entry: (front - entry[0]) % perimeter):
        way = front - (front - way) % perimeter
        if rows and len(rows[-1][1]) == 1 and way > rows[-1][0] - _TOKEN:
            rows[-1][1].append(piece)
        else:
            rows.append((min(way, rows[-1][0] - _TOKEN - 2) if rows else way, [piece]))
    return rows


def _straights(sections: int) -> tuple[int, int]:
    left, top, right, bottom = infield_of(sections)
    return right - left - 2 * (_INSET + _BEND), bottom - top - 2 * (_INSET + _BEND)


def _perimeter(sections: int) -> float:
    return 2 * sum(_straights(sections)) + 2 * pi * _BEND


def _point(sections: int, way: float, aside: float = 0) -> Point:
    """So many pixels clockwise from the line, and so many outside the middle of the lane."""
    left, top, _, _ = infield_of(sections)
    hub: Point = left + _INSET + _BEND, top + _INSET + _BEND
    way %= _perimeter(sections)
    angle = 0.0
    for straight in _straights(sections) * 2:
        hub = polar(hub, min(way, straight), angle + 90)
        way -= straight
        angle += min(max(way, 0) / (pi * _BEND / 2), 1) * 90
        way -= pi * _BEND / 2
        if way <= 0:
            break
    return polar(hub, _BEND + aside, angle)


@lru_cache(maxsize=192)
def _beads(sections: int, length: int) -> list[tuple[int, int]]:
    points = (_point(sections, _perimeter(sections) * at / length) for at in range(length))
    return [(round(x), round(y)) for x, y in points]


def _line() -> Sprite:
    pen = Pen(20, 60, 0.8)
    for square in range(12):
        x, y = square % 2 * 10, square // 2 * 10
        pen.rect((x, y, x + 10, y + 10), WHITE if (square + square // 2) % 2 else c.VOID)
    return pen.sprite()
