"""Views in, PNG out. Safe to call from any thread. Names are by seat, and come from `names.drawable`."""

from collections.abc import Sequence

from render.derby import board as derby
from render.painter import AnyPainter, Names
from render.podium import podium
from render.rally import board as rally

BOARD_LIMIT = 120_000  # Bytes. Everybody at the table loads every board.

PAINTERS: dict[str, AnyPainter] = {
    "derby": derby.PAINTER,
    "rally": rally.PAINTER,
}


def board_png(key: str, view: object, names: Names) -> bytes:
    return PAINTERS[key].board(view, names).png(BOARD_LIMIT)


def hand_png(key: str, view: object, names: Names) -> bytes | None:
    """A seat's private picture, if the game has one just now."""
    paint = PAINTERS[key].hand
    hand = paint(view, names) if paint else None
    return hand.png() if hand else None


def has_hands(key: str) -> bool:
    return PAINTERS[key].hand is not None


def has_motion(key: str, view: object) -> bool:
    """Whether the last turn has an animation."""
    motion = PAINTERS[key].motion
    return motion is not None and motion.happened(view)


def podium_png(
    title: str, names: Names, places: Sequence[int], scores: Sequence[str], notes: Sequence[str] = ()
) -> bytes:
    """Lists are by seat. 1 is first; ties and teammates share a place. A note explains a score."""
    return podium(title, names, places, scores, notes).png()
