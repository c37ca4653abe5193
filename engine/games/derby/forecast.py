"""Named race plans, and how a horse should fare under given orders."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import cycle, repeat
from random import Random
from typing import NamedTuple

from engine.games.derby.calendar import Terms
from engine.games.derby.gaits import FACES, ordered_gait, reserve_after, stride
from engine.games.derby.tactics import attack_of, fortune_of, free_sprints, reserve_with
from engine.games.derby.training import REST, trained
from engine.games.derby.view import FULL_RESERVE, SIXTEENTHS, TIRED_BELOW, Fortune, Orders, Training, View

PLAIN_PLANS = {
    "steady": Orders(("run", "run", "run", "run")),
    "flat out": Orders(("sprint", "sprint", "sprint", "sprint")),
    "breather": Orders(("sprint", "jog", "jog", "sprint")),
    "late charge": Orders(("run", "jog", "sprint", "sprint")),
}
TACTICAL_PLANS = {
    "flat out": PLAIN_PLANS["flat out"],
    "stalk": Orders(("run", "sprint", "sprint", "sprint")),
    "pounce": Orders(("run", "run", "sprint", "sprint")),
    "swoop": Orders(("run", "run", "run", "sprint")),
}

_AVERAGE_FACE = 3
_TIRING_RIDES = 10
_FEWEST_PAIRS = 3  # Of samples. A race too long for these is long enough for luck to even out.


def named_plans(terms: Terms) -> Mapping[str, Orders]:
    return TACTICAL_PLANS if terms.tactics else PLAIN_PLANS


class Horse(NamedTuple):
    """A horse with a race, or the rest of one, ahead of it."""

    speed: int
    stamina: int  # As it counts on this going.
    distance: int
    at: int = 0
    reserve: int = FULL_RESERVE
    free_sprints: int = 0


def favoured(horse: Horse, terms: Terms, fortune: Fortune) -> Horse:
    """The horse at the start, once it is known what comes of its attack."""
    rules = terms.rules
    return Horse(*horse[:4], reserve_with(rules, fortune, horse.reserve), free_sprints(rules, fortune))


def starts(horse: Horse, orders: Orders, terms: Terms) -> list[Horse]:
    """The horse as it may start: if its attack comes off, and if not. Without one, there is only one way."""
    attack = attack_of(orders)
    if not (terms.tactics and attack):
        return [horse]
    return [favoured(horse, terms, fortune_of(attack, rivals)) for rivals in ([attack - 1], [attack])]


def horse_in(view: View, seat: int, training: Training = REST) -> Horse:
    """The seat's horse where it is in a live race, or else at the start after `training`."""
    stable, week = view.stables[seat], view.week
    for runner in view.race.runners if view.race and not view.race.over else ():
        if runner.seat == seat:
            return Horse(runner.speed, runner.stamina, week.distance, runner.at, runner.reserve)
    speed, stamina = trained(stable.speed, stable.stamina, training)
    return Horse(speed, stamina * week.stamina_factor, week.distance, reserve=stable.reserve)


def _sample_spins() -> list[list[int]]:
    """Fixed runs of spins, each followed by its mirror image, so that good and bad luck cancel."""
    rng = Random(0)
    runs = [[1 + int(rng.random() * FACES) for _ in range(60)] for _ in range(20)]
    return [spins for run in runs for spins in (run, [FACES + 1 - face for face in run])]


_SAMPLES = _sample_spins()


@lru_cache(maxsize=1 << 15)
def expected_time(horse: Horse, orders: Orders, effort: int = 400) -> float:
    """An estimate of the turns still needed to reach the line, from about `effort` sampled turns."""
    rough, _ = _ride(horse, orders, repeat(_AVERAGE_FACE))
    pairs = int(effort / 2 / rough)
    if pairs < _FEWEST_PAIRS:
        return rough
    samples = _SAMPLES[: 2 * pairs]
    return sum(_ride(horse, orders, cycle(spins))[0] for spins in samples) / len(samples)


def quickest_plan(horse: Horse, terms: Terms) -> Orders:
    """For a horse that has the course to itself."""

    def time(orders: Orders) -> float:
        alone = favoured(horse, terms, fortune_of(attack_of(orders), ())) if terms.tactics else horse
        return expected_time(alone, orders)

    return min(named_plans(terms).values(), key=time)


def cannot_tire(orders: Orders) -> bool:
    return orders.spare and orders.kick != "likely"


def tiring(horses: Sequence[Horse], orders: Orders) -> tuple[float, int]:
    """In what share of some sampled rides a horse tires short of the line, and at about which step."""
    ends = [_ride(horse, orders, cycle(spins))[1] for horse in horses for spins in _SAMPLES[:_TIRING_RIDES]]
    steps = sorted(step for step in ends if step is not None)
    return len(steps) / len(ends), steps[len(steps) // 2] if steps else 0


def _ride(horse: Horse, orders: Orders, spins: Iterator[int]) -> tuple[float, int | None]:
    """The turns taken, and the step at which the horse tired."""
    speed, stamina, distance, at, reserve, free = horse
    line, turns = distance * SIXTEENTHS, 0
    while reserve >= TIRED_BELOW:
        gait = ordered_gait(orders, speed, stamina, reserve, at, line, free)
        move = stride(speed, gait, next(spins))
        if at + move >= line:
            return turns + (line - at) / move, None
        at, turns = at + move, turns + 1
        if free and gait == "sprint":
            free -= 1
        else:
            reserve = reserve_after(reserve, gait, stamina)
    return turns + (line - at) / stride(speed, "tired", _AVERAGE_FACE), at // SIXTEENTHS
