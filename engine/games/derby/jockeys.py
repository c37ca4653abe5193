"""How computers choose race orders when horses affect each other: guess the rivals' attacks, and reply."""

from collections.abc import Sequence
from math import exp
from random import Random

from engine.games.derby.forecast import TACTICAL_PLANS, Horse, expected_time, favoured, horse_in
from engine.games.derby.tactics import NO_ATTACK, attack_of, fortune_of
from engine.games.derby.training import room_for
from engine.games.derby.view import Fortune, View

BY_ATTACK = {attack_of(orders): orders for orders in TACTICAL_PLANS.values()}
_QUARTERS = tuple(BY_ATTACK)

Field = Sequence[int]  # An attack for each rival.
Odds = list[float]  # Of an attack in each quarter.

_USUAL = [0.3, 0.3, 0.25, 0.15]  # For a stranger.
_FADING = 0.7  # What is left of a habit a week later.
_REPEATS = 0.5
_SURPRISE = 0.3  # How often a rival is taken to do something else than expected.
_LUCK = 0.04  # Of a race's time. A horse that is this much quicker wins about three times in four.


def as_last_week(view: View, rivals: Sequence[int], rng: Random) -> Field:
    """A simple guess: rivals often do as they did."""

    def guess(attacks: Sequence[int]) -> int:
        repeats = attacks and attacks[-1] != NO_ATTACK and rng.random() < _REPEATS
        return attacks[-1] if repeats else rng.choices(_QUARTERS, _USUAL)[0]

    return [guess(view.stables[rival].attacks) for rival in rivals]


def likely_fields(view: View, rivals: Sequence[int], count: int, rng: Random) -> list[Field]:
    return list(zip(*(rng.choices(_QUARTERS, _read(view, rival), k=count) for rival in rivals), strict=True))


def _read(view: View, rival: int) -> Odds:
    """A rival either keeps to habits, or replies to last week's race. Its record says which is likelier."""
    others = [stable.attacks for seat, stable in enumerate(view.stables) if seat != rival]
    habit, reply, trust = _USUAL, _USUAL, 0.5  # `trust` is in the habit.
    for week, attack in enumerate(view.stables[rival].attacks):
        if attack:
            fit = trust * habit[attack - 1]
            trust = fit / (fit + (1 - trust) * reply[attack - 1])
        habit = _leaning(habit, [attack], 1 - _FADING)
        reply = _leaning(_USUAL, [past[week] % 4 + 1 for past in others if week < len(past)], 1 - _SURPRISE)
    return [trust * kept + (1 - trust) * replied for kept, replied in zip(habit, reply, strict=True)]


def _leaning(odds: Odds, towards: list[int], weight: float) -> Odds:
    return [
        (1 - weight) * odds[quarter - 1] + weight * towards.count(quarter) / len(towards)
        for quarter in _QUARTERS
    ]


def best_attack(view: View, horse: Horse, rivals: Sequence[int], fields: Sequence[Field]) -> int:
    """The quarter in which `horse` should beat the most rivals, over these fields."""
    horses = [horse, *(horse_in(view, rival, room_for(view, rival).trim(stamina=0)) for rival in rivals)]
    times: dict[tuple[int, int, Fortune], float] = {}

    def time(at: int, attacks: Sequence[int]) -> float:
        attack = attacks[at]
        key = at, attack, fortune_of(attack, [*attacks[:at], *attacks[at + 1 :]])
        if key not in times:
            times[key] = expected_time(favoured(horses[at], view.terms, key[2]), BY_ATTACK[attack])
        return times[key]

    def beaten(attacks: Sequence[int]) -> float:
        own = time(0, attacks)
        return sum(_chance(own, time(at, attacks)) for at in range(1, len(horses)))

    return max(_QUARTERS, key=lambda attack: sum(beaten((attack, *field)) for field in fields))


def _chance(own: float, theirs: float) -> float:
    return 1 / (1 + exp((own - theirs) / (own + theirs) * 2 / _LUCK))
