"""Reads a race for the picture: where each horse is at a moment, and the headline."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.games.derby.view import Race, Runner

ATTACK_IN = "Attack in "
_A_NECK = 0.005  # Of the distance.
_WON_BY = {"slipstream": "slips past", "clear lead": "gets clear"}


class Stretch(NamedTuple):
    """Steps run at one gait."""

    gait: str  # Its initial.
    start: float
    end: float


def winning_time(race: Race) -> float:
    return min(runner.time for runner in race.runners if runner.time is not None)


def step_at(race: Race, runner: Runner, turn: float) -> float:
    """Between frames, a horse is taken to move evenly."""
    frame = min(max(bisect_left(race.frames, turn), 1), len(race.frames) - 1)
    since, until = race.frames[frame - 1], min(race.frames[frame], runner.time or race.frames[frame])
    if turn >= until:
        return runner.steps[frame]
    before, after = runner.steps[frame - 1 : frame + 1]
    return before + (after - before) * (turn - since) / (until - since)


def pictured_step(race: Race, runner: Runner) -> float:
    """A finished race is shown as the winner crosses the line, with no horse ahead of one that beat it."""
    if not race.over or runner.margin is None or runner.place is None:
        return runner.covered
    return min(
        max(0, race.distance * (1 - _A_NECK * (runner.place - other.place)) - (other.margin or 0))
        for other in race.runners
        if other.place and other.place <= runner.place
    )


def stretches(runner: Runner, reached: float) -> Iterator[Stretch]:
    start: float = 0
    previous = ""
    for gait, frames in groupby(zip(runner.gaits, runner.steps, strict=True), key=lambda frame: frame[0]):
        end = min(reached, max(step for _, step in frames))
        tiring = min(end, runner.tired_at or 0)
        if gait == "t" and tiring > start:  # It tired between two frames.
            yield Stretch(previous, start, tiring)
            start = tiring
        if end > start:
            yield Stretch(gait, start, end)
            start = end
        previous = gait
    if reached > start:  # A long race has no frame for its latest turns.
        yield Stretch(runner.mark, start, reached)


def gap(race: Race, runner: Runner) -> str:
    """A few words under a horse's place. Places go by time, so margins do too."""
    if runner.time is None:
        return "still running"
    if runner.place == 1:
        return f"{runner.time:.1f} turns"
    behind = runner.time - winning_time(race)
    return f"+{behind:.1f} turns" if behind >= 0.05 else "by a nose"


def attack(runner: Runner) -> str:
    """Under a horse's name."""
    if not runner.attack:
        return ""
    return f"{ATTACK_IN}{runner.attack}" + ("" if runner.fortune == "no help" else f" · {runner.fortune}")


def verdict(race: Race) -> str:
    """How a lone winner won, to follow its name."""
    share = min(runner.margin or 0 for runner in race.runners if runner.place != 1) / race.distance
    if share < 0.01:
        return "wins by a nose"
    winner = next(runner for runner in race.runners if runner.place == 1)
    if winner.fortune in _WON_BY:
        return _WON_BY[winner.fortune]
    if share > 0.25:
        return "romps home"
    if not race.lead_changes:
        return "leads all the way"
    return "wins it late" if race.leads[-1].step > 0.8 * race.distance else "wins"
