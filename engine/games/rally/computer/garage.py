"""Builds, the draft and bets."""

from functools import cache, lru_cache
from itertools import product
from math import log
from random import Random

from engine.core.contract import Advice
from engine.games.rally import tuning
from engine.games.rally.cards import CARDS, PARTS, SLOTS
from engine.games.rally.computer.pace import section_efforts
from engine.games.rally.computer.styles import Style
from engine.games.rally.effects import SKILL, SPEED, STRENGTH, Points
from engine.games.rally.ratings import RATINGS
from engine.games.rally.review import family, outfit
from engine.games.rally.rules.setup import assemble, budget
from engine.games.rally.track import Track
from engine.games.rally.view import Build, View


@cache
def _builds(gear: bool, allowance: int) -> list[Build]:
    """Those that leave next to nothing unspent."""
    if gear:
        shelves = [[(), *[(part.key,) for part in PARTS if part.slot == slot]] for slot in SLOTS]
        sets = [sum(chosen, ()) for chosen in product(*shelves)]
        return [assemble(keys) for keys in sets if 0 <= allowance - sum(CARDS[k].credits for k in keys) <= 1]
    spread = range(tuning.TRAIT_CAP + 1)
    return [Build((a, b, allowance - a - b)) for a in spread for b in spread if allowance - a - b in spread]


@lru_cache(maxsize=256)
def merit(track: Track, points: Points, duel: bool = False) -> float:
    """Pace, and the edge in fights. The weights were fitted to games between random builds."""
    pace = -log(sum(section_efforts(track, points)))
    fighting = 3.5 * (sum(points) - min(points)) + tuning.STRENGTH_BONUS[points[STRENGTH]]
    return (
        pace
        + (0.085 if duel else 0.055) * fighting
        - 0.03 * points[SPEED]
        - 0.02 * points[SKILL]
        - 0.2 * (not points[SPEED])
        - 0.03 * max(points)
    )


def build(view: View, style: Style, rng: Random) -> Advice:
    builds = _builds(view.gear, budget(view, view.own))
    builds = [
        b for b in builds if b.points == style.points or style.family in (family(b.points), *outfit(b.parts))
    ] or builds
    if style.novice or style.family == "any":
        chosen = rng.choice(builds)
    elif style.expert:
        chosen = max(
            builds,
            key=lambda b: (
                merit(view.track, b.points, view.seats == 2) + 0.05 * len(b.parts) + 0.15 * rng.random()
            ),
        )
    else:
        chosen = max(builds, key=lambda b: (min(b.points), sum(b.points), -max(b.points), rng.random()))
    why = "An even build can race, fight and catch on any track."
    if view.gear:
        fitted = {CARDS[key].slot: key for key in chosen.parts}
        return Advice(" ".join(fitted.get(slot, f"no {slot}") for slot in SLOTS), why)
    return Advice("speed {} strength {} skill {}".format(*chosen.points), why)


def rating(view: View, key: str) -> float:
    """A second weapon is worth less, since an attack takes only one."""
    armed = CARDS[key].timing == "attack" and any(CARDS[held].timing == "attack" for held in view.me.kit)
    return RATINGS[key] - 3 * armed


def _favourite(view: View, keys: list[str], style: Style, rng: Random) -> str:
    if style.novice:
        return rng.choice(keys)
    return max(keys, key=lambda key: rating(view, key) + 4 * rng.random())


def pick(view: View, style: Style, rng: Random) -> Advice:
    key = _favourite(view, list(view.row), style, rng)
    return Advice(f"pick {key}", f"{CARDS[key].name} is one of the most useful cards left.")


def rank(view: View, style: Style, rng: Random) -> Advice:
    unlisted = [key for key in view.row if key not in view.ranking]
    if not unlisted:
        return Advice("rank none", "Every card is on your list, so all you can do is start again.")
    key = _favourite(view, unlisted, style, rng)
    return Advice(f"rank {key}", f"{CARDS[key].name} is one of the most useful cards not on your list.")


def bet(view: View, style: Style, rng: Random) -> Advice:
    rivals = [seat for seat in range(view.seats) if view.racers[seat].team != view.me.team]
    last = min(rivals, key=lambda seat: (merit(view.track, view.racers[seat].full), rng.random()))
    first, last = (view.members(view.racers[seat].team)[0] + 1 for seat in (view.own, last))
    return Advice(
        f"first {first} last {last}", "Back yourself, and bet against the build that suits this track least."
    )
