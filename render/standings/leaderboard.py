"""A page of the leaderboard."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.canvas import Canvas
from render.standings.style import LABEL, LEFT, PAD, RIGHT, WIDTH, draw_rank, draw_title, write_rating
from render.text import MEDIUM, Font
from render.theme import MIST, NIGHT, PALETTE, PANEL, WHITE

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
    draw_title(canvas, title, subtitle)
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
    y = draw_rank(canvas, top, top + _ROW - 8, row.rank, is_asker=row.is_asker)
    canvas.text(152, y, row.name, Font(40), WHITE, width=430)
    write_rating(canvas, _RATING, y, row.rating, row.provisional)
    canvas.text(_GAMES, y, str(row.games), Font(36, MEDIUM), WHITE, "right", 130)
    canvas.text(_WINS, y, str(row.wins), Font(36, MEDIUM), WHITE, "right", 116)
