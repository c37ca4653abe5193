"""How computers choose race orders when horses affect each other: guess the rivals' attacks, and reply."""

from collections.abc import Sequence
from math import exp
from random import Random

from engine.games.derby.forecast import TACTICAL_PLANS, Horse, expected_time, favoured, horse_in
from engine.games.derby.tactics import attack_of, fortune_of
from engine.games.derby.training import room_for
from engine.games.derby.view import Fortune, View

BY_ATTACK = {attack_of(orders): orders for orders in TACTICAL_PLANS.values()}
_QUARTERS = tuple(BY_ATTACK)

_USUAL = (0.3, 0.3, 0.25, 0.15)  # How often a stranger attacks in each quarter.
_HABIT = 1.0  # What the latest attack adds to that quarter's weight.
_FADING = 0.7  # What is left of that a week later.
_LUCK = 0.04  # Of a race's time. A horse that is this much quicker wins about three times in four.


def guess_attacks(view: View, rivals: Sequence[int], fields: int, rng: Random) -> list[tuple[int, ...]]:
    """Some likely fields: an attack for each rival, drawn with a lean towards its habits."""
    guesses = []
    for rival in rivals:
        weights, habit = list(_USUAL), _HABIT
        for attack in reversed(view.stables[rival].attacks):
            if attack:
                weights[attack - 1] += habit
            habit *= _FADING
        guesses.append(rng.choices(_QUARTERS, weights, k=fields))
    return list(zip(*guesses, strict=True))


def best_attack(view: View, horse: Horse, rivals: Sequence[int], fields: Sequence[Sequence[int]]) -> int:
    """The quarter in which `horse` should beat the most rivals, over these fields."""
    horses = [horse, *(horse_in(view, rival, room_for(view, rival).trim(1, 0)) for rival in rivals)]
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
