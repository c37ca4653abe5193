"""Builds, the draft and bets."""

from functools import cache, lru_cache
from itertools import product
from math import log
from random import Random

from engine.core.contract import Advice
from engine.games.rally.cards import CARDS, SLOTS
from engine.games.rally.computer.pace import section_efforts
from engine.games.rally.computer.styles import Style
from engine.games.rally.effects import SKILL, SPEED, STRENGTH, Points
from engine.games.rally.menus.setup import most_ranked
from engine.games.rally.ratings import rating
from engine.games.rally.review import family, outfit
from engine.games.rally.rules.setup import assemble, budget
from engine.games.rally.ruleset import Ruleset
from engine.games.rally.track import Track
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


@lru_cache(maxsize=256)
def merit(rules: Ruleset, track: Track, points: Points, duel: bool = False) -> float:
    """Pace, and the edge in fights. The weights were fitted to games between random builds."""
    pace = -log(sum(section_efforts(track, points)))
    fighting = 3.5 * (sum(points) - min(points)) + rules.strength_bonus[points[STRENGTH]]
    return (
        pace
        + (0.085 if duel else 0.055) * fighting
        - 0.03 * points[SPEED]
        - 0.02 * points[SKILL]
        - 0.2 * (not points[SPEED])
        - 0.03 * max(points)
    )


def build(view: View, style: Style, rng: Random) -> Advice:
    builds = _builds(view.rules, view.gear, budget(view, view.own))
    builds = [
        b for b in builds if b.points == style.points or style.family in (family(b.points), *outfit(b.parts))
    ] or builds
    if style.novice or style.family == "any":
        chosen = rng.choice(builds)
    elif style.expert:
        chosen = max(
            builds,
            key=lambda b: (
                merit(view.rules, view.track, b.points, view.seats == 2)
                + 0.05 * len(b.parts)
                + 0.15 * rng.random()
            ),
        )
    else:
        chosen = max(builds, key=lambda b: (min(b.points), sum(b.points), -max(b.points), rng.random()))
    why = "An even build can race, fight and catch on any track."
    if view.gear:
        fitted = {CARDS[key].slot: key for key in chosen.parts}
        return Advice(" ".join(fitted.get(slot, f"no {slot}") for slot in SLOTS), why)
    return Advice("speed {} strength {} skill {}".format(*chosen.points), why)


def _favourite(view: View, keys: list[str], kit: tuple[str, ...], style: Style, rng: Random) -> str:
    if style.novice:
        return rng.choice(keys)
    return max(keys, key=lambda key: rating(view.rules, key, kit) + 4 * rng.random())


def ranking(view: View, style: Style, rng: Random) -> Advice:
    listed: tuple[str, ...] = ()
    while len(listed) < most_ranked(view):
        listed += (_favourite(view, [key for key in view.row if key not in listed], listed[:1], style, rng),)
    return Advice(f"rank {' '.join(listed)}", "Extra actions, leaps and protection help in every race.")


def pick(view: View, style: Style, rng: Random) -> Advice:
    key = _favourite(view, list(view.row), view.me.kit, style, rng)
    return Advice(f"pick {key}", f"{CARDS[key].name} is one of the most useful cards left.")


def rank(view: View, style: Style, rng: Random) -> Advice:
    unlisted = [key for key in view.row if key not in view.ranking]
    if not unlisted:
        return Advice("rank none", "Every card is on your list, so all you can do is start again.")
    key = _favourite(view, unlisted, view.me.kit, style, rng)
    return Advice(f"rank {key}", f"{CARDS[key].name} is one of the most useful cards not on your list.")


def bet(view: View, style: Style, rng: Random) -> Advice:
    rivals = [seat for seat in range(view.seats) if view.racers[seat].team != view.me.team]
    last = min(rivals, key=lambda seat: (merit(view.rules, view.track, view.racers[seat].full), rng.random()))
    first, last = (view.members(view.racers[seat].team)[0] + 1 for seat in (view.own, last))
    return Advice(
        f"first {first} last {last}", "Back yourself, and bet against the build that suits this track least."
    )
