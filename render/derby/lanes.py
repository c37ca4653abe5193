"""The horses on the track, each with a trail that shows how it was ridden."""

from functools import lru_cache

from engine.core.phrases import ordinal
from engine.games.derby.view import FULL_RESERVE, TIRED_BELOW, Race, Runner
from render.canvas import Canvas
from render.derby.colours import FLAME, HEDGE, TURF, WATER
from render.derby.course import FINISH, HEDGE_TOP, WIDTH, Course
from render.derby.horse import GALLOP, HEIGHT, NOSE, PLOD, STAND, Pose, drop, horse
from render.derby.horse import WIDTH as HORSE_WIDTH
from render.derby.story import ATTACK_IN, Stretch, attack, gap, stretches
from render.marks import seat_mark
from render.sprites import Pen, Sprite
from render.text import BLACK, Font, width_of
from render.theme import GOLD, INK, MEDALS, NIGHT, RULE, SEATS, WHITE

# A faster gait has a thicker trail, so the colours are not needed to read it.
_TRAILS = {
    "f": ("Free sprint", GOLD, 18),
    "s": ("Sprint", FLAME, 18),
    "r": ("Run", WHITE, 12),
    "j": ("Jog", WATER, 6),
    "t": ("Tired", INK, 6),
}
_DASH = 16
_NAME = Font(38)
_SMALL = Font(30)
_RIDE = Font(32, italic=True)
_RIDE_BELOW = 42
_RESULTS = (FINISH + 20 + WIDTH) / 2


def distance_marks(canvas: Canvas, course: Course, distance: int) -> None:
    for quarter in (1, 2, 3):
        _on_hedge(canvas, course.x(quarter / 4), str(distance * quarter // 4))
        _tick(canvas, course.x(quarter / 4), 8)


def quarter_marks(canvas: Canvas, course: Course) -> None:
    for quarter in (1, 2, 3, 4):
        _on_hedge(
            canvas, course.x((quarter - 0.5) / 4), f"Quarter {quarter}" if quarter == 1 else str(quarter)
        )
        _tick(canvas, course.x((quarter - 1) / 4), 36)


def _on_hedge(canvas: Canvas, x: float, text: str) -> None:
    canvas.text(x, HEDGE_TOP + 19, text, Font(28), WHITE, "centre", on=HEDGE)


def _tick(canvas: Canvas, x: float, height: int) -> None:
    canvas.rect((x - 2, HEDGE_TOP + 42 - height, x + 2, HEDGE_TOP + 42), WHITE)


def legend(canvas: Canvas, course: Course, *, has_tactics: bool) -> None:
    x, y = 28.0, course.verge + 54
    for gait, (word, _, _) in _TRAILS.items():
        if has_tactics or gait != "f":
            _trail(canvas, gait, x, x + 44, y)
            x += 56 + canvas.text(x + 56, y, word, _SMALL, INK) + 46
    if not has_tactics:
        canvas.stamp(_crown(), x + 20, y)
        canvas.text(x + 48, y, "Took the lead", _SMALL, INK)


def name(canvas: Canvas, course: Course, seat: int, text: str, share: float, ride: str = "") -> None:
    """Behind the horse, or ahead of one that has run too small a share of the race to leave room."""
    nose, y = course.x(share), _name_y(course, seat, has_ride=bool(ride))
    behind, ahead = _room_behind(course, share), FINISH - nose - 36
    is_behind = behind >= min(ahead, max(width_of(text, _NAME), width_of(ride, _RIDE)))
    left, room = (course.start + 22, behind) if is_behind else (nose + 22, ahead)
    canvas.text(left, y, text, _NAME, INK, width=room, on=TURF)
    if ride:
        if width_of(ride, _RIDE) > room:
            ride = ride.removeprefix(ATTACK_IN)
        canvas.text(left, y + _RIDE_BELOW, ride, _RIDE, INK, width=room, on=TURF)


def name_if_clear(canvas: Canvas, course: Course, runner: Runner, text: str, share: float) -> None:
    """For an animation, where a name that moved about would be a distraction."""
    left, y = course.start + 22, _name_y(course, runner.seat, has_ride=bool(runner.attack))
    room, most = _room_behind(course, share), _room_behind(course, 0.9)
    if share == 0 or room >= min(width_of(text, _NAME), most):
        canvas.text(left, y, text, _NAME, INK, width=most, on=TURF)
    if runner.attack and 4 * share > runner.attack - 1 and room >= width_of(attack(runner), _RIDE):
        canvas.text(left, y + _RIDE_BELOW, attack(runner), _RIDE, INK, on=TURF)


def _name_y(course: Course, seat: int, *, has_ride: bool) -> float:
    return course.lane_top(seat) + course.lane * (0.26 if has_ride else 0.42)


def _room_behind(course: Course, share: float) -> float:
    return course.x(share) - NOSE * course.scale - course.start - 30


def empty_stall(canvas: Canvas, course: Course, seat: int) -> None:
    x, top = course.start / 2 + 4, course.lane_top(seat)
    canvas.stamp(_bunting(seat, course.start - 16), x, top + 14, on=TURF)
    canvas.stamp(seat_mark(seat, 76), x, top + course.lane / 2 + 8, on=TURF)


def stand(canvas: Canvas, course: Course, seat: int) -> None:
    _horse(canvas, course, seat, STAND, course.start)


def run(canvas: Canvas, course: Course, race: Race, runner: Runner, step: float, beat: int = 0) -> None:
    """The horse at a step of its race. `beat` counts through its stride."""
    seat, nose = runner.seat, course.x(step / race.distance)
    if step == 0:
        return stand(canvas, course, seat)
    if nose - NOSE * course.scale > course.start / 2 + 40:
        empty_stall(canvas, course, seat)
    y = course.lane_top(seat + 1) - 12
    ridden = list(stretches(runner, step))
    tired = runner.tired_at is not None and runner.tired_at <= step
    _horse(canvas, course, seat, _pose(ridden[-1], tired, beat), nose)
    for gait, start, end in ridden:
        _trail(
            canvas, gait, course.x(start / race.distance) + 4 * (start == 0), course.x(end / race.distance), y
        )
    free = 0.0
    # With attacks to follow, crowns would only hide the free sprints.
    for lead in () if any(other.attack for other in race.runners) else race.leads:
        x = max(course.x(lead.step / race.distance) - 14, course.start + 26)
        if lead.seat == seat and lead.step <= step and x >= free:
            canvas.stamp(_crown(), x, y - 6, on=TURF)
            free = x + 44
    if tired and runner.tired_at:
        canvas.stamp(_sweat(), course.x(runner.tired_at / race.distance) + 12, y - 6, on=TURF)


def result(canvas: Canvas, course: Course, race: Race, runner: Runner, place: int) -> None:
    y = course.lane_top(runner.seat) + course.lane / 2
    fill, ink = (MEDALS[place - 1], INK) if place <= len(MEDALS) else (RULE, WHITE)
    canvas.panel((_RESULTS - 90, y - 48, _RESULTS + 90, y + 8), fill, 14)
    if race.over and runner.prize:
        canvas.text(_RESULTS - 80, y - 20, ordinal(place), Font(36, BLACK), ink)
        canvas.text(_RESULTS + 80, y - 20, f"${runner.prize}", Font(30), ink, "right", on=fill)
    else:
        canvas.text(_RESULTS, y - 20, ordinal(place), Font(36, BLACK), ink, "centre")
    canvas.text(_RESULTS, y + 32, gap(race, runner), _SMALL, INK, "centre", 188, on=TURF)


def reserve(canvas: Canvas, course: Course, runner: Runner) -> None:
    """The notch is where tiredness begins."""
    y = course.lane_top(runner.seat) + course.lane / 2
    left, right = _RESULTS - 78, _RESULTS + 78
    canvas.text(_RESULTS, y - 34, "Tired" if runner.tired_at else "Reserve", Font(26), INK, "centre", on=TURF)
    canvas.text(_RESULTS, y, str(runner.reserve), Font(40, BLACK), INK, "centre", on=TURF)
    low = runner.reserve < 2 * TIRED_BELOW
    canvas.bar((left, y + 26, right, y + 44), runner.reserve / FULL_RESERVE, FLAME if low else WHITE, NIGHT)
    notch = left + (right - left) * TIRED_BELOW / FULL_RESERVE
    canvas.rect((notch - 2, y + 22, notch + 2, y + 48), RULE)


def _pose(latest: Stretch, tired: bool, beat: int) -> Pose:
    if tired:
        return PLOD[beat // 2 % len(PLOD)]
    return GALLOP[(beat // 2 if latest.gait == "j" else beat) % len(GALLOP)]


def _horse(canvas: Canvas, course: Course, seat: int, pose: Pose, nose: float) -> None:
    x, y = nose - (NOSE - HORSE_WIDTH / 2) * course.scale, course.lane_top(seat) + HEIGHT * course.scale / 2
    canvas.stamp(horse(seat, pose, course.scale), x, y - 11, on=TURF)


def _trail(canvas: Canvas, gait: str, left: float, right: float, y: float) -> None:
    _, fill, thickness = _TRAILS[gait]
    if gait == "f":  # An outline sets it apart from a sprint in any colours.
        canvas.rect((left, y - thickness / 2 - 4, right, y + thickness / 2 + 4), INK)
    dashes = [(x, min(x + _DASH * 0.6, right)) for x in range(round(left), round(right), _DASH)]
    for start, end in dashes if gait == "t" else [(left, right)]:
        canvas.rect((start, y - thickness / 2, end, y + thickness / 2), fill)


@lru_cache(maxsize=9)
def _bunting(seat: int, width: int) -> Sprite:
    pen, flag = Pen(width, 20), width / 7
    for at in range(7):
        pen.shape([(at * flag, 0), ((at + 1) * flag, 0), ((at + 0.5) * flag, 19)], SEATS[seat])
    return pen.sprite()


@lru_cache(maxsize=1)
def _crown() -> Sprite:
    pen = Pen(40, 34)
    outline = "M8 29 L4 9 13 17 20 5 27 17 36 9 32 29"
    pen.shape(outline, INK, grow=3.2)
    pen.shape(outline, GOLD, grow=0.5)
    return pen.sprite()


@lru_cache(maxsize=1)
def _sweat() -> Sprite:
    pen = Pen(26, 40)
    drop(pen, 13, 27, 12, WHITE)
    drop(pen, 13, 27, 8.5, WATER)
    return pen.sprite()
