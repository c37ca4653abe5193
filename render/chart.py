"""The simulation's chart: rates with their confidence intervals."""

from collections.abc import Mapping, Sequence
from math import ceil

from render.canvas import Canvas
from render.text import BLACK, MEDIUM, Font
from render.theme import GOLD, MIST, NIGHT, PALETTE, PANEL, RULE, WHITE

Rate = tuple[str, float, float, float]  # Label, rate, low, high. Rates run from 0 to 1.

_WIDTH = 1080
_LEFT, _RIGHT = 370, 880  # The axis.
_TITLE, _HEADING, _ROW, _GAP = 116, 72, 50, 20


def rates_png(title: str, sections: Mapping[str, Sequence[Rate]]) -> bytes:
    """All sections share one scale, so that they can be compared."""
    filled = {heading: rows for heading, rows in sections.items() if rows}
    heights = [_HEADING + _ROW * len(rows) + _GAP for rows in filled.values()]
    canvas = Canvas.blank(PALETTE, _WIDTH, _TITLE + sum(heights) + _GAP * len(heights), NIGHT)
    canvas.text(40, 60, title, Font(48, BLACK), WHITE, width=_WIDTH - 80)
    highest = max((high for rows in filled.values() for *_, high in rows), default=1)
    limit = min(5, max(1, ceil(highest * 5))) / 5
    top = _TITLE
    for (heading, rows), height in zip(filled.items(), heights, strict=True):
        canvas.panel((20, top, _WIDTH - 20, top + height), PANEL, 20)
        canvas.text(44, top + 40, heading, Font(34), GOLD, width=_LEFT - 90)
        for tick in range(5):
            x = _LEFT + (_RIGHT - _LEFT) * tick / 4
            canvas.text(x, top + 42, f"{limit * tick / 4:.0%}", Font(26, MEDIUM), MIST, "centre")
            canvas.rect((x - 1, top + _HEADING - 4, x + 1, top + height - _GAP), RULE)
        for at, row in enumerate(rows):
            _row(canvas, top + _HEADING + _ROW * (at + 0.5), row, limit)
        top += height + _GAP
    return canvas.png()


def _row(canvas: Canvas, y: float, row: Rate, limit: float) -> None:
    label, *rates = row
    x, low, high = (_LEFT + (_RIGHT - _LEFT) * min(max(rate / limit, 0), 1) for rate in rates)
    canvas.text(44, y, label, Font(32, MEDIUM), WHITE, width=_LEFT - 64)
    canvas.rect((_LEFT, y - 15, x, y + 15), RULE)
    canvas.rect((low, y - 2, high, y + 2), WHITE)
    for end in (low, high):
        canvas.rect((end - 1.5, y - 9, end + 1.5, y + 9), WHITE)
    canvas.panel((x - 4, y - 17, x + 4, y + 17), GOLD, 4)
    canvas.text(_WIDTH - 44, y, f"{rates[0]:.1%}", Font(32), WHITE, "right")
