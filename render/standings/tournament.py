"""A page of a tournament's standings, with the points of each round."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.canvas import Canvas
from render.standings.style import LABEL, LEFT, PAD, RIGHT, WIDTH, draw_rank, draw_title
from render.text import BLACK, MEDIUM, Font
from render.theme import GOLD, MIST, NIGHT, PALETTE, WHITE

MAX_COLUMNS = 6

_TOP, _ROW, _COLUMN = 204, 68, 86
_NAME, _LAST_COLUMN = 140, RIGHT - 190  # The left of the names, and the middle of the last round's column.


@dataclass(frozen=True)
class Entry:
    rank: int
    name: str
    cells: Sequence[str]  # One for each column.
    points: int
    has_left: bool = False
    is_asker: bool = False


def tournament_png(
    title: str, subtitle: str, columns: Sequence[str], entries: Sequence[Entry], footer: str
) -> bytes:
    """`columns` are the headings of up to MAX_COLUMNS rounds."""
    bottom = _TOP + _ROW * len(entries)
    canvas = Canvas.blank(PALETTE, WIDTH, bottom + (66 if footer else 18), NIGHT)
    draw_title(canvas, title, subtitle)
    middles = [_LAST_COLUMN - _COLUMN * back for back in reversed(range(len(columns)))]
    for x, heading in zip(middles, columns, strict=True):
        canvas.text(x, 176, heading, LABEL, MIST, "centre", _COLUMN - 4)
    canvas.text(RIGHT - PAD, 176, "Points", LABEL, MIST, "right")
    name_width = _LAST_COLUMN - _COLUMN * (len(columns) - 0.5) - _NAME
    for at, entry in enumerate(entries):
        top = _TOP + at * _ROW
        y = draw_rank(
            canvas, top, top + _ROW - 6, entry.rank, is_asker=entry.is_asker, medals=entry.points > 0
        )
        name, ink = (f"× {entry.name}", MIST) if entry.has_left else (entry.name, WHITE)
        canvas.text(_NAME, y, name, Font(40), ink, width=name_width)
        for x, cell in zip(middles, entry.cells, strict=True):
            canvas.text(x, y, cell, Font(34, MEDIUM), ink, "centre", _COLUMN - 8)
        canvas.text(RIGHT - PAD, y, str(entry.points), Font(42, BLACK), GOLD, "right", 112)
    if footer:
        canvas.text(WIDTH / 2, bottom + 28, footer, Font(32, MEDIUM), MIST, "centre", RIGHT - LEFT)
    return canvas.png()
