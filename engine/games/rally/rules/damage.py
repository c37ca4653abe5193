"""Damage, destruction and rebuilding."""

from engine.core.contract import MoveContext
from engine.games.rally import effects as fx
from engine.games.rally import orders
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import SKILL, SPEED, STRENGTH, TRAIT_NAMES, plus
from engine.games.rally.rules.hands import consult, discard_hand, rescue, supply
from engine.games.rally.state import State
from engine.games.rally.view import Racer, Step

KIT_LIMIT = 4
_STRUCK = (SKILL, SKILL, STRENGTH, STRENGTH, SPEED, SPEED)  # By the damage die's face.


def hurt(state: State, context: MoveContext, step: Step) -> None:
    """`other` deals one damage to `who`. A "hobble" is aimed at Speed."""
    race, who = state.race, step.who
    racer, name = race.racers[who], race.name(who)
    if race.turn != who and (saviour := rescue(state, context, who, fx.ARMOUR)):
        context.say(f"{name}'s {saviour} soaks up the damage.")
        return
    faces = []
    if step.kind == "hobble" and racer.points[SPEED]:
        trait = SPEED
    else:
        faces.append(context.dice.roll())
        while not racer.points[_STRUCK[faces[-1] - 1]] and not racer.kit:
            faces.append(context.dice.roll())
        trait = _STRUCK[faces[-1] - 1]
    if racer.points[trait]:
        racer.points = plus(racer.points, trait, -1)
        context.say(f"{name}'s {TRAIT_NAMES[trait]} falls to {racer.points[trait]}.")
    else:
        context.say(f"{name} has no {TRAIT_NAMES[trait]} left to lose.")
        state.then(Step("spoils", step.other, who))
    if faces:
        context.footnote(f"Damage die: {', then '.join(map(str, faces))}.")
    if not any(racer.points):
        _destroy(state, context, who)


def choose_spoils(state: State, context: MoveContext, step: Step) -> None:
    race = state.race
    defender = state.fight is not None and race.live and not race.racers[step.who].rank
    if len(race.racers[step.other].kit) > 1 and (defender or race.turn == step.who):
        state.asked = step
    else:
        strip(
            state, context, step.who, step.other, orders.spoil(consult(state, context, step.who), step.other)
        )


def strip(state: State, context: MoveContext, who: int, loser: int, key: str) -> None:
    race = state.race
    racer = race.racers[loser]
    racer.kit = tuple(other for other in racer.kit if other != key)
    racer.spent = tuple(other for other in racer.spent if other != key)
    context.say(f"{race.name(who)} rips away {race.name(loser)}'s **{CARDS[key].name}**.")


def repair(racer: Racer, trait: int, points: int) -> None:
    racer.points = plus(racer.points, trait, min(points, racer.full[trait] - racer.points[trait]))


def _destroy(state: State, context: MoveContext, who: int) -> None:
    race = state.race
    race.racers[who].destroyed = True
    state.records[who].wrecked += 1
    discard_hand(state, who)
    # What was still to happen to the wreck does not happen to the rebuilt racer.
    state.todo = [
        step
        for step in state.todo
        if step.who != who or step.kind not in ("hurt", "hobble", "fall", "advance")
    ]
    context.say(f"**{race.name(who)} is destroyed!**{' The ball rolls free.' if race.carrier == who else ''}")
    if race.carrier == who:
        race.carrier, state.stirred = None, True
    if race.turn == who:
        race.actions = 0
    if all(racer.destroyed for racer in race.racers[: race.seats]):
        rebuild_all(state, context)


def rebuild_all(state: State, context: MoveContext) -> None:
    race = state.race
    for who, racer in enumerate(race.racers):
        if racer.destroyed:
            racer.destroyed, racer.points, racer.kit, racer.spent = False, racer.full, (), ()
            racer.at = racer.laps * race.track.length
            if not racer.rank:
                left = supply(race)
                racer.kit = tuple(left.pop(context.dice.roll(len(left)) - 1) for _ in range(KIT_LIMIT))
            armed = f", with {names(racer.kit)}" if racer.kit else ""
            context.say(f"{race.name(who)} is rebuilt at the line{armed}.")
