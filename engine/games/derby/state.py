"""All that a game of Derby holds, and the part of it that each trainer sees."""

from msgspec import Struct
from msgspec.structs import replace

from engine.core.contract import Standing
from engine.games.derby.calendar import PRIZES, distance_in, fee_in
from engine.games.derby.gaits import starting_reserve
from engine.games.derby.training import REST, STARTING_STAT
from engine.games.derby.view import Plan, Race, Rein, Runner, Stable, Training, View

STARTING_CASH = 500


class Trainer(Struct):
    cash: int = STARTING_CASH
    speed: int = STARTING_STAT
    stamina: int = STARTING_STAT
    training: Training = REST  # The latest to be revealed.
    change: int = 0
    wins: int = 0
    finish: int = 0  # Its place in its latest race.
    out: int | None = None

    # Secret.
    plan: Plan | None = None
    previous: Plan | None = None
    rein: Rein | None = None

    # For the review.
    opening: Training = REST
    bought: Training = REST
    fees: int = 0
    winnings: int = 0
    best_times: dict[int, float] = {}  # By distance.


class State(Struct):
    trainers: list[Trainer]
    live: bool
    rising: bool
    last_week: int | None
    budget: int | None
    growth: int | None
    handicap: int
    week: int = 1
    race: Race | None = None
    ending: str | None = None


def solvent(state: State) -> list[int]:
    return [seat for seat, trainer in enumerate(state.trainers) if trainer.out is None]


def racing(state: State) -> Race | None:
    return state.race if state.race and not state.race.over else None


def runner_in(race: Race, seat: int) -> Runner | None:
    return next((runner for runner in race.runners if runner.seat == seat), None)


def has_a_say(state: State, seat: int) -> bool:
    """Whether the seat has a plan to make or a horse to ride, even if it has already chosen."""
    if state.ending or state.trainers[seat].out is not None:
        return False
    race = racing(state)
    runner = runner_in(race, seat) if race else None
    return runner is None or (runner.place is None and not runner.tired)


def awaited(state: State, seat: int) -> bool:
    trainer = state.trainers[seat]
    return (trainer.rein if racing(state) else trainer.plan) is None and has_a_say(state, seat)


def places(state: State) -> list[int]:
    """The longest solvent, then the richest, then the better in the last race."""
    merits = [(t.out or state.week + 1, t.cash, -t.finish) for t in state.trainers]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def standing(state: State) -> Standing:
    return Standing(
        round=state.week,
        heading=f"Week {state.week} · {distance_in(state.week)} steps",
        places=places(state),
        scores=[f"${trainer.cash}" for trainer in state.trainers],
        points=[trainer.cash for trainer in state.trainers],
        out=[seat for seat, trainer in enumerate(state.trainers) if trainer.out is not None],
        ending=state.ending,
    )


def _stable(state: State, seat: int, place: int) -> Stable:
    trainer = state.trainers[seat]
    return Stable(
        cash=trainer.cash,
        speed=trainer.speed,
        stamina=trainer.stamina,
        training=trainer.training,
        change=trainer.change,
        wins=trainer.wins,
        reserve=starting_reserve(trainer.wins, state.handicap),
        out=trainer.out,
        place=place,
        awaited=awaited(state, seat),
    )


def view(state: State, seat: int | None) -> View:
    race = state.race
    if race:
        runners = [replace(runner, steps=runner.steps[:]) for runner in race.runners]
        race = replace(race, runners=runners, frames=race.frames[:], leads=race.leads[:])
    own = None if seat is None else state.trainers[seat]
    return View(
        phase="over" if state.ending else "racing" if racing(state) else "training",
        week=state.week,
        distance=distance_in(state.week),
        fee=fee_in(state.week, state.rising),
        prizes=race.prizes if race and state.ending else list(PRIZES[len(solvent(state))]),
        stables=[_stable(state, at, place) for at, place in enumerate(places(state))],
        race=race,
        ending=state.ending,
        live=state.live,
        rising=state.rising,
        last_week=state.last_week,
        budget=state.budget,
        growth=state.growth,
        handicap=state.handicap,
        seat=seat,
        plan=own.plan if own else None,
        previous=own.previous if own else None,
        rein=own.rein if own else None,
    )
