"""Builds, the draft and bets."""

from functools import cache
from itertools import product
from math import log
from random import Random

from engine.core.contract import Advice
from engine.games.rally.cards import CARDS, SLOTS
from engine.games.rally.computer import reasons
from engine.games.rally.computer.pace import efforts
from engine.games.rally.computer.styles import Style
from engine.games.rally.computer.weights import Weights
from engine.games.rally.effects import SKILL, SPEED, STRENGTH, Points
from engine.games.rally.menus.setup import most_ranked
from engine.games.rally.ratings import rating
from engine.games.rally.review import family, outfit
from engine.games.rally.rules.setup import assemble, budget
from engine.games.rally.ruleset import Ruleset
from engine.games.rally.view import Build, View


@cache
def _builds(rules: Ruleset, gear: bool, allowance: int) -> list[Build]:
    """Those that leave next to nothing unspent."""
    if gear:
        shelves = [[(), *[(part.key,) for part in rules.parts if part.slot == slot]] for slot in SLOTS]
        sets = [sum(chosen, ()) for chosen in product(*shelves)]
        return [assemble(keys) for keys in sets if 0 <= allowance - sum(CARDS[k].credits for k in keys) <= 1]
    spread = range(rules.trait_cap + 1)
    return [Build((a, b, allowance - a - b)) for a in spread for b in spread if allowance - a - b in spread]


def merit(view: View, weights: Weights, points: Points) -> float:
    """Pace, and the edge in fights."""
    fighting = 3.5 * (sum(points) - min(points)) + view.rules.strength_bonus[points[STRENGTH]]
    return (
        -log(efforts(view.track, points)[-1])
        + weights.fighting * fighting
        + weights.strength_point * points[STRENGTH]
        + weights.speed_point * points[SPEED]
        + weights.skill_point * points[SKILL]
        + weights.no_speed * (not points[SPEED])
        + weights.no_skill * (not points[SKILL])
        + weights.highest_trait * max(points)
        + weights.lopsided * max(max(points) - sum(points) / 2, 0)
    )


def build(view: View, style: Style, rng: Random) -> Advice:
    builds = _builds(view.rules, view.gear, budget(view, view.own))
    builds = [
        b for b in builds if b.points == style.points or style.family in (family(b.points), *outfit(b.parts))
    ] or builds
    if style.novice or style.family == "any":
        chosen = rng.choice(builds)
    elif style.expert:
        weights = style.weights
        chosen = max(
            builds,
            key=lambda b: (
                merit(view, weights, b.points)
                + weights.part * len(b.parts)
                + weights.build_whim * rng.random()
            ),
        )
    else:
        chosen = max(builds, key=lambda b: (min(b.points), sum(b.points), -max(b.points), rng.random()))
    if view.gear:
        fitted = {CARDS[key].slot: key for key in chosen.parts}
        return Advice(" ".join(fitted.get(slot, f"no {slot}") for slot in SLOTS), reasons.BUILD)
    return Advice("speed {} strength {} skill {}".format(*chosen.points), reasons.BUILD)


def _favourite(view: View, keys: list[str], kit: tuple[str, ...], style: Style, rng: Random) -> str:
    if style.novice:
        return rng.choice(keys)
    liked, whim = style.weights.liked, style.weights.draft_whim
    return max(keys, key=lambda key: rating(view.rules, key, kit) + liked.get(key, 0) + whim * rng.random())


def ranking(view: View, style: Style, rng: Random) -> Advice:
    listed: tuple[str, ...] = ()
    while len(listed) < most_ranked(view):
        listed += (_favourite(view, [key for key in view.row if key not in listed], listed[:1], style, rng),)
    return Advice(f"rank {' '.join(listed)}", reasons.DRAFT)


def pick(view: View, style: Style, rng: Random) -> Advice:
    key = _favourite(view, list(view.row), view.me.kit, style, rng)
    return Advice(f"pick {key}", reasons.DRAFT)


def rank(view: View, style: Style, rng: Random) -> Advice:
    unlisted = [key for key in view.row if key not in view.ranking]
    if not unlisted:
        return Advice("rank none", "Every card is on your list, so all you can do is start again.")
    key = _favourite(view, unlisted, view.me.kit, style, rng)
    return Advice(f"rank {key}", reasons.DRAFT)


def bet(view: View, style: Style, rng: Random) -> Advice:
    rivals = [seat for seat in range(view.seats) if view.racers[seat].team != view.me.team]
    last = min(rivals, key=lambda seat: (merit(view, style.weights, view.racers[seat].full), rng.random()))
    first, last = (view.members(view.racers[seat].team)[0] + 1 for seat in (view.own, last))
    return Advice(f"first {first} last {last}", reasons.BET)
