"""A pit stop, and the shop."""

from typing import NamedTuple

from engine.core.contract import MoveContext
from engine.games.rally import tuning
from engine.games.rally.cards import CARDS, PARTS
from engine.games.rally.effects import TRAIT_NAMES, TRAITS, Card, Points, plus
from engine.games.rally.rules.ball import let_go
from engine.games.rally.rules.damage import KIT_LIMIT
from engine.games.rally.rules.hands import supply
from engine.games.rally.rules.scoring import score
from engine.games.rally.state import State
from engine.games.rally.view import Race, Racer, Step


class Ware(NamedTuple):
    key: str  # A card's, or a trait's name in lower case.
    price: int
    points: Points  # The buyer's traits afterwards.


def _fitted(racer: Racer, slot: str) -> Card | None:
    return next((CARDS[key] for key in racer.parts if CARDS[key].slot == slot), None)


def _part_ware(racer: Racer, part: Card) -> Ware:
    old, points = _fitted(racer, part.slot), racer.full
    for trait in TRAITS:
        points = plus(points, trait, part.points[trait] - (old.points[trait] if old else 0))
    return Ware(part.key, max(part.credits - (old.credits if old else 0), 1) * tuning.VP_PER_CREDIT, points)


def wares(race: Race, who: int) -> list[Ware]:
    """What this racer can afford and has room for."""
    racer = race.racers[who]
    stock = [Ware(TRAIT_NAMES[t].lower(), tuning.POINT_PRICE, plus(racer.full, t, 1)) for t in TRAITS]
    if len(racer.kit) < KIT_LIMIT and racer.vp >= tuning.KIT_PRICE:
        stock += [Ware(key, tuning.KIT_PRICE, racer.full) for key in supply(race)]
    if race.gear:
        stock += [_part_ware(racer, part) for part in PARTS if part.key not in racer.parts]
    return [ware for ware in stock if ware.price <= racer.vp and 0 < max(ware.points) <= tuning.TRAIT_CAP]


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
    _browse(state, step.who)


def _browse(state: State, who: int) -> None:
    if wares(state.race, who):
        state.asked = Step("shop", who)


def buy(state: State, context: MoveContext, who: int, ware: Ware) -> None:
    racer, card = state.race.racers[who], CARDS.get(ware.key)
    score(state, who, -ware.price, "the pit")
    racer.points = racer.full = ware.points
    if card and card.slot:
        racer.parts = (*[key for key in racer.parts if CARDS[key].slot != card.slot], card.key)
    elif card:
        racer.kit += (card.key,)
    bought = card.name if card else f"a point of {ware.key.title()}"
    context.say(f"{state.race.name(who)} buys **{bought}** for {ware.price} VP.")
    _browse(state, who)


def leave(state: State, context: MoveContext, who: int) -> None:
    context.say(f"{state.race.name(who)} is ready to race again.")
