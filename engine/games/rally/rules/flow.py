"""Rounds, turns and drones, and the loop that runs the game until somebody must decide."""

from collections.abc import Callable

from engine.core.contract import MoveContext
from engine.games.rally.odds import most_dice
from engine.games.rally.rules import ball, combat, damage, pit, setup
from engine.games.rally.rules.hands import discard_hand, draw
from engine.games.rally.rules.scoring import finish
from engine.games.rally.rules.travel import travel
from engine.games.rally.state import Move, Stance, State
from engine.games.rally.view import Step

ACTIONS = 3


def apply(state: State, seat: int, move: Move, context: MoveContext) -> None:
    race = state.race
    if not move.aside:
        state.asked = None
        if state.posted:
            state.posted, race.trail, race.clashes = False, (), ()
    move.rule(state, context, seat, *move.chosen)
    while not (state.asked or race.ending or (race.phase != "race" and setup.waiting_for_all(state))):
        step = state.todo.pop()
        STEPS[step.kind](state, context, step)
    if race.ending:
        finish(state, context)


def _start(state: State, context: MoveContext, _: Step) -> None:
    state.race.phase, state.race.row = "race", ()
    context.say("**And they're off!**")
    context.end_turn("The start")
    state.then(Step("round"))


def _round(state: State, context: MoveContext, _: Step) -> None:
    race = state.race
    if race.round == race.round_limit:
        race.ending = f"Time is up after {race.round_limit} rounds."
        return
    race.round += 1
    racing = [seat for seat in range(race.seats) if not race.racers[seat].destroyed]
    gaps = [race.track.gap(race.racers[seat].at, race.ball) for seat in racing]
    farthest = [seat for seat, gap in zip(racing, gaps, strict=True) if gap == max(gaps)]
    first = context.dice.pick(farthest) if len(farthest) > 1 else farthest[0]
    why = "drawn by lot" if len(farthest) > 1 else "farthest from the ball"
    why = why if len(racing) > 1 else "the only racer left"
    last = ", the last" * (race.round == race.round_limit)
    context.say(f"{race.name(first)}, {why}, goes first in round {race.round}{last}.")
    state.then(
        *[Step("turn", (first + place) % race.seats) for place in range(race.seats)],
        *[Step("drone", drone) for drone in range(race.seats, len(race.racers))],
        Step("round"),
    )


def _turn(state: State, _: MoveContext, step: Step) -> None:
    race, who = state.race, step.who
    racer = race.racers[who]
    if racer.destroyed:
        return
    race.turn, race.actions, race.pit_open = who, ACTIONS, race.track.section(racer.at).pit
    racer.started = state.stirred = True
    discard_hand(state, who)
    state.then(Step("ball"), Step("draw", who), Step("act", who), Step("end"))


def _draw(state: State, context: MoveContext, step: Step) -> None:
    race = state.race
    for trait, points in enumerate(race.racers[step.who].points):
        if points:
            draw(state, context, step.who, trait, 1 if race.carrier == step.who else points)


def _act(state: State, _: MoveContext, step: Step) -> None:
    if state.race.actions:
        state.asked = step


def _end(state: State, context: MoveContext, _: Step) -> None:
    race = state.race
    race.turn, race.actions, state.posted = None, 0, True
    race.acted = race.pit_open = race.charging = race.let_go = False
    context.end_turn(f"Round {race.round}")


def _drone(state: State, _: MoveContext, step: Step) -> None:
    pounce = Step("pounce", step.who), Step("ball")
    state.then(*pounce, Step("patrol", step.who), *pounce)


def _patrol(state: State, context: MoveContext, step: Step) -> None:
    racer = state.race.racers[step.who]
    if not racer.destroyed:
        travel(state, context, step.who, state.race.track.ahead(racer.at), "stride")


def _pounce(state: State, context: MoveContext, step: Step) -> None:
    """A drone goes for the carrier, or else for whoever has the most VP."""
    race = state.race
    drone, state.stirred = race.racers[step.who], False
    if not drone.destroyed and (targets := race.rivals(step.who)):
        target = max(targets, key=lambda target: (target == race.carrier, race.racers[target].vp))
        combat.begin_fight(state, context, step.who, target, Stance(most_dice(drone.points)))


STEPS: dict[str, Callable[[State, MoveContext, Step], None]] = {
    "draft": setup.open_draft,
    "pick": setup.offer_pick,
    "bets": setup.open_bets,
    "start": _start,
    "round": _round,
    "turn": _turn,
    "draw": _draw,
    "act": _act,
    "end": _end,
    "drone": _drone,
    "patrol": _patrol,
    "pounce": _pounce,
    "hurt": damage.hurt,
    "hobble": damage.hurt,
    "spoils": damage.choose_spoils,
    "fall": combat.fall,
    "ball": ball.check_ball,
    "catch": ball.offer_catch,
    "hit": ball.offer_hit,
    "advance": ball.offer_advance,
    "service": pit.service,
}
