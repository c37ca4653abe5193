"""A player's card. A part with nothing to show is left out."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor

from PIL import ImageDraw

from engine.core.phrases import counted, ordinal
from render.canvas import Canvas
from render.marks import trophy
from render.sprites import Pen
from render.standings.style import LABEL, LEFT, PAD, RIGHT, WIDTH, write_rating
from render.text import BLACK, MEDIUM, Font
from render.theme import BAD, GOLD, GOOD, MIST, NIGHT, PALETTE, PANEL, RULE, WHITE

MAX_POINTS = 60
MAX_RIVALS = 5
MAX_TROPHIES = 4

_HEAD, _CHART, _TILES = 160, 300, 132
_HEADING, _LINE, _GAP = 64, 62, 16
_BAR_LEFT, _BAR_RIGHT = 464, 820


@dataclass(frozen=True)
class Rival:
    """How the card's player has fared against another."""

    name: str
    wins: int
    losses: int
    ties: int = 0


@dataclass(frozen=True)
class GameRating:
    title: str
    rating: float
    games: int
    provisional: bool = False


@dataclass(frozen=True)
class Card:
    name: str
    rating: float | None = None  # None before any rated game.
    provisional: bool = False
    rank: int | None = None
    history: Sequence[float] = ()  # Ratings, oldest first. The latest MAX_POINTS are drawn.
    games: int = 0
    wins: int = 0
    rivals: Sequence[Rival] = ()  # The first MAX_RIVALS are drawn.
    reply_time: str | None = None  # "2 h 10 min"
    favourite_build: str | None = None
    ratings: Sequence[GameRating] = ()
    trophies: Sequence[str] = ()  # Tournaments won, newest first.


def profile_png(card: Card) -> bytes:
    history, rivals = card.history[-MAX_POINTS:], card.rivals[:MAX_RIVALS]
    parts = [
        (_HEAD, _head),
        (_CHART if len(history) > 1 else 0, _chart),
        (_TILES, _tiles),
        (_list_height(card.trophies[:MAX_TROPHIES]), _trophies),
        (_list_height(card.ratings), _ratings),
        (_list_height(rivals), _rivals),
    ]
    parts = [(height, draw) for height, draw in parts if height]
    canvas = Canvas.blank(PALETTE, WIDTH, sum(height + _GAP for height, _ in parts) + 8, NIGHT)
    top = 0
    for height, draw in parts:
        draw(canvas, top, replace(card, history=history, rivals=rivals))
        top += height + _GAP
    return canvas.png()


def _head(canvas: Canvas, top: int, card: Card) -> None:
    left, right = LEFT + PAD, RIGHT - PAD
    if card.rank == 1:
        canvas.stamp(trophy(104), 84, top + 88)
        left = 160
    canvas.text(left, top + 66, card.name, Font(64, BLACK), WHITE, width=right - 290 - left)
    rank = f"{ordinal(card.rank)} on this server" if card.rank else "Not ranked yet"
    canvas.text(left, top + 128, rank, Font(34, MEDIUM), MIST)
    if card.rating is not None:
        ink, label = (MIST, "provisional") if card.provisional else (GOLD, "rating")
        canvas.text(right, top + 66, str(round(card.rating)), Font(92, BLACK), ink, "right", 270)
        canvas.text(right, top + 132, label, LABEL, MIST, "right")


def _chart(canvas: Canvas, top: int, card: Card) -> None:
    canvas.panel((LEFT, top, RIGHT, top + _CHART), PANEL, 20)
    canvas.text(LEFT + PAD, top + 38, "Rating over time", LABEL, MIST)
    low, high = floor(min(card.history)), ceil(max(card.history))
    left, right, ceiling, bottom = LEFT + 132, RIGHT - PAD - 8, top + 90, top + _CHART - 36
    points = [
        (
            left + (right - left) * at / (len(card.history) - 1),
            bottom - (bottom - ceiling) * ((rating - low) / (high - low) if high > low else 0),
        )
        for at, rating in enumerate(card.history)
    ]
    ImageDraw.Draw(canvas.image).polygon([*points, (right, bottom), (left, bottom)], PALETTE.index(RULE))
    for y, rating in [(bottom, low), (ceiling, high)][: 1 + (high > low)]:
        canvas.rect((left, y - 1, right, y + 1), RULE)
        canvas.text(left - 16, y, str(rating), LABEL, MIST, "right", 104)
    # A pen for each leg of the line costs a fraction of one that covers the chart.
    for (x1, y1), (x2, y2) in pairwise((round(x), round(y)) for x, y in points):
        width, height, upper = x2 - x1 + 8, abs(y2 - y1) + 8, min(y1, y2) - 4
        pen = Pen(width, height)
        pen.line([(4, y1 - upper), (width - 4, y2 - upper)], GOLD, 6)
        canvas.blend(pen.sprite(), x1 - 4 + width / 2, upper + height / 2)
    latest = points[-1][1]
    canvas.panel((right - 10, latest - 10, right + 10, latest + 10), WHITE, 10)


def _tiles(canvas: Canvas, top: int, card: Card) -> None:
    tiles = {
        "Games won": f"{card.wins} of {card.games}" if card.games else None,
        "Usual reply": card.reply_time,
        "Favourite build": card.favourite_build,
    }
    width = (RIGHT - LEFT + _GAP) / len(tiles) - _GAP
    for at, (label, shown) in enumerate(tiles.items()):
        left = LEFT + at * (width + _GAP)
        canvas.panel((left, top, left + width, top + _TILES), PANEL, 20)
        canvas.text(left + PAD, top + 38, label, LABEL, MIST)
        canvas.text(left + PAD, top + 90, shown or "–", Font(42), WHITE, width=width - PAD - 12)


def _list_height(lines: Sized) -> int:
    return _HEADING + _LINE * len(lines) + 12 if len(lines) else 0


def _list(canvas: Canvas, top: int, heading: str, labels: Sequence[str], width: int = 390) -> list[float]:
    """A panel with a line for each label. Returns the middle of each line."""
    canvas.panel((LEFT, top, RIGHT, top + _list_height(labels)), PANEL, 20)
    canvas.text(LEFT + PAD, top + 38, heading, LABEL, MIST)
    middles = [top + _HEADING + _LINE * (at + 0.5) for at in range(len(labels))]
    for y, label in zip(middles, labels, strict=True):
        canvas.text(LEFT + PAD, y, label, Font(38), WHITE, width=width)
    return middles


def _trophies(canvas: Canvas, top: int, card: Card) -> None:
    heading = f"Tournaments won: {len(card.trophies)}"
    for y in _list(canvas, top, heading, card.trophies[:MAX_TROPHIES], width=880):
        canvas.stamp(trophy(52), RIGHT - PAD - 26, y)


def _ratings(canvas: Canvas, top: int, card: Card) -> None:
    middles = _list(canvas, top, "By game", [game.title for game in card.ratings])
    for y, game in zip(middles, card.ratings, strict=True):
        played = counted(game.games, "game")
        canvas.text(_BAR_RIGHT, y, played, Font(34, MEDIUM), MIST, "right")
        write_rating(canvas, RIGHT - PAD - 16, y, game.rating, game.provisional)


def _rivals(canvas: Canvas, top: int, card: Card) -> None:
    middles = _list(canvas, top, "Head to head", [rival.name for rival in card.rivals])
    canvas.text(RIGHT - PAD, top + 38, "won – lost", LABEL, MIST, "right")
    for y, rival in zip(middles, card.rivals, strict=True):
        x, met = float(_BAR_LEFT), max(1, rival.wins + rival.ties + rival.losses)
        for count, fill, reach in ((rival.wins, GOOD, 14), (rival.ties, MIST, 9), (rival.losses, BAD, 5)):
            length = (_BAR_RIGHT - _BAR_LEFT) * count / met
            canvas.rect((x, y - reach, x + length, y + reach), fill)
            x += length
        canvas.text(RIGHT - PAD, y, f"{rival.wins} – {rival.losses}", Font(38), WHITE, "right", 190)
