"""What the leaderboard and the profile have in common."""

from render.canvas import Canvas
from render.text import BLACK, MEDIUM, Font
from render.theme import GOLD, MIST

WIDTH = 1080
LEFT, RIGHT = 24, WIDTH - 24  # Of panels.
PAD = 28  # From a panel's edge to its words.
LABEL = Font(30, MEDIUM)


def write_rating(canvas: Canvas, right: float, y: float, rating: float, provisional: bool) -> None:
    canvas.text(right, y, str(round(rating)), Font(42, BLACK), MIST if provisional else GOLD, "right", 130)
    if provisional:
        canvas.text(right + 4, y, "?", Font(36), MIST)
