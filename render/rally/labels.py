"""What is printed in the corners of a track card."""

from functools import lru_cache

from engine.games.rally.effects import SKILL, SPEED
from engine.games.rally.track import Section
from render.canvas import Canvas
from render.rally import colours as c
from render.rally.icons import TRAIT_ICONS, draw_icon
from render.rally.layout import Slot
from render.sprites import Pen, Sprite
from render.text import MEDIUM, Font
from render.theme import WHITE


def draw_costs(canvas: Canvas, slot: Slot, section: Section) -> None:
    left, top, right, _ = slot.box
    canvas.stamp(_cost(SPEED, section.distance), left + 30, top + 22, on=c.VOID)
    if section.difficulty:
        canvas.stamp(_cost(SKILL, section.difficulty), right - 30, top + 22, on=c.VOID)


def draw_signs(canvas: Canvas, slot: Slot, section: Section, number: int) -> None:
    left, _, right, bottom = slot.box
    canvas.stamp(_number(number), left + 24, bottom - 19, on=c.VOID)
    signs = [_recharge()] * section.recharge + [_one_way()] * section.one_way + [_pit()] * section.pit
    for sign in signs:
        right -= sign.image.width + 5
        canvas.stamp(sign, right + sign.image.width / 2, bottom - 5 - sign.image.height / 2, on=c.VOID)


@lru_cache(maxsize=32)
def _cost(trait: int, amount: int) -> Sprite:
    """A section's distance or difficulty. It is dark, so that only the racers stand out."""
    pen = _plate(50, 34)
    draw_icon(pen, TRAIT_ICONS[trait], (14, 17), 20, c.TRAITS[trait], c.VOID)
    pen.text(36, 17, str(amount), Font(30), c.TRAITS[trait])
    return pen.sprite()


@lru_cache(maxsize=32)
def _number(number: int) -> Sprite:
    pen = _plate(38, 28)
    pen.text(19, 14, str(number), Font(24, MEDIUM), c.HAZE)
    return pen.sprite()


@lru_cache(maxsize=1)
def _recharge() -> Sprite:
    pen = _plate(36, 38)
    draw_icon(pen, "bolt", (18, 19), 32, c.CHARGE, c.VOID)
    return pen.sprite()


@lru_cache(maxsize=1)
def _one_way() -> Sprite:
    pen = _plate(38, 38)
    draw_icon(pen, "back", (19, 19), 28, WHITE, c.VOID)
    draw_icon(pen, "slash", (19, 19), 32, c.LAVA, c.VOID)
    return pen.sprite()


@lru_cache(maxsize=1)
def _pit() -> Sprite:
    pen = _plate(52, 28)
    pen.text(26, 14, "PIT", Font(24), WHITE)
    return pen.sprite()


def _plate(width: int, height: int) -> Pen:
    pen = Pen(width, height)
    pen.rect((0, 0, width, height), c.VOID, 10)
    return pen
