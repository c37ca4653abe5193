"""The last picture of a game: everybody on a step as high as their place."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from engine.core.phrases import ordinal
from render.canvas import Canvas
from render.marks import seat_mark, trophy
from render.painter import Names
from render.sprites import Pen, polar
from render.text import BLACK, MEDIUM, Font, width_of, wrap
from render.theme import INK, MEDALS, NIGHT, PALETTE, PANEL, RULE, SEATS, WHITE

_WIDTH = 1080
_FLOOR, _GROUND = 724, 36  # The floor of a podium without notes, and its thickness.
_STEPS = (340, 288, 246, 216, 204, 192)  # Heights, by place.
_NOTE, _NOTE_LINE = Font(32, MEDIUM), 38


def podium(
    title: str, names: Names, places: Sequence[int], scores: Sequence[str], notes: Sequence[str]
) -> Canvas:
    column = min(300, (_WIDTH - 40) // len(names))
    noted = [_note_lines(note, column - 22) for note in notes or [""] * len(names)]
    # Every step grows by the longest note, so that heights still tell the places.
    floor = _FLOOR + _NOTE_LINE * max(map(len, noted))
    canvas = Canvas.blank(PALETTE, _WIDTH, floor + _GROUND, NIGHT)
    canvas.paste(_confetti(), 0, 0)
    canvas.rect((0, floor, _WIDTH, floor + _GROUND), PANEL)
    canvas.text(_WIDTH / 2, 66, title, Font(56, BLACK), WHITE, "centre", _WIDTH - 80)
    ranked = sorted(range(len(names)), key=lambda seat: places[seat])
    # A lone winner stands between the runners-up. Shared first places stand together.
    if places.count(1) == 1:
        ranked[:2] = ranked[1::-1]
    for at, seat in enumerate(ranked):
        x = _WIDTH / 2 + (at - (len(ranked) - 1) / 2) * column
        place = places[seat]
        top = _FLOOR - _STEPS[place - 1]
        fill, ink = (MEDALS[place - 1], INK) if place <= len(MEDALS) else (RULE, WHITE)
        canvas.panel((x - column / 2 + 5, top, x + column / 2 - 5, floor), fill, 18)
        canvas.rect((x - column / 2 + 5, floor - 18, x + column / 2 - 5, floor), fill)
        canvas.text(x, top + 42, ordinal(place), Font(54, BLACK), ink, "centre")
        canvas.text(x, top + 96, scores[seat], Font(36), ink, "centre", column - 26)
        for row, line in enumerate(noted[seat]):
            canvas.text(x, top + 140 + row * _NOTE_LINE, line, _NOTE, ink, "centre", column - 22)
        canvas.stamp(seat_mark(seat, 56), x, floor - 38)
        font = Font(42 if column > 210 else 34)
        lines = _name_lines(names[seat], font, column - 12)
        for line in reversed(lines):
            top -= 42
            canvas.text(x, top + 6, line, font, WHITE, "centre", column - 12, on=NIGHT)
        if place == 1:
            canvas.blend(trophy(132), x, top - 96)
    return canvas


def _note_lines(note: str, width: int) -> list[str]:
    """Each part of "laps 18 · ball 12" starts a line."""
    return [line for part in note.split("·") for line in wrap(part, _NOTE, width)]


def _name_lines(name: str, font: Font, width: int) -> list[str]:
    if width_of(name, font) * 0.88 <= width:
        return [name]
    first, *rest = wrap(name, font, width)
    return [first, " ".join(rest)] if rest else [first]


@lru_cache(maxsize=1)
def _confetti() -> Canvas:
    canvas = Canvas.blank(PALETTE, _WIDTH, 300, NIGHT)
    scatter = Random(7)
    for piece in range(54):
        pen = Pen(24, 24)
        angle = scatter.uniform(0, 180)
        pen.line([polar((12, 12), 6, angle), polar((12, 12), -6, angle)], SEATS[piece % len(SEATS)], 7)
        canvas.blend(pen.sprite(), 20 + piece * 19.6, 122 + 150 * scatter.random() ** 1.6)
    return canvas
