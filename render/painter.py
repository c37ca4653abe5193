"""What a game gives the renderer. Every function takes a view, and the names by seat."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from render.canvas import Canvas

V = TypeVar("V")
Names = Sequence[str]


@dataclass(frozen=True)
class Motion(Generic[V]):
    """The animation of the last turn."""

    happened: Callable[[V], bool]  # Cheap.
    # Up to 59 frames that lead to the still board, in its size and palette. The board is added after them.
    frames: Callable[[V, Names], Iterable[Canvas]]


@dataclass(frozen=True)
class Painter(Generic[V]):
    board: Callable[[V, Names], Canvas]  # One size and one palette throughout a game, for replays.
    hand: Callable[[V, Names], Canvas | None] | None = None  # From a seat's own view.
    motion: Motion[V] | None = None


AnyPainter = Painter[Any]
