"""Exact chances, and the sums of a fight, from what one seat may know."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from engine.games.rally import effects as fx
from engine.games.rally.blows import DROP, HURT, KNOCK, hits_dealt
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import SPEED, STRENGTH, TRAITS, Points, plus
from engine.games.rally.holdings import Holdings, Keys, cards_value, fight_value, holdings
from engine.games.rally.state import Stance
from engine.games.rally.view import PAIRS, Pair, Race, Racer, View


@cache
def _ways(dice: int) -> list[int]:
    if not dice:
        return [1]
    fewer = _ways(dice - 1)
    return [sum(fewer[max(total - 6, 0) : total]) for total in range(6 * dice + 1)]


@cache
def tails(dice: int) -> list[float]:
    """By total: the chance of rolling at least that."""
    return [ways / 6**dice for ways in accumulate(reversed(_ways(dice)))][::-1]


def at_least(dice: int, total: int) -> float:
    return 1.0 if total <= dice else tails(dice)[total] if total <= 6 * dice else 0.0


def beats(dice: int, rival_dice: int, margin: int) -> float:
    """The chance of rolling at least `margin` more. Taking a die away is like adding one, less 7."""
    return at_least(dice + rival_dice, margin + 7 * rival_dice)


def fight_dice(racer: Racer, traits: Pair) -> int:
    return 2 + racer.points[traits[0]] + racer.points[traits[1]]


def initiative(race: Race, index: int, rival: int) -> bool:
    """Whether this fighter chooses cards after the rolls."""
    mine, theirs = race.racers[index], race.racers[rival]
    reflex = holdings(mine).bonus[fx.REFLEX] - holdings(theirs).bonus[fx.REFLEX]
    return mine.points[SPEED] + reflex > theirs.points[SPEED]


def attack_effects(race: Race, attacker: int, defender: int) -> list[fx.Effect]:
    """Those that add to this attack's total."""
    effects = [fx.EDGE]
    if race.charging and race.turn == attacker:
        effects.append(fx.CHARGE)
    if race.carrier == defender:
        effects.append(fx.HUNT)
    return effects


def fight_bonus(race: Race, racer: Racer, held: Holdings, weapon: str, effects: list[fx.Effect]) -> int:
    """What a fighter adds for free."""
    return race.rules.strength_bonus[racer.points[STRENGTH]] + sum([held.armed(weapon, e) for e in effects])


def strongest_cards(held: Holdings, traits: Pair, attacking: bool, abilities: bool = True) -> Keys:
    best = [
        max(keys, key=lambda key: fight_value(key, attacking)) for keys in held.playable(traits, attacking)
    ]
    return tuple([key for key in best if abilities or not CARDS[key].recharges])


@lru_cache(maxsize=256)
def best_stance(points: Points, held: Holdings, attacking: bool, abilities: bool = True) -> Stance:
    """The traits and cards with the highest average total."""
    stances = [Stance(pair, "", strongest_cards(held, pair, attacking, abilities)) for pair in PAIRS]
    return max(
        stances,
        key=lambda s: 3.5 * (points[s.traits[0]] + points[s.traits[1]]) + cards_value(s.cards, attacking),
    )


def most_dice(points: Points) -> Pair:
    return max(PAIRS, key=lambda pair: points[pair[0]] + points[pair[1]])


@lru_cache(maxsize=1024)
def _wrecked(points: Points, cards: int, hits: int, hobbled: bool) -> float:
    """The chance that so many hits destroy a racer who has so many cards to give up."""
    if not any(points):
        return 1.0
    if hits < sum(points):
        return 0.0
    struck = [SPEED] if hobbled and points[SPEED] else [t for t in TRAITS if points[t] or cards]
    after = [(plus(points, t, -1), cards) if points[t] else (points, cards - 1) for t in struck]
    return sum(_wrecked(*left, hits - 1, hobbled) for left in after) / len(after)


def _drops(
    race: Race, held: Holdings, beaten_by: Callable[[int], float], tie: float, wrecked: float
) -> float:
    """The chance that the carrier is parted from the ball. `beaten_by` is that of losing by a margin."""
    if held.bonus[fx.CLING]:
        tie = knocked = 0.0
    elif race.carrier_is_alone:  # They take it straight back, unless they fall away from it.
        tie, knocked = 0.0, beaten_by(KNOCK) * race.track.room_behind(race.ball, 1)
    else:
        knocked = beaten_by(DROP)
    return tie + knocked + (beaten_by(HURT) - knocked) * wrecked


class Odds(NamedTuple):
    win: float
    lose: float
    hurt: float
    loose: float  # The ball leaves whichever of the two carries it.


def attack_odds(view: View, target: int, stance: Stance, unseen: int = 0) -> Odds:
    """Against the defender's two highest traits and `unseen` more from cards that they may play."""
    me, rival, weapon = view.me, view.racers[target], stance.weapon
    held, theirs = holdings(me, view.hand), holdings(rival)
    lead = (
        fight_bonus(view, me, held, weapon, attack_effects(view, view.own, target))
        + cards_value(stance.cards, attacking=True)
        - fight_bonus(view, rival, theirs, "", [fx.GUARD])
        - unseen
    )
    dice, rival_dice = fight_dice(me, stance.traits), 2 + sum(rival.points) - min(rival.points)
    win, lose = beats(dice, rival_dice, HURT - lead), beats(rival_dice, dice, HURT + lead)
    taken = hits_dealt(held, weapon, attack_won=False)
    tie, loose, force = max(1 - win - lose, 0), 0.0, held.armed(weapon, fx.FORCE)
    if view.carrier == target:
        hits = hits_dealt(held, weapon, attack_won=True) - theirs.bonus[fx.ARMOUR]
        wrecked = _wrecked(rival.points, len(rival.kit), hits, hobbled=bool(held.armed(weapon, fx.HOBBLE)))
        loose = _drops(
            view, theirs, lambda by: beats(dice, rival_dice, max(by - force, HURT) - lead), tie, wrecked
        )
    elif view.carrier == view.seat:
        wrecked = _wrecked(me.points, len(me.kit), taken, hobbled=False)
        loose = _drops(view, held, lambda by: beats(rival_dice, dice, by + lead), tie, wrecked)
    return Odds(win, lose, lose if taken else 0.0, loose)
