"""Under the track: each stable's money and stats, and the week ahead."""

from functools import lru_cache

from engine.games.derby.calendar import SPEED_CAP
from engine.games.derby.training import SPEED_GAIN, STAMINA_GAIN
from engine.games.derby.view import FULL_RESERVE, STAMINA_CAP, View
from render.canvas import Canvas
from render.derby.colours import FLAME, WATER
from render.derby.course import STABLE_ROW, WIDTH, Course
from render.marks import seat_mark
from render.painter import Names
from render.palette import Colour
from render.sprites import Pen, Sprite
from render.text import BLACK, Font, fit
from render.theme import BAD, GOLD, GOOD, INK, MIST, NIGHT, PANEL, RULE, WHITE

_CASH, _SPEED, _STAMINA = 516, 650, 856  # Cash is right-aligned.
_NUMBER, _GAUGE = 76, 116
_RESERVE = 386  # Right-aligned.


def furniture(canvas: Canvas, course: Course) -> None:
    """The parts that are the same in every game."""
    y, font = course.stables + 28, Font(28)
    canvas.text(32, y, "Stable", font, MIST)
    canvas.text(_CASH, y, "Cash", font, MIST, "right")
    canvas.text(_SPEED + _NUMBER, y, "Speed", font, MIST)
    canvas.text(_STAMINA + _NUMBER, y, "Stamina", font, MIST)
    for seat in range(course.seats):
        top = course.row_top(seat)
        canvas.panel((16, top, WIDTH - 16, top + STABLE_ROW - 6), PANEL, 14)
        canvas.stamp(seat_mark(seat, 50), 52, top + STABLE_ROW / 2 - 3)
    canvas.rect((0, course.foot, WIDTH, course.height), GOLD)


def rows(canvas: Canvas, course: Course, view: View, names: Names) -> None:
    ahead = view.phase == "training"
    handicapped = [ahead and stable.out is None and stable.reserve < FULL_RESERVE for stable in view.stables]
    if any(handicapped):
        _weight(canvas, _RESERVE, course.stables + 28, "Next reserve")
    for seat, stable in enumerate(view.stables):
        y = course.row_top(seat) + STABLE_ROW / 2 - 3
        ink = WHITE if stable.out is None and not stable.has_resigned else MIST
        cash = canvas.text(_CASH, y, f"${stable.cash:,}", Font(40, BLACK), ink, "right")
        right = _CASH - cash - 20
        if handicapped[seat]:
            right = _weight(canvas, min(right, _RESERVE), y, str(stable.reserve)) - 8
        canvas.text(90, y, names[seat], Font(36), ink, width=right - 90)
        if stable.change:
            sign, colour = ("+", GOOD) if stable.change > 0 else ("−", BAD)
            canvas.text(_CASH + 12, y, f"{sign}{abs(stable.change)}", Font(30), colour, width=116)
        if stable.has_resigned:
            canvas.text(_SPEED, y, "Resigned", Font(32), BAD)
        elif stable.out is None:
            _gauge(canvas, _SPEED, y, stable.speed, stable.training.speed * SPEED_GAIN, SPEED_CAP, FLAME)
            allowed = _GAUGE * view.week.speed_cap / SPEED_CAP
            canvas.rect((_SPEED + _NUMBER + allowed, y - 9, _SPEED + _NUMBER + _GAUGE, y + 9), NIGHT)
            _gauge(
                canvas,
                _STAMINA,
                y,
                stable.stamina,
                stable.training.stamina * STAMINA_GAIN,
                STAMINA_CAP,
                WATER,
            )
        else:
            canvas.text(_SPEED, y, f"Bankrupt in week {stable.out}", Font(32), BAD)


def _weight(canvas: Canvas, right: float, y: float, text: str) -> float:
    """Marks a handicap. Returns where the mark begins."""
    left = right - canvas.text(right, y, text, Font(28), GOLD, "right") - 32
    canvas.stamp(_kettlebell(), left + 14, y - 1)
    return left


@lru_cache(maxsize=1)
def _kettlebell() -> Sprite:
    pen = Pen(28, 30)
    pen.line("M8 14 C4 0 24 0 20 14", GOLD, 3.4)
    pen.shape("M6 13 L22 13 25 27 3 27", GOLD, grow=1.5)
    return pen.sprite()


def _gauge(canvas: Canvas, x: float, y: float, stat: int, gain: int, cap: int, fill: Colour) -> None:
    """What the week's training added is white."""
    canvas.text(x + _NUMBER - 10, y, str(stat), Font(34), WHITE, "right")
    left = x + _NUMBER
    canvas.rect((left, y - 9, left + _GAUGE, y + 9), RULE)
    canvas.rect((left, y - 9, left + _GAUGE * stat / cap, y + 9), WHITE)
    canvas.rect((left, y - 9, left + _GAUGE * max(stat - gain, 0) / cap, y + 9), fill)


def foot(canvas: Canvas, course: Course, view: View, names: Names) -> None:
    y = (course.foot + course.height) / 2
    if view.phase == "over":
        best = [names[seat] for seat in view.champions]
        if not best:
            canvas.text(WIDTH / 2, y, "Ended with no champion", Font(40, BLACK), INK, "centre")
            return
        words = "is the champion" if len(best) == 1 else "share the title"
        name, font = fit(" and ".join(best), Font(40, BLACK), 660)
        canvas.text(WIDTH / 2, y, f"{name} {words}", font, INK, "centre")
        return
    prizes = " · ".join(f"${prize}" for prize in view.prizes if prize)
    if view.phase == "racing":
        canvas.text(WIDTH / 2, y, f"Racing for {prizes}", Font(38, BLACK), INK, "centre")
        return
    week = view.week
    when = "Last" if week.number == view.terms.last_week else "Next"
    soft = ", soft" if week.is_soft else ""
    used = canvas.text(28, y, f"{when}: {week.distance} steps{soft}", Font(38, BLACK), INK)
    terms = f"Entry ${week.fee}    {'' if soft else 'Prizes '}{prizes}"
    canvas.text(WIDTH - 28, y, terms, Font(32), INK, "right", WIDTH - 86 - used)
