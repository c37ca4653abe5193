"""Derby's board, and the animation of a race."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.games.derby.view import Race, View
from engine.games.derby.words import race_title
from render.canvas import Canvas
from render.derby import lanes, stables, story
from render.derby.colours import HEDGE, SKY, TURF
from render.derby.course import Course, scenery
from render.painter import Motion, Names, Painter
from render.text import BLACK, Font, fit, width_of
from render.theme import INK, RULE

_HEADLINE = Font(58, BLACK, italic=True)
_HEADLINE_WIDTH = 686
_FRAMES = 58


def board(view: View, names: Names) -> Canvas:
    course, race = Course(len(view.stables)), view.race
    canvas = _setting(course, view, names)
    if race is None:
        _headline(canvas, "A race to the finish")
        for seat, name in enumerate(names):
            lanes.name(canvas, course, seat, name, 0)
            lanes.stand(canvas, course, seat)
        return canvas
    _announce(canvas, race, names)
    for runner in race.runners:
        step = story.pictured_step(race, runner)
        lanes.name(
            canvas, course, runner.seat, names[runner.seat], step / race.distance, story.attack(runner)
        )
        lanes.run(canvas, course, race, runner, step, beat=0 if runner.place == 1 else runner.seat % 2)
        if runner.place:
            lanes.result(canvas, course, race, runner, runner.place)
        else:
            lanes.reserve(canvas, course, runner)
    return canvas


def _race_just_run(view: View) -> bool:
    return view.race is not None and view.race.over


def _race_frames(view: View, names: Names) -> Iterator[Canvas]:
    course, race = Course(len(view.stables)), view.race
    assert race is not None
    yield board(view, names)  # All that is seen where animations do not play.
    setting = _setting(course, _before_prizes(view, race), names)
    for frame in range(_FRAMES):
        canvas = setting.copy()
        turn = story.winning_time(race) * max(0, frame - 3) / (_FRAMES - 3)  # A breath in the stalls first.
        steps = [story.step_at(race, runner, turn) for runner in race.runners]
        if frame < 12:
            _headline(canvas, "They’re off!" if turn else "Under orders…")
        else:
            _leader(canvas, race, steps, names)
        for runner, step in zip(race.runners, steps, strict=True):
            lanes.name_if_clear(canvas, course, runner, names[runner.seat], step / race.distance)
            lanes.run(canvas, course, race, runner, step, frame + 2 * runner.seat)
        yield canvas


def _before_prizes(view: View, race: Race) -> View:
    """The view as the race began, so that the animation does not give the result away."""
    before = list(view.stables)
    for runner in race.runners:
        stable = before[runner.seat]
        cash, change = stable.cash - runner.prize, stable.change - runner.prize
        before[runner.seat] = replace(stable, cash=cash, change=change, out=None)
    return replace(view, phase="racing", prizes=race.prizes, stables=before)


@lru_cache(maxsize=8)
def _backdrop(course: Course, *, raced: bool, has_tactics: bool) -> Canvas:
    canvas = scenery(course)
    stables.furniture(canvas, course)
    if has_tactics:
        lanes.quarter_marks(canvas, course)
    if raced:
        lanes.legend(canvas, course, has_tactics=has_tactics)
    else:
        motto = "Train, race, and be the last stable with money"
        canvas.text(canvas.image.width / 2, course.verge + 54, motto, Font(32), INK, "centre")
    return canvas


def _setting(course: Course, view: View, names: Names) -> Canvas:
    """All that stands still during a race."""
    race = view.race
    canvas = _backdrop(course, raced=race is not None, has_tactics=view.terms.tactics).copy()
    shown = view.terms.week(race.week) if race else view.week
    turn = f" · turn {race.turn + 1}" if race and not race.over else ""
    canvas.text(32, 40, race_title(shown) + turn, Font(34), RULE, width=_HEADLINE_WIDTH, on=SKY)
    if not view.terms.tactics:
        lanes.distance_marks(canvas, course, shown.distance)
    if race:
        for seat in sorted(set(range(course.seats)) - {runner.seat for runner in race.runners}):
            lanes.empty_stall(canvas, course, seat)
            y = course.lane_top(seat) + course.lane / 2
            canvas.text(course.start + 22, y, "Not running", Font(32), HEDGE, on=TURF)
    stables.rows(canvas, course, view, names)
    stables.foot(canvas, course, view, names)
    return canvas


def _announce(canvas: Canvas, race: Race, names: Names) -> None:
    winners = [names[runner.seat] for runner in race.runners if runner.place == 1]
    if len(winners) > 1:
        _headline(canvas, "A dead heat!")
    elif winners:
        _about(canvas, winners[0], story.verdict(race) if race.over else "is home", "wins")
    elif race.turn:
        _leader(canvas, race, [runner.at for runner in race.runners], names)
    else:
        _headline(canvas, "Under orders…")


def _leader(canvas: Canvas, race: Race, steps: Sequence[float], names: Names) -> None:
    front = max(steps)
    if steps.count(front) > 1:
        _headline(canvas, "Neck and neck")
    else:
        _about(canvas, names[race.runners[steps.index(front)].seat], "leads", "leads")


def _about(canvas: Canvas, name: str, words: str, fewer_words: str) -> None:
    """A long name costs the headline its flourish before it is cut itself."""
    if width_of(f"{name} {words}", _HEADLINE) * 0.88 <= _HEADLINE_WIDTH:
        return _headline(canvas, f"{name} {words}")
    name, font = fit(name, _HEADLINE, _HEADLINE_WIDTH - width_of(f" {fewer_words}", _HEADLINE))
    _headline(canvas, f"{name} {fewer_words}", font)


def _headline(canvas: Canvas, text: str, font: Font = _HEADLINE) -> None:
    canvas.text(30, 98, text, font, INK, width=_HEADLINE_WIDTH, on=SKY)


PAINTER = Painter(board, motion=Motion(_race_just_run, _race_frames))
