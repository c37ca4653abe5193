"""The empty racecourse: sky, grandstand, rails, stalls and the winning post. Drawn once a table size."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from render.canvas import Canvas
from render.derby import horse
from render.derby.colours import COATS, FLAME, HAZE, HEDGE, HILL, MOWN, PALETTE, SHADOW, SKIN, SKY, TREE, TURF
from render.sprites import Pen, Sprite
from render.theme import BRONZE, GOLD, INK, MIST, NIGHT, RULE, SEATS, SILVER, WHITE

WIDTH = 1080
FINISH = 860
HEDGE_TOP = 178
TRACK_TOP = 226
STABLE_ROW = 66
_VERGE, _STABLES_HEAD, _FOOT = 84, 52, 78


@dataclass(frozen=True)
class Course:
    """Where things are. Fewer trainers get larger horses."""

    seats: int

    @property
    def scale(self) -> float:
        return {2: 1.08, 3: 0.98, 4: 0.88}[self.seats]

    @property
    def lane(self) -> int:
        return round(horse.HEIGHT * self.scale) + 4

    @property
    def start(self) -> int:
        return round(horse.WIDTH * self.scale) + 4

    @property
    def verge(self) -> int:
        return self.lane_top(self.seats)

    @property
    def stables(self) -> int:
        return self.verge + _VERGE

    @property
    def foot(self) -> int:
        return self.row_top(self.seats) + 8

    @property
    def height(self) -> int:
        return self.foot + _FOOT

    def lane_top(self, seat: int) -> int:
        return TRACK_TOP + seat * self.lane

    def row_top(self, seat: int) -> int:
        return self.stables + _STABLES_HEAD + seat * STABLE_ROW

    def x(self, share: float) -> float:
        """Of a horse's nose, when it has run this share of the race."""
        return self.start + (FINISH - self.start) * share


def scenery(course: Course) -> Canvas:
    canvas = Canvas.blank(PALETTE, WIDTH, course.height, SKY)
    canvas.blend(_horizon(), WIDTH / 2, HEDGE_TOP / 2 + 5)
    canvas.rect((0, HEDGE_TOP, WIDTH, TRACK_TOP), HEDGE)
    canvas.rect((0, TRACK_TOP, WIDTH, course.stables), TURF)
    for stripe in range(-3, 16, 2):
        canvas.rect((course.x(stripe / 12), TRACK_TOP, course.x((stripe + 1) / 12), course.verge), MOWN)
    for seat in range(1, course.seats):
        canvas.rect((0, course.lane_top(seat) - 1, WIDTH, course.lane_top(seat) + 1), SHADOW)
    canvas.rect((course.start, TRACK_TOP, course.start + 4, course.verge), WHITE)
    for row, top in enumerate(range(TRACK_TOP, course.verge, 10)):
        canvas.rect((FINISH, top, FINISH + 20, top + 10), WHITE)
        canvas.rect((FINISH + row % 2 * 10, top, FINISH + row % 2 * 10 + 10, top + 10), INK)
    _rail(canvas, TRACK_TOP - 6, 0)
    canvas.rect((0, course.verge + 6, WIDTH, course.stables), TURF)
    _rail(canvas, course.verge, 18)
    canvas.blend(_winning_post(), FINISH + 10, TRACK_TOP - 48)
    for seat in range(course.seats):
        _stall(canvas, course, seat)
    canvas.rect((0, course.stables, WIDTH, course.height), NIGHT)
    return canvas


def _rail(canvas: Canvas, top: int, posts: int) -> None:
    canvas.rect((0, top, WIDTH, top + 6), WHITE)
    for x in range(27, WIDTH, 54):
        canvas.rect((x - 2, top + 6, x + 2, top + 6 + posts), WHITE)


def _stall(canvas: Canvas, course: Course, seat: int) -> None:
    top, bottom, right = course.lane_top(seat), course.lane_top(seat + 1), course.start
    canvas.rect((0, top, right, bottom), TURF)
    for x in (4, right - 4):
        canvas.rect((x, top, x + 8, bottom), WHITE)
    canvas.rect((4, top - 2, right + 4, top + 4), WHITE)


def _winning_post() -> Sprite:
    pen = Pen(60, 96)
    pen.rect((26, 40, 34, 96), WHITE)
    for radius, fill in ((29, WHITE), (24, SEATS[0]), (13, WHITE)):
        pen.disc(30, 30, radius, fill)
    return pen.sprite()


@lru_cache(maxsize=1)
def _horizon() -> Sprite:
    pen = Pen(WIDTH, HEDGE_TOP + 10)
    scatter = Random(3)
    for x, y, size in ((668, 36, 0.9), (1010, 22, 0.7)):
        for across, up, radius in ((-34, 0, 12), (-12, 8, 20), (16, 4, 16), (38, 0, 12)):
            pen.disc(x + across * size, y - up * size, radius * size, WHITE)
        pen.rect((x - 34 * size, y, x + 38 * size, y + 12 * size), WHITE)
    pen.rect((0, 140, WIDTH, 188), HAZE)
    pen.shape("M0 156 Q120 134 260 158 Q380 174 500 150 Q640 126 800 150 L800 188 0 188", HILL)
    for x in range(-10, 760, 26):
        if scatter.random() < 0.8:
            pen.disc(x, scatter.uniform(174, 182), scatter.uniform(14, 22), TREE)
    _grandstand(pen, scatter)
    for x in range(0, WIDTH + 20, 20):
        pen.disc(x, 186, 13, HEDGE)
    return pen.sprite()


def _grandstand(pen: Pen, scatter: Random) -> None:
    left, bay = 744, 112
    pen.rect((left, 70, WIDTH, 188), RULE)
    for tier, y in enumerate(range(104, 170, 18)):
        for x in range(left + 10 + tier % 2 * 7, WIDTH, 14):
            lift = scatter.uniform(0, 3)
            pen.rect((x - 6, y - lift, x + 6, y + 16), scatter.choice((*SEATS, WHITE, GOLD, MIST)), 5)
            pen.disc(x, y - lift - 4, 4.2, scatter.choice((SKIN, SKIN, BRONZE, COATS[0].body)))
        pen.rect((left, y + 11, WIDTH, y + 14), SILVER)
    for x in range(left, WIDTH, bay):
        pen.rect((x - 3, 70, x + 3, 188), WHITE)
        peak = x + bay / 2
        pen.line([(peak, 44), (peak, 14)], INK, 2)
        pen.shape([(peak, 12), (peak + 26, 19), (peak, 27)], (GOLD, SEATS[2], FLAME)[(x - left) // bay])
        pen.shape(f"M{x - 14} 72 Q{peak - 16} 62 {peak} 38 Q{peak + 16} 62 {x + bay + 14} 72", WHITE)
    for at, x in enumerate(range(left - 14, WIDTH, 16)):
        pen.rect((x, 70, x + 16, 80), WHITE if at % 2 else SEATS[0])
        pen.disc(x + 8, 80, 8, WHITE if at % 2 else SEATS[0])
