"""What the pictures of standings have in common."""

from render.canvas import Canvas
from render.marks import trophy
from render.text import BLACK, MEDIUM, Font
from render.theme import GOLD, INK, MEDALS, MIST, PANEL, RULE, WHITE

WIDTH = 1080
LEFT, RIGHT = 24, WIDTH - 24  # Of panels.
PAD = 28  # From a panel's edge to its words.
LABEL = Font(30, MEDIUM)


def draw_title(canvas: Canvas, title: str, subtitle: str) -> None:
    canvas.stamp(trophy(104), 84, 78)
    canvas.text(160, 56, title, Font(56, BLACK), WHITE, width=RIGHT - 160)
    canvas.text(160, 114, subtitle, Font(34, MEDIUM), MIST, width=RIGHT - 160)


def draw_rank(
    canvas: Canvas, top: int, bottom: int, rank: int, *, is_asker: bool, medals: bool = True
) -> float:
    """A row's panel and its rank. Returns the row's middle."""
    y = (top + bottom) / 2
    canvas.panel((LEFT, top, RIGHT, bottom), GOLD if is_asker else PANEL, 16)
    if is_asker:
        canvas.panel((LEFT + 3, top + 3, RIGHT - 3, bottom - 3), RULE, 13)
    medalled = medals and 1 <= rank <= len(MEDALS)
    if medalled:
        canvas.panel((58, y - 26, 110, y + 26), MEDALS[rank - 1], 26)
    canvas.text(84, y, str(rank), Font(36, BLACK), INK if medalled else MIST, "centre", 100)
    return y


def write_rating(canvas: Canvas, right: float, y: float, rating: float, provisional: bool) -> None:
    canvas.text(right, y, str(round(rating)), Font(42, BLACK), MIST if provisional else GOLD, "right", 130)
    if provisional:
        canvas.text(right + 4, y, "?", Font(36), MIST)
