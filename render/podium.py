"""The last picture of a game: everybody on a step as high as their place."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from engine.core.phrases import ordinal
from render.canvas import Canvas
from render.marks import seat_mark, trophy
from render.painter import Names
from render.sprites import Pen, polar
from render.text import BLACK, Font, width_of, wrap
from render.theme import INK, MEDALS, NIGHT, PALETTE, PANEL, RULE, SEATS, WHITE

_WIDTH, _HEIGHT = 1080, 760
_FLOOR = 724
_STEPS = (340, 288, 246, 216, 204, 192)  # Heights, by place.


def podium(title: str, names: Names, places: Sequence[int], scores: Sequence[str]) -> Canvas:
    canvas = _stage().copy()
    canvas.text(_WIDTH / 2, 66, title, Font(56, BLACK), WHITE, "centre", _WIDTH - 80)
    ranked = sorted(range(len(names)), key=lambda seat: places[seat])
    # A lone winner stands between the runners-up. Shared first places stand together.
    if places.count(1) == 1:
        ranked[:2] = ranked[1::-1]
    column = min(300, (_WIDTH - 40) // len(ranked))
    for at, seat in enumerate(ranked):
        x = _WIDTH / 2 + (at - (len(ranked) - 1) / 2) * column
        place = places[seat]
        top = _FLOOR - _STEPS[place - 1]
        fill, ink = (MEDALS[place - 1], INK) if place <= len(MEDALS) else (RULE, WHITE)
        canvas.panel((x - column / 2 + 5, top, x + column / 2 - 5, _FLOOR), fill, 18)
        canvas.rect((x - column / 2 + 5, _FLOOR - 18, x + column / 2 - 5, _FLOOR), fill)
        canvas.text(x, top + 42, ordinal(place), Font(54, BLACK), ink, "centre")
        canvas.text(x, top + 96, scores[seat], Font(36), ink, "centre", column - 26)
        canvas.stamp(seat_mark(seat, 56), x, _FLOOR - 38)
        font = Font(42 if column > 210 else 34)
        lines = _name_lines(names[seat], font, column - 12)
        for line in reversed(lines):
            top -= 42
            canvas.text(x, top + 6, line, font, WHITE, "centre", column - 12, on=NIGHT)
        if place == 1:
            canvas.blend(trophy(132), x, top - 96)
    return canvas


def _name_lines(name: str, font: Font, width: int) -> list[str]:
    if width_of(name, font) * 0.88 <= width:
        return [name]
    first, *rest = wrap(name, font, width)
    return [first, " ".join(rest)] if rest else [first]


@lru_cache(maxsize=1)
def _stage() -> Canvas:
    canvas = Canvas.blank(PALETTE, _WIDTH, _HEIGHT, NIGHT)
    scatter = Random(7)
    for piece in range(54):
        pen = Pen(24, 24)
        angle = scatter.uniform(0, 180)
        pen.line([polar((12, 12), 6, angle), polar((12, 12), -6, angle)], SEATS[piece % len(SEATS)], 7)
        canvas.blend(pen.sprite(), 20 + piece * 19.6, 122 + 150 * scatter.random() ** 1.6)
    canvas.rect((0, _FLOOR, _WIDTH, _HEIGHT), PANEL)
    return canvas
