"""The ring of track cards, and all that stands or happened on it."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from engine.games.rally.track import Track
from engine.games.rally.view import Leg, Race, View
from render.canvas import Canvas
from render.rally import colours as c
from render.rally.labels import draw_costs, draw_signs
from render.rally.layout import WIDTH, Slot, slots_of
from render.rally.pieces import ball, burst, chevron, colour_of, crown, dot, token
from render.rally.scenery import track_card
from render.rally.standings import leaders, on_track
from render.sprites import Pen, Point, Sprite, between
from render.theme import WHITE

_TOKEN_SIZES = (66, 60, 54, 48, 43, 38, 33)
_COSTS = 33  # The height of the strip along a card's top that holds its distance and difficulty.
_THRONG = 6  # More pieces than this take that strip too.
_TRAIL_STEP = 40
_LOOSE = -1  # Stands for the loose ball among racers' numbers.


class _Huddle(NamedTuple):
    size: int
    rows: int
    spots: list[Point]


def draw_ring(canvas: Canvas, race: View) -> None:
    track = race.track
    slots = slots_of(track.size)
    for slot, section in zip(slots, track.sections, strict=True):
        canvas.paste(track_card(section.kind, *slot.unturned, slot.corner, slot.turns), *slot.box[:2])
    lit = slots[track.index(race.ball)]
    canvas.stamp(_spotlight(*lit.size), *lit.centre, on=c.VOID)
    for leg in race.trail:
        _draw_leg(canvas, race, leg)

    positions = {racer: race.racers[racer].at for racer in on_track(race)}
    if race.carrier is None:
        positions[_LOOSE] = race.ball
    crowds: list[dict[int, int]] = [{} for _ in slots]
    for piece, at in positions.items():
        crowds[track.index(at)][piece] = at
    for number, (slot, section, crowd) in enumerate(zip(slots, track.sections, crowds, strict=True), 1):
        # A label that a crowd would half hide is left out.
        if len(crowd) <= _THRONG:
            draw_costs(canvas, slot, section)
        if len(crowd) < 2 or _huddle(slot, len(crowd)).rows == 1:
            draw_signs(canvas, slot, section, number)
    for clash in race.clashes:
        canvas.stamp(burst(58), *slots[track.index(clash.at)].inner_edge, on=c.VOID)
    crowned = leaders(race)
    for slot, crowd in zip(slots, crowds, strict=True):
        if crowd:
            _draw_crowd(canvas, race, slot, crowd, crowned)


def _spot(track: Track, at: int) -> float:
    """How far along its card a position is."""
    return (track.offset(at) + 0.5) / track.section(at).distance


def _draw_leg(canvas: Canvas, race: Race, leg: Leg) -> None:
    track = race.track
    low, high = sorted((leg.start, leg.end))
    first, last = track.zone(low), track.zone(high)
    for zone in range(max(first, last - track.size), last + 1):
        slot = slots_of(track.size)[zone % track.size]
        kind = track.sections[zone % track.size].kind
        road = slot.road(kind)
        start, end = _spot(track, low) if zone == first else 0, _spot(track, high) if zone == last else 1
        steps = round(road.length / _TRAIL_STEP)
        for along in ((step + 0.5) / steps for step in range(steps)):
            if start <= along <= end:
                heading = road.heading(along) + 90 * slot.turns + 180 * (leg.end < leg.start)
                if leg.racer is None:
                    sprite = dot(c.BALL, 18, c.VOID)
                else:
                    sprite = chevron(colour_of(race, leg.racer), round(heading / 15) * 15 % 360)
                canvas.stamp(sprite, *slot.on_road(kind, along), on=c.VOID)


def _draw_crowd(canvas: Canvas, race: Race, slot: Slot, crowd: dict[int, int], crowned: list[int]) -> None:
    """`crowd` gives each piece's position."""
    track = race.track
    pieces = sorted(crowd, key=lambda piece: track.offset(crowd[piece]), reverse=slot.turns >= 2)
    if len(pieces) > 2:  # The crown and the ball stick out from the ends, where their owners are plain.
        pieces.sort(key=lambda piece: (piece == race.carrier, piece not in crowned))
    size, _, spots = _huddle(slot, len(pieces))
    if len(pieces) == 1:
        at = crowd[pieces[0]]
        # Drawn in towards the middle, clear of the labels.
        spots = [between(slot.centre, slot.on_road(track.section(at).kind, _spot(track, at)), 0.35)]
    placed = dict(zip(pieces, spots, strict=True))
    for piece, (x, y) in placed.items():
        canvas.stamp(ball(size) if piece == _LOOSE else token(race, piece, size), x, y, on=c.VOID)
    for piece, (x, y) in placed.items():
        if piece in crowned and len(placed) == 1:
            canvas.stamp(crown(size * 2 // 3), x, y - size * 0.6, on=c.VOID)
        elif piece in crowned:
            canvas.stamp(
                crown(size * 2 // 3, -30), max(x - size * 0.4, size * 0.3), y - size * 0.5, on=c.VOID
            )
    if race.carrier in placed:
        x, y = placed[race.carrier]
        canvas.stamp(
            ball(size * 7 // 10), min(x + size * 0.5, WIDTH - size * 0.2), y + size * 0.52, on=c.VOID
        )


@lru_cache(maxsize=512)
def _huddle(slot: Slot, count: int) -> _Huddle:
    """The largest tokens that fit on a card side by side."""
    width, height = slot.size
    strip = _COSTS if count <= _THRONG else 0
    for size in _TOKEN_SIZES:
        rows = ceil(count / ((width + 6) // size))
        if rows * size <= height - strip:
            break
    columns = ceil(count / rows)
    x, y = slot.centre
    left, top = x - (columns - 1) * size / 2, y - (rows - 1) * size / 2 + (strip / 2 if rows > 1 else 0)
    return _Huddle(
        size, rows, [(left + at % columns * size, top + at // columns * size) for at in range(count)]
    )


@lru_cache(maxsize=16)
def _spotlight(width: int, height: int) -> Sprite:
    """Frames the card that the ball is on."""
    pen = Pen(width + 8, height + 8)
    for inset, colour in ((0, c.BALL), (3, WHITE), (6, c.BALL), (9, "#00000000")):
        pen.rect((inset, inset, width + 8 - inset, height + 8 - inset), colour, 18 - inset)
    return pen.sprite()
