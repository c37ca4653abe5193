"""A seat's private picture: their cards, with all that each one says."""

from collections import Counter
from functools import lru_cache

from engine.games.rally.cards import CARDS
from engine.games.rally.effects import TRAIT_NAMES, Card
from engine.games.rally.view import View
from render.canvas import Canvas
from render.painter import Names
from render.palette import Colour
from render.rally import colours as c
from render.rally.icons import icon, icon_of, ink_of
from render.sprites import Pen, Sprite, polar
from render.text import BLACK, MEDIUM, Font, wrap
from render.theme import INK, WHITE

_WIDTH = 1080
_ABREAST = 3
_GAP = 15
_CARD = (_WIDTH - _GAP) // _ABREAST - _GAP
_HEAD = 252  # All that is above the text.
_TEXT = Font(34, MEDIUM)
_LINE = 41


def hand(view: View, names: Names) -> Canvas | None:
    """Trait cards by deck, then the kit. While cards are being drafted, the row that they come from."""
    if view.seat is None:
        return None
    if view.phase in ("build", "draft"):
        keys = list(view.row)
    else:
        keys = [*sorted(view.hand, key=list(CARDS).index), *view.me.kit]
        keys += [part for part in view.me.parts if CARDS[part].effects]
    cards = list(Counter(keys).items())
    if not cards:
        return None
    rows = [cards[first : first + _ABREAST] for first in range(0, len(cards), _ABREAST)]
    heights = [_HEAD + _LINE * max(2, *(len(_lines(CARDS[key])) for key, _ in row)) + 34 for row in rows]
    canvas = Canvas.blank(c.PALETTE, _WIDTH, sum(heights) + _GAP * (len(rows) + 1), c.VOID)
    top = _GAP
    for row, height in zip(rows, heights, strict=True):
        left = (_WIDTH + _GAP - len(row) * (_CARD + _GAP)) // 2
        for key, copies in row:
            spent = key in view.me.spent
            canvas.paste(_face(key, height, spent), left, top)
            if spent or copies > 1:
                canvas.stamp(
                    _tag("SPENT" if spent else f"×{copies}"), left + _CARD - 76, top + 178, on=c.DECK
                )
            left += _CARD + _GAP
        top += height + _GAP
    return canvas


def _lines(card: Card) -> list[str]:
    return wrap(card.text, _TEXT, _CARD - 36)


@lru_cache(maxsize=64)
def _face(key: str, height: int, spent: bool) -> Canvas:
    card = CARDS[key]
    colour = c.STEEL if spent else ink_of(card)
    face = Canvas.blank(c.PALETTE, _CARD, height, c.VOID)
    face.panel((0, 0, _CARD, height), colour, 24)
    face.stamp(_window(colour), _CARD / 2, 141, on=colour)
    face.panel((6, _HEAD, _CARD - 6, height - 6), c.DECK, 18)
    face.text(_CARD / 2, 36, card.name, Font(42, BLACK, italic=True), INK, "centre", _CARD - 32, on=colour)
    face.stamp(icon(icon_of(card), 86, colour), _CARD / 2, 141, on=c.VOID)
    face.text(16, 104, card.badge, Font(60, BLACK, italic=True), WHITE, on=c.RAISED)
    kind = card.slot or card.kind
    label = kind if card.trait is None else f"{TRAIT_NAMES[card.trait]} {kind}"
    face.text(_CARD / 2, 232, label.upper(), Font(28, BLACK), INK, "centre", _CARD - 32, on=colour)
    lines = _lines(card)
    y = (_HEAD + height - 6 - _LINE * (len(lines) - 1)) / 2 - 2
    for number, line in enumerate(lines):
        face.text(_CARD / 2, y + number * _LINE, line, _TEXT, c.HAZE if spent else WHITE, "centre", on=c.DECK)
    return face


@lru_cache(maxsize=8)
def _window(colour: Colour) -> Sprite:
    """Rays round a medallion, for the card's icon."""
    width, height = _CARD - 12, 142
    middle = width / 2, height / 2
    pen = Pen(width, height)
    pen.rect((0, 0, width, height), c.RAISED)
    for angle in range(0, 360, 20):
        pen.shape([middle, polar(middle, width, angle - 5), polar(middle, width, angle + 5)], c.DECK)
    pen.disc(*middle, 68, colour)
    pen.disc(*middle, 64, c.VOID)
    return pen.sprite()


@lru_cache(maxsize=16)
def _tag(words: str) -> Sprite:
    pen = Pen(124, 56)
    wide = len(words) > 3
    pen.rect((0 if wide else 36, 0, 124, 56), WHITE, 16)
    pen.text(62 if wide else 80, 28, words, Font(30 if wide else 44, BLACK), INK)
    return pen.sprite()
