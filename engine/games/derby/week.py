"""A week from start to end: secret plans, training, the race, prizes and bankruptcy."""

from msgspec.structs import replace

from engine.core.contract import MoveContext
from engine.core.options import Options
from engine.games.derby import commentary, previews
from engine.games.derby.calendar import Terms
from engine.games.derby.gaits import ordered_gait, starting_reserve
from engine.games.derby.race import line_up, run_turn, running
from engine.games.derby.rules import Rules
from engine.games.derby.state import State, Trainer, awaited, racing, solvent, view
from engine.games.derby.tactics import attack_of, fortune_of, free_sprints, reserve_with
from engine.games.derby.training import REST, cost, trained
from engine.games.derby.view import SIXTEENTHS, Gait, Plan, Race, Rein, Runner, Training
from engine.games.derby.words import race_title


def setup(rules: Rules, players: int, options: Options, context: MoveContext) -> State:
    weeks, budget, growth = options["weeks"], options["budget"], options["growth"]
    live = options["reins"] == "live"
    calendar = range(2, len(rules.distances) + 1)  # An untrained horse needs its first week.
    soft = context.dice.shuffled(calendar)[: rules.soft_weeks] if options.get("going") == "on" else []
    terms = Terms(
        version=rules.version,
        live=live,
        rising=options["fees"] == "rising",
        last_week=None if weeks == "none" else int(weeks),
        budget=None if budget == "open" else int(budget),
        growth=None if growth == "open" else int(growth),
        handicap=0 if options["handicap"] == "off" else int(options["handicap"]),
        tactics=options.get("tactics") == "on" and not live,  # An attack is part of the race orders.
        soft_weeks=tuple(sorted(soft)),
    )
    state = State([Trainer(rules.starting_cash) for _ in range(players)], terms)
    context.say(commentary.welcome(terms))
    context.say(commentary.next_race(state))
    return state


def apply(state: State, seat: int, move: Plan | Rein, context: MoveContext) -> None:
    if isinstance(move, Plan):
        state.trainers[seat].plan = move
    else:
        state.trainers[seat].rein = move
    context.say(previews.saved(view(state, seat), seat), to=seat)
    if any(awaited(state, other) for other in solvent(state)):
        return
    race = racing(state)
    if race is None:
        race = state.race = _train_and_enter(state)
        context.say(commentary.training(state))
    since = race.turn
    _ride(state, race, context)
    if race.over:
        for line in commentary.result(race, state.terms):
            context.say(line)
        context.footnote(commentary.times(race))
        _settle(state, race, context)
    else:
        context.say(commentary.progress(race, since))
    context.end_turn(race_title(state.terms.week(race.week)))


def _train_and_enter(state: State) -> Race:
    week, runners = state.terms.week(state.week), []
    for seat, trainer in enumerate(state.trainers):
        plan, trainer.plan = trainer.plan, None
        if plan is None:
            trainer.training, trainer.change = REST, 0
            continue
        training, bought = plan.training, trainer.bought
        trainer.previous, trainer.training = plan, training
        trainer.rein = Rein(orders=plan.orders) if plan.orders else None
        trainer.speed, trainer.stamina = trained(trainer.speed, trainer.stamina, training)
        trainer.change = -cost(training) - week.fee
        trainer.cash += trainer.change
        trainer.fees += week.fee
        trainer.bought = Training(bought.speed + training.speed, bought.stamina + training.stamina)
        if state.week == 1:
            trainer.opening = training
        stamina = trainer.stamina * week.stamina_factor
        reserve = starting_reserve(trainer.wins, state.terms.handicap)
        runners.append(Runner(seat, trainer.speed, stamina, reserve=reserve, orders=plan.orders))
    if state.terms.tactics:
        _match_attacks(state, runners)
    for runner in runners:
        runner.starting_reserve = runner.reserve
    prizes = state.terms.rules.prizes_for(len(runners))
    return line_up(Race(state.week, week.distance, week.fee, prizes, runners))


def _match_attacks(state: State, runners: list[Runner]) -> None:
    for runner in runners:
        assert runner.orders
        runner.attack = attack_of(runner.orders)
        state.trainers[runner.seat].attacks += (runner.attack,)
    for runner in runners:
        rival_attacks = [rival.attack for rival in runners if rival is not runner]
        runner.fortune = fortune_of(runner.attack, rival_attacks)
        runner.free_sprints = free_sprints(state.terms.rules, runner.fortune)
        runner.reserve = reserve_with(state.terms.rules, runner.fortune, runner.reserve)


def _ride(state: State, race: Race, context: MoveContext) -> None:
    """Runs turns until the race is over or somebody has to choose a gait."""
    line = race.distance * SIXTEENTHS
    while not race.over:
        field = running(race)
        if state.terms.live and any(awaited(state, runner.seat) for runner in field):
            return
        run_turn(race, [_take_gait(state.trainers[r.seat], r, line) for r in field], context.dice)


def _take_gait(trainer: Trainer, runner: Runner, line: int) -> Gait:
    """This turn's gait. It uses up one turn of a hold."""
    rein = trainer.rein
    if rein is None or runner.tired:
        return "tired"
    if rein.orders:
        return ordered_gait(
            rein.orders, runner.speed, runner.stamina, runner.reserve, runner.at, line, runner.free_sprints
        )
    trainer.rein = replace(rein, turns=rein.turns - 1) if rein.turns > 1 else None
    return rein.gait


def _settle(state: State, race: Race, context: MoveContext) -> None:
    next_fee = state.terms.week(state.week).next_fee
    for runner in race.runners:
        trainer = state.trainers[runner.seat]
        trainer.cash += runner.prize
        trainer.change += runner.prize
        trainer.winnings += runner.prize
        trainer.wins += runner.place == 1
        trainer.finish, trainer.rein = runner.place or 0, None
        if time := runner.time:
            trainer.best_times[race.distance] = min(time, trainer.best_times.get(race.distance, time))
    broke = [seat for seat in solvent(state) if state.trainers[seat].cash < next_fee]
    if broke == solvent(state):
        # Next week will not be run, so nobody is bankrupt: they rank by cash.
        context.say(commentary.nobody_can_pay(next_fee))
        state.is_over = True
        return
    for seat in broke:
        state.trainers[seat].out = state.week
        context.say(commentary.bankrupt(seat, state.trainers[seat].cash, next_fee))
    state.is_over = len(solvent(state)) == 1 or state.week == state.terms.last_week
    if not state.is_over:
        state.week += 1
        context.say(commentary.next_race(state))
        if burdens := commentary.burdens(state):
            context.footnote(burdens)
