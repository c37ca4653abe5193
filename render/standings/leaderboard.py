"""A page of the leaderboard."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.canvas import Canvas
from render.marks import trophy
from render.standings.style import LABEL, LEFT, PAD, RIGHT, WIDTH, write_rating
from render.text import BLACK, MEDIUM, Font
from render.theme import GOLD, INK, MEDALS, MIST, NIGHT, PALETTE, PANEL, RULE, WHITE

PAGE = 10

_ROW = 78
_RATING, _GAMES, _WINS = 724, 896, RIGHT - PAD  # Right edges of columns.


@dataclass(frozen=True)
class Row:
    rank: int
    name: str
    rating: float
    games: int
    wins: int
    provisional: bool = False
    is_asker: bool = False


def leaderboard_png(title: str, subtitle: str, rows: Sequence[Row]) -> bytes:
    """Up to PAGE rows in order. An asker who is not among them comes last, and stands below a gap."""
    provisional = any(row.provisional for row in rows)
    own = None
    if len(rows) > 1 and rows[-1].is_asker and (len(rows) > PAGE or rows[-1].rank < rows[-2].rank):
        *rows, own = rows
    table = 204 + _ROW * max(len(rows), 1)
    height = table + (_ROW + 36 if own else 0) + (62 if provisional else 18)
    canvas = Canvas.blank(PALETTE, WIDTH, height, NIGHT)
    canvas.stamp(trophy(104), 84, 78)
    canvas.text(160, 56, title, Font(56, BLACK), WHITE, width=RIGHT - 160)
    canvas.text(160, 114, subtitle, Font(34, MEDIUM), MIST, width=RIGHT - 160)
    if rows:
        for x, heading in ((_RATING, "Rating"), (_GAMES, "Games"), (_WINS, "Wins")):
            canvas.text(x, 176, heading, LABEL, MIST, "right")
    for at, row in enumerate(rows):
        _row(canvas, 204 + at * _ROW, row)
    if not rows:
        canvas.panel((LEFT, 204, RIGHT, table - 8), PANEL, 16)
        canvas.text(WIDTH / 2, 239, "No rated games yet", Font(36), MIST, "centre")
    if own:
        canvas.text(WIDTH / 2, table + 12, "• • •", Font(30), MIST, "centre")
        _row(canvas, table + 36, own)
    if provisional:
        canvas.text(_WINS, height - 36, "? provisional: too few games to be sure", LABEL, MIST, "right")
    return canvas.png()


def _row(canvas: Canvas, top: int, row: Row) -> None:
    bottom = top + _ROW - 8
    y = (top + bottom) / 2
    canvas.panel((LEFT, top, RIGHT, bottom), GOLD if row.is_asker else PANEL, 16)
    if row.is_asker:
        canvas.panel((LEFT + 3, top + 3, RIGHT - 3, bottom - 3), RULE, 13)
    medalled = 1 <= row.rank <= len(MEDALS)
    if medalled:
        canvas.panel((57, y - 27, 111, y + 27), MEDALS[row.rank - 1], 27)
    canvas.text(84, y, str(row.rank), Font(36, BLACK), INK if medalled else MIST, "centre", 108)
    canvas.text(152, y, row.name, Font(40), WHITE, width=430)
    write_rating(canvas, _RATING, y, row.rating, row.provisional)
    canvas.text(_GAMES, y, str(row.games), Font(36, MEDIUM), WHITE, "right", 130)
    canvas.text(_WINS, y, str(row.wins), Font(36, MEDIUM), WHITE, "right", 116)
