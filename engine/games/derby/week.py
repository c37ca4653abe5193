"""A week from start to end: secret plans, training, the race, prizes and bankruptcy."""

from msgspec.structs import replace

from engine.core.contract import MoveContext
from engine.core.options import Options
from engine.games.derby import commentary
from engine.games.derby.calendar import PRIZES, distance_in, fee_in
from engine.games.derby.gaits import ordered_gait, starting_reserve
from engine.games.derby.race import line_up, run_turn, running
from engine.games.derby.state import State, Trainer, awaited, places, racing, solvent
from engine.games.derby.training import REST, cost, trained
from engine.games.derby.view import SIXTEENTHS, Gait, Plan, Race, Rein, Runner, Training

LAST_SOLVENT = "Last trainer with money"
ALL_BANKRUPT = "Best of the last to go bankrupt"
RICHEST = "Richest after the final week"


def setup(players: int, options: Options, context: MoveContext) -> State:
    weeks, budget, growth = options["weeks"], options["budget"], options["growth"]
    state = State(
        trainers=[Trainer() for _ in range(players)],
        live=options["reins"] == "live",
        rising=options["fees"] == "rising",
        last_week=None if weeks == "none" else int(weeks),
        budget=None if budget == "open" else int(budget),
        growth=None if growth == "open" else int(growth),
        handicap=0 if options["handicap"] == "off" else int(options["handicap"]),
    )
    context.say(commentary.WELCOME)
    context.say(commentary.next_race(state))
    return state


def apply(state: State, seat: int, move: Plan | Rein, context: MoveContext) -> None:
    if isinstance(move, Plan):
        state.trainers[seat].plan = move
    else:
        state.trainers[seat].rein = move
    if any(awaited(state, other) for other in solvent(state)):
        return
    race = racing(state)
    if race is None:
        race = state.race = _train_and_enter(state)
        context.say(commentary.training(state))
    since = race.turn
    _ride(state, race, context)
    if race.over:
        for line in commentary.result(race):
            context.say(line)
        _settle(state, race, context)
    else:
        context.say(commentary.progress(race, since))
    context.end_turn()


def _train_and_enter(state: State) -> Race:
    fee, runners = fee_in(state.week, state.rising), []
    for seat, trainer in enumerate(state.trainers):
        plan, trainer.plan = trainer.plan, None
        if plan is None:
            trainer.training, trainer.change = REST, 0
            continue
        training, bought = plan.training, trainer.bought
        trainer.previous, trainer.training = plan, training
        trainer.rein = Rein(orders=plan.orders) if plan.orders else None
        trainer.speed, trainer.stamina = trained(trainer.speed, trainer.stamina, training)
        trainer.change = -cost(training) - fee
        trainer.cash += trainer.change
        trainer.fees += fee
        trainer.bought = Training(bought.speed + training.speed, bought.stamina + training.stamina)
        if state.week == 1:
            trainer.opening = training
        reserve = starting_reserve(trainer.wins, state.handicap)
        runners.append(Runner(seat, trainer.speed, trainer.stamina, reserve=reserve))
    return line_up(Race(state.week, distance_in(state.week), fee, list(PRIZES[len(runners)]), runners))


def _ride(state: State, race: Race, context: MoveContext) -> None:
    """Runs turns until the race is over or somebody has to choose a gait."""
    line = race.distance * SIXTEENTHS
    while not race.over:
        field = running(race)
        if state.live and any(awaited(state, runner.seat) for runner in field):
            return
        run_turn(race, [_take_gait(state.trainers[r.seat], r, line) for r in field], context.dice)


def _take_gait(trainer: Trainer, runner: Runner, line: int) -> Gait:
    """This turn's gait. It uses up one turn of a hold."""
    rein = trainer.rein
    if rein is None or runner.tired:
        return "tired"
    if rein.orders:
        return ordered_gait(rein.orders, runner.speed, runner.stamina, runner.reserve, runner.at, line)
    trainer.rein = replace(rein, turns=rein.turns - 1) if rein.turns > 1 else None
    return rein.gait


def _settle(state: State, race: Race, context: MoveContext) -> None:
    next_fee = fee_in(state.week + 1, state.rising)
    for runner in race.runners:
        trainer = state.trainers[runner.seat]
        trainer.cash += runner.prize
        trainer.change += runner.prize
        trainer.winnings += runner.prize
        trainer.wins += runner.place == 1
        trainer.finish, trainer.rein = runner.place or 0, None
        if time := runner.time:
            trainer.best_times[race.distance] = min(time, trainer.best_times.get(race.distance, time))
        if trainer.cash < next_fee:
            trainer.out = state.week
            context.say(commentary.bankrupt(runner.seat, trainer.cash, next_fee))
    left = len(solvent(state))
    if left > 1 and state.week != state.last_week:
        state.week += 1
        context.say(commentary.next_race(state))
    else:
        state.ending = RICHEST if left > 1 else LAST_SOLVENT if left else ALL_BANKRUPT
        context.say(commentary.champions([seat for seat, place in enumerate(places(state)) if place == 1]))
