"""Throws, drops, catches and scrambles."""

from engine.core.contract import MoveContext
from engine.games.rally import effects as fx
from engine.games.rally import orders
from engine.games.rally.effects import SKILL, SPEED, STRENGTH, TRAIT_NAMES, TRAITS
from engine.games.rally.rules.hands import consult, held, rescue
from engine.games.rally.rules.rolls import roll
from engine.games.rally.rules.travel import send_ball, travel
from engine.games.rally.state import State
from engine.games.rally.view import Race, Step


def throw(state: State, context: MoveContext, who: int, *, forwards: bool, dice: int) -> None:
    race = state.race
    distance, faces = roll(context, dice)
    to = race.track.thrown(race.ball, distance, forwards=forwards)
    way = "forwards" if forwards else "backwards"
    context.say(f"{race.name(who)} hurls the ball {way} to {race.track.place(to)}.")
    context.footnote(f"Throw: {faces}.")
    race.let_go = True
    send_ball(state, context, to)


def let_go(state: State, context: MoveContext, who: int) -> None:
    race = state.race
    race.carrier, race.let_go, state.stirred = None, True, True
    context.say(f"{race.name(who)} drops the ball at {race.track.place(race.ball)}.")


def knock_loose(state: State, context: MoveContext, who: int) -> bool:
    race = state.race
    if saviour := rescue(state, context, who, fx.CLING):
        context.say(f"{race.name(who)}'s {saviour} hangs on to the ball!")
        return False
    race.carrier, state.stirred = None, True
    context.say(f"**{race.name(who)} loses the ball!**")
    return True


def take_ball(state: State, context: MoveContext, who: int, verb: str) -> None:
    """The ball joins a racer in its own section, so it cannot cross the line here."""
    race = state.race
    race.carrier = who
    race.ball += race.track.offset(race.racers[who].at) - race.track.offset(race.ball)
    context.say(f"**{race.name(who)} {verb} the ball!**")


def check_ball(state: State, context: MoveContext, _: Step) -> None:
    race = state.race
    state.fight = None
    if not state.stirred or race.carrier is not None:
        return
    seats = race.scramblers(race.ball)
    if len(seats) == 1:
        take_ball(state, context, seats[0], "scoops up")
    elif seats:
        context.say("A scramble for the ball!")
        order, told = {}, []
        for trait in reversed(TRAITS):
            order[trait], totals = _contest(state, context, seats, trait)
            how = " on a tie-break" * (totals[0] == totals[1])
            others = ", ".join(map(str, totals[1:]))
            told.append(f"{TRAIT_NAMES[trait]}: {race.name(order[trait][0])}{how}, {totals[0]} to {others}.")
        context.footnote(" ".join(told))
        state.then(
            *[Step("catch", seat) for seat in order[SKILL]],
            Step("hit", order[STRENGTH][0]),
            Step("advance", order[SPEED][0]),
        )


def _contest(state: State, context: MoveContext, seats: list[int], trait: int) -> tuple[list[int], list[int]]:
    """The seats and their totals, highest first. Ties roll again: anywhere in Skill, else only at the top."""
    racers = state.race.racers
    totals = {
        seat: roll(context, 1 + racers[seat].points[trait])[0] + held(state, seat).bonus[fx.SCRAMBLE]
        for seat in seats
    }
    ranked = sorted(totals.values(), reverse=True)
    order: list[int] = []
    while len(order) < (len(seats) if trait == SKILL else 1):
        level = [seat for seat in seats if totals[seat] == ranked[len(order)]]
        order += _contest(state, context, level, trait)[0] if len(level) > 1 else level
    return order, ranked


def offer_catch(state: State, context: MoveContext, step: Step) -> None:
    if state.race.carrier is not None:
        return
    if state.race.turn == step.who:
        state.asked = step
    else:
        catch(state, context, step.who, orders.catches(consult(state, context, step.who)))


def catch(state: State, context: MoveContext, who: int, wanted: bool) -> None:
    if wanted:
        take_ball(state, context, who, "comes up with")
    else:
        context.say(f"{state.race.name(who)} leaves the ball alone.")


def hit_targets(race: Race, who: int) -> list[int]:
    rivals = race.rivals(who)
    return [seat for seat in race.scramblers(race.racers[who].at) if seat in rivals]


def offer_hit(state: State, context: MoveContext, step: Step) -> None:
    if targets := hit_targets(state.race, step.who):
        if state.race.turn == step.who:
            state.asked = step
        else:
            hit(state, context, step.who, orders.victim(consult(state, context, step.who), targets))


def hit(state: State, context: MoveContext, who: int, target: int | None) -> None:
    if target is not None:
        context.say(f"{state.race.name(who)} gets an elbow in on {state.race.name(target)}.")
        state.then(Step("hurt", target, who))


def offer_advance(state: State, context: MoveContext, step: Step) -> None:
    if state.race.turn == step.who:
        state.asked = step
    else:
        advance(state, context, step.who, orders.advances(consult(state, context, step.who)))


def advance(state: State, context: MoveContext, who: int, wanted: bool) -> None:
    if wanted:
        race = state.race
        to = race.track.ahead(race.racers[who].at)
        context.say(f"{race.name(who)} breaks away to {race.track.place(to)}.")
        travel(state, context, who, to, "stride")
