"""Exact chances, and the sums of a fight, from what one seat may know."""

from functools import cache, lru_cache
from itertools import accumulate, product
from typing import NamedTuple

from engine.games.rally import effects as fx
from engine.games.rally import tuning
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import SPEED, STRENGTH, TRAITS, Points, plus
from engine.games.rally.holdings import Holdings, Keys, dearness, fight_value, holdings
from engine.games.rally.state import Stance
from engine.games.rally.view import PAIRS, Bout, Pair, Race, Racer, View

HURT, DROP, KNOCK = 1, 3, 5  # The margins from which the loser is damaged, drops the ball and falls back.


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


def fight_bonus(racer: Racer, held: Holdings, weapon: str, effects: list[fx.Effect]) -> int:
    """What a fighter adds for free."""
    return tuning.STRENGTH_BONUS[racer.points[STRENGTH]] + sum([held.armed(weapon, e) for e in effects])


def cards_value(cards: Keys, attacking: bool) -> int:
    return sum([fight_value(key, attacking) for key in cards])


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


def band(margin: int) -> int:
    """A margin, rounded towards 0 to the nearest that changes what happens."""
    size = abs(margin)
    size = KNOCK if size >= KNOCK else DROP if size >= DROP else min(size, HURT)
    return size if margin > 0 else -size


def outcomes(held: Holdings, bout: Bout, abilities: bool = True) -> dict[int, Keys]:
    """After the rolls: the cheapest cards for each band within reach, worst band first."""
    lists = [
        [(), *[(key,) for key in keys if abilities or not CARDS[key].recharges]]
        for keys in held.playable(bout.traits, bout.attacking)
    ]
    found: dict[int, Keys] = {}
    for cards in sorted([sum(chosen, ()) for chosen in product(*lists)], key=dearness):
        found.setdefault(outcome(bout, cards), cards)
    return dict(sorted(found.items()))


def outcome(bout: Bout, cards: Keys) -> int:
    margin = bout.total + cards_value(cards, bout.attacking) - bout.against
    if bout.attacking and margin > 0:
        margin += bout.force
    elif not bout.attacking and margin < 0:
        margin -= bout.force
    return band(margin)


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


def _drops(held: Holdings, knocked: float, beaten: float, tie: float, wrecked: float) -> float:
    """A carrier lets go after a tie or a heavy loss, unless a card saves it, and always when destroyed."""
    if held.bonus[fx.CLING]:
        return beaten * wrecked
    return tie + knocked + (beaten - knocked) * wrecked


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
        fight_bonus(me, held, weapon, attack_effects(view, view.own, target))
        + cards_value(stance.cards, attacking=True)
        - fight_bonus(rival, theirs, "", [fx.GUARD])
        - unseen
    )
    dice, rival_dice = fight_dice(me, stance.traits), 2 + sum(rival.points) - min(rival.points)
    win, lose = beats(dice, rival_dice, HURT - lead), beats(rival_dice, dice, HURT + lead)
    safe = held.armed(weapon, fx.PARRY)
    tie, loose = max(1 - win - lose, 0), 0.0
    if view.carrier == target:
        knocked = beats(dice, rival_dice, max(DROP - held.armed(weapon, fx.FORCE), HURT) - lead)
        hits = 1 + held.armed(weapon, fx.REND) - theirs.bonus[fx.ARMOUR]
        wrecked = _wrecked(rival.points, len(rival.kit), hits, bool(held.armed(weapon, fx.HOBBLE)))
        loose = _drops(theirs, knocked, win, tie, wrecked)
    elif view.carrier == view.seat:
        wrecked = _wrecked(me.points, len(me.kit), 0 if safe else 1, False)
        loose = _drops(held, beats(rival_dice, dice, DROP + lead), lose, tie, wrecked)
    return Odds(win, lose, 0.0 if safe else lose, loose)
