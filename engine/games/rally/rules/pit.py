"""A pit stop, and the shop."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.core.contract import MoveContext
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import TRAIT_NAMES, TRAITS, Card, Points, plus
from engine.games.rally.rules.ball import let_go
from engine.games.rally.rules.damage import KIT_LIMIT
from engine.games.rally.rules.hands import supply
from engine.games.rally.rules.scoring import score
from engine.games.rally.ruleset import Ruleset
from engine.games.rally.state import State
from engine.games.rally.view import Race, Racer, Step


class Ware(NamedTuple):
    key: str  # A card's, or a trait's name in lower case.
    price: int
    points: Points  # The buyer's traits afterwards.


def fitted(racer: Racer, slot: str) -> Card | None:
    return next((CARDS[key] for key in racer.parts if CARDS[key].slot == slot), None)


def _part_ware(rules: Ruleset, racer: Racer, part: Card) -> Ware:
    old, points = fitted(racer, part.slot), racer.full
    for trait in TRAITS:
        points = plus(points, trait, part.points[trait] - (old.points[trait] if old else 0))
    return Ware(part.key, max(part.credits - (old.credits if old else 0), 1) * rules.vp_per_credit, points)


def wares(race: Race, who: int) -> list[Ware]:
    """What this racer can afford and has room for."""
    rules, racer = race.rules, race.racers[who]
    stock = [Ware(TRAIT_NAMES[t].lower(), rules.point_price, plus(racer.full, t, 1)) for t in TRAITS]
    if len(racer.kit) < KIT_LIMIT and racer.vp >= rules.kit_price:
        stock += [Ware(key, rules.kit_price, racer.full) for key in supply(race)]
    if race.gear:
        stock += [_part_ware(rules, racer, part) for part in rules.parts if part.key not in racer.parts]
    return [ware for ware in stock if ware.price <= racer.vp and 0 < max(ware.points) <= rules.trait_cap]


def worth_stopping(race: Race, who: int) -> bool:
    racer = race.racers[who]
    return race.pit_open and bool(racer.points != racer.full or racer.spent or wares(race, who))


def pit_stop(state: State, context: MoveContext, who: int) -> None:
    race = state.race
    race.actions, race.pit_open, state.stirred = 0, False, False
    if race.carrier == who:
        let_go(state, context, who)
    state.then(Step("ball"), Step("service", who))


def service(state: State, context: MoveContext, step: Step) -> None:
    racer = state.race.racers[step.who]
    racer.points, racer.spent = racer.full, ()
    context.say(f"{state.race.name(step.who)} pulls into the pit: repaired and recharged.")
    if wares(state.race, step.who):
        state.asked = Step("shop", step.who)


def fit(racer: Racer, ware: Ware) -> None:
    card = CARDS.get(ware.key)
    racer.points = racer.full = ware.points
    if card and card.slot:
        racer.parts = (*[key for key in racer.parts if CARDS[key].slot != card.slot], card.key)
    elif card:
        racer.kit += (card.key,)


def ends_stop(race: Race, who: int, ware: Ware) -> bool:
    """Whether the shop would close by itself after this purchase."""
    if race.rules.shop_stays_open:
        return False
    racers = list(race.racers)
    racers[who] = replace(racers[who], vp=racers[who].vp - ware.price)
    fit(racers[who], ware)
    return not wares(replace(race, racers=racers), who)


def buy(state: State, context: MoveContext, who: int, ware: Ware) -> None:
    race, card = state.race, CARDS.get(ware.key)
    if not ends_stop(race, who, ware):
        state.asked = Step("shop", who)
    score(state, who, -ware.price, "the pit")
    fit(race.racers[who], ware)
    bought = card.name if card else f"a point of {ware.key.title()}"
    context.say(f"{race.name(who)} buys **{bought}** for {ware.price} VP.")


def leave(state: State, context: MoveContext, who: int) -> None:
    context.say(f"{state.race.name(who)} leaves the pit.")
