"""Runs a race a turn at a time, and keeps its story small."""

from collections.abc import Sequence
from fractions import Fraction
from operator import attrgetter

from engine.core.dice import Dice
from engine.games.derby.gaits import FACES, reserve_after, stride
from engine.games.derby.view import SIXTEENTHS, Gait, Lead, Race, Runner

_MOST_FRAMES = 60
_MOST_LEADS = 5
_AT = attrgetter("at")


def line_up(race: Race) -> Race:
    _add_frame(race)
    return race


def running(race: Race) -> list[Runner]:
    return [runner for runner in race.runners if runner.place is None]


def run_turn(race: Race, gaits: Sequence[Gait], dice: Dice) -> None:
    """Moves each horse that is still running, at its gait in `gaits`."""
    line, field = race.distance * SIXTEENTHS, running(race)
    race.turn += 1
    home = []
    for runner, gait in zip(field, gaits, strict=True):
        runner.gait, runner.spin = gait, dice.roll(FACES)
        move = stride(runner.speed, gait, runner.spin)
        runner.is_free = runner.free_sprints > 0 and gait == "sprint"
        if runner.is_free:
            runner.free_sprints -= 1
        else:
            runner.reserve = reserve_after(runner.reserve, gait, runner.stamina)
        runner.at += move
        if runner.at >= line:
            runner.crossed = (race.turn * move - (runner.at - line), move)
            home.append(runner)
        elif gait != "tired" and runner.tired:
            runner.tired_at = runner.at // SIXTEENTHS
    if len(field) == len(race.runners):
        _note_leader(race, home)
    if home:
        _place(race, home)
    gap = race.frames[1] if len(race.frames) > 1 else 1
    if race.over or race.turn % gap == 0:
        _add_frame(race)


def _crossing(runner: Runner) -> Fraction:
    assert runner.crossed
    return Fraction(*runner.crossed)


def _note_leader(race: Race, home: Sequence[Runner]) -> None:
    """Runs until the winner is home, and then takes the margins."""
    if home:
        front = min(home, key=_crossing)
        rest_of_turn = race.turn - _crossing(front)
        for runner in race.runners:
            then = runner.at - rest_of_turn * stride(runner.speed, runner.gait, runner.spin)
            runner.margin = round(float(race.distance - then / SIXTEENTHS), 2)
    else:
        *_, second, front = sorted(race.runners, key=_AT)
        if second.at == front.at:
            return
    if not race.leads or race.leads[-1].seat != front.seat:
        race.lead_changes += bool(race.leads)
        race.leads.append(Lead(front.seat, race.turn, min(race.distance, front.at // SIXTEENTHS)))
        del race.leads[1 : 1 - _MOST_LEADS]


def _place(race: Race, home: Sequence[Runner]) -> None:
    ahead = len(race.runners) - len(running(race))
    times = [_crossing(runner) for runner in home]
    for runner, time in zip(home, times, strict=True):
        first, shared = ahead + sum(other < time for other in times), times.count(time)
        runner.at = race.distance * SIXTEENTHS
        runner.place, runner.prize = first + 1, sum(race.prizes[first : first + shared]) // shared
    left = running(race)
    if len(left) == 1:
        left[0].place, left[0].prize = len(race.runners), race.prizes[-1]
    race.over = len(left) <= 1


def _add_frame(race: Race) -> None:
    if len(race.frames) == _MOST_FRAMES:
        # The length is not known in advance, so thin the story out as it grows.
        race.frames = race.frames[::2]
        for runner in race.runners:
            runner.steps, runner.gaits = runner.steps[::2], _thinned(runner.gaits)
    race.frames.append(race.turn)
    for runner in race.runners:
        runner.steps.append(runner.at // SIXTEENTHS)
        runner.gaits += runner.mark


def _thinned(marks: str) -> str:
    """Every second one. Sprints are few and tell the story, so a dropped one moves to the next frame."""
    pairs = zip(marks[1::2], marks[2::2], strict=False)
    return marks[0] + "".join(
        dropped if dropped in "fs" and kept in "rj" else kept for dropped, kept in pairs
    )
