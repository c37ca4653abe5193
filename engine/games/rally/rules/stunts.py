"""Cards that take an action: what each can be aimed at, and what it does."""

from collections.abc import Callable
from typing import NamedTuple

from engine.core.contract import MoveContext
from engine.games.rally import effects as fx
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import SKILL, TRAIT_NAMES, TRAITS, Card, Effect
from engine.games.rally.rules import ball
from engine.games.rally.rules.damage import repair
from engine.games.rally.rules.hands import discard_hand, draw_more
from engine.games.rally.rules.rolls import roll
from engine.games.rally.rules.travel import fall_back, send_ball, travel
from engine.games.rally.state import State
from engine.games.rally.view import Race, Step


class Stunt(NamedTuple):
    aimed_at: str  # What a target is: "racer", "trait", "sections", "way", or "" for the only one.
    targets: Callable[[Race, int, int], list[int]]  # For a racer and the card's number. None: not playable.
    perform: Callable[[State, MoveContext, int, int, int], None]  # Racer, card number and target.


def _if(playable: object) -> list[int]:
    return [0] if playable else []


def _leap(state: State, context: MoveContext, who: int, sections: int) -> None:
    race = state.race
    to = race.track.ahead(race.racers[who].at, sections)
    context.say(f"{race.name(who)} lands at {race.track.place(to)}.")
    travel(state, context, who, to, "card")


def _racers_ahead(race: Race, who: int, n: int) -> list[int]:
    at, lead = race.racers[who].at, race.track.lead
    return [i for i, racer in enumerate(race.racers) if 0 < lead(at, racer.at) <= n and not racer.destroyed]


def _tow(state: State, context: MoveContext, who: int, _: int, target: int) -> None:
    racers = state.race.racers
    _leap(state, context, who, state.race.track.lead(racers[who].at, racers[target].at))


def _ball_ahead(race: Race, who: int, n: int) -> list[int]:
    lead = race.track.lead(race.racers[who].at, race.ball)
    fair_game = race.carrier is None or race.carrier in race.rivals(who, n)
    return _if(fair_game and 0 < lead <= n and race.track.room_behind(race.ball, lead) == lead)


def _magnet(state: State, context: MoveContext, who: int, _: int, __: int) -> None:
    race = state.race
    lead = race.track.lead(race.racers[who].at, race.ball)
    if race.carrier is None:
        send_ball(state, context, race.track.ahead(race.ball, -lead))
    else:
        fall_back(state, context, race.carrier, lead)


def _carrier_within(race: Race, who: int, n: int) -> list[int]:
    return _if(race.carrier is not None and race.carrier in race.rivals(who, n))


def _steal(state: State, context: MoveContext, who: int, n: int, _: int) -> None:
    race = state.race
    assert race.carrier is not None
    mine, my_faces = roll(context, 1 + race.racers[who].points[SKILL])
    theirs, their_faces = roll(context, 1 + race.racers[race.carrier].points[SKILL])
    if mine + n > theirs:
        ball.take_ball(state, context, who, "steals")
    else:
        context.say(f"{race.name(race.carrier)} keeps the ball out of reach.")
    context.footnote(f"Skill {mine + n} ({my_faces}, bonus {n}) against {theirs} ({their_faces}).")


def _shakeable(race: Race, who: int, n: int) -> list[int]:
    is_idle = race.rules.skips_idle_choices and race.carrier_is_alone
    return [] if is_idle else _carrier_within(race, who, n)


def _quake(state: State, context: MoveContext, _: int, __: int, ___: int) -> None:
    assert state.race.carrier is not None
    ball.knock_loose(state, context, state.race.carrier)


def _jam(state: State, context: MoveContext, who: int, n: int, _: int) -> None:
    race = state.race
    rivals = race.rivals(who, n)
    context.reveal()
    for rival in rivals:
        racer = race.racers[rival]
        racer.spent = tuple(key for key in racer.kit + racer.parts if CARDS[key].recharges)
        discard_hand(state, rival)
    context.say(f"Lights out for {', '.join(race.name(rival) for rival in rivals)}.")


def _damaged(race: Race, who: int, _: int) -> list[int]:
    racer = race.racers[who]
    return [trait for trait in TRAITS if racer.points[trait] < racer.full[trait]]


def _repair(state: State, context: MoveContext, who: int, n: int, trait: int) -> None:
    racer = state.race.racers[who]
    repair(racer, trait, n)
    context.say(f"{TRAIT_NAMES[trait]} is back up to {racer.points[trait]}.")


def _recharge(state: State, _: MoveContext, who: int, __: int, ___: int) -> None:
    state.race.racers[who].spent = ()


def _overclock(state: State, _: MoveContext, __: int, n: int, ___: int) -> None:
    state.race.actions += n


def open_decks(race: Race) -> list[int]:
    return [trait for trait in TRAITS if race.decks[trait]]


STUNTS: dict[Effect, Stunt] = {
    fx.DASH: Stunt(
        "", lambda race, who, n: [0], lambda state, context, who, n, _: _leap(state, context, who, n)
    ),
    fx.REVERSE: Stunt(
        "sections",
        lambda race, who, n: list(range(1, race.track.room_behind(race.racers[who].at, n) + 1)),
        lambda state, context, who, _, sections: _leap(state, context, who, -sections),
    ),
    fx.TOW: Stunt("racer", _racers_ahead, _tow),
    fx.MAGNET: Stunt("", _ball_ahead, _magnet),
    fx.LOB: Stunt(
        "way",
        lambda race, who, n: [1, 0] if race.carrier == who else [],
        lambda state, context, who, n, way: ball.throw(state, context, who, forwards=bool(way), dice=n),
    ),
    fx.STEAL: Stunt("", lambda race, who, n: [] if race.let_go else _carrier_within(race, who, 0), _steal),
    fx.QUAKE: Stunt("", _shakeable, _quake),
    fx.SHOVE: Stunt(
        "racer",
        lambda race, who, n: race.rivals(who) if race.track.room_behind(race.racers[who].at, 1) else [],
        lambda state, context, _, n, target: fall_back(state, context, target, n),
    ),
    fx.ZAP: Stunt(
        "racer", Race.rivals, lambda state, _, who, n, target: state.then(Step("hurt", target, who))
    ),
    fx.JAM: Stunt("", lambda race, who, n: _if(race.rivals(who, n)), _jam),
    fx.REPAIR: Stunt("trait", _damaged, _repair),
    fx.RECHARGE: Stunt("", lambda race, who, n: _if(race.racers[who].spent), _recharge),
    fx.DRAW: Stunt(
        "trait",
        lambda race, who, n: open_decks(race),
        lambda state, context, who, n, trait: draw_more(state, context, who, trait, n),
    ),
    fx.OVERCLOCK: Stunt("", lambda race, who, n: _if(not race.acted), _overclock),
}


def stunt_of(card: Card) -> tuple[Stunt, int]:
    ((effect, n),) = card.effects.items()
    return STUNTS[effect], n


def targets_of(race: Race, who: int, card: Card) -> list[int]:
    stunt, n = stunt_of(card)
    return stunt.targets(race, who, n)
