"""All that a game of Derby holds, and the part of it that each trainer sees."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.core.contract import Ranking, Standing
from engine.core.phrases import counted, ordinal
from engine.games.derby.calendar import STARTING_STAT, Terms
from engine.games.derby.gaits import starting_reserve
from engine.games.derby.training import REST
from engine.games.derby.view import Plan, Race, Rein, Runner, Stable, Training, View
from engine.games.derby.words import race_title

# Why a game is over. Who won is for the host to say.
ONE_SOLVENT = "Only one trainer could pay the next entry"
NONE_SOLVENT = "Nobody could pay the next entry"
FINAL_WEEK = "The final week was run"


class Trainer(Struct):
    cash: int
    speed: int = STARTING_STAT
    stamina: int = STARTING_STAT
    training: Training = REST  # The latest to be revealed.
    change: int = 0
    wins: int = 0
    finish: int = 0  # Its place in its latest race.
    out: int | None = None
    attacks: tuple[int, ...] = ()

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
    terms: Terms
    week: int = 1
    race: Race | None = None
    is_over: bool = False


def gather_terms(saved: dict[str, Any]) -> None:
    """Upgrades the first shape, which held loose options, and its ending as a sentence."""
    options = ("live", "rising", "last_week", "budget", "growth", "handicap")
    saved["terms"] = {"version": 1} | {key: saved.pop(key) for key in options}
    saved["is_over"] = saved.pop("ending") is not None
    # It called trainers bankrupt even over a week that nobody would run. They rank by cash either way.
    trainers = saved["trainers"]
    if saved["week"] == saved["terms"]["last_week"] or all(trainer["out"] for trainer in trainers):
        for trainer in trainers:
            if trainer["out"] == saved["week"]:
                trainer["out"] = None


def solvent(state: State) -> list[int]:
    return [seat for seat, trainer in enumerate(state.trainers) if trainer.out is None]


def racing(state: State) -> Race | None:
    return state.race if state.race and not state.race.over else None


def runner_in(race: Race, seat: int) -> Runner | None:
    return next((runner for runner in race.runners if runner.seat == seat), None)


def has_a_say(state: State, seat: int) -> bool:
    """Whether the seat has a plan to make or a horse to ride, even if it has already chosen."""
    if state.is_over or state.trainers[seat].out is not None:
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


def _ending(state: State) -> str | None:
    if not state.is_over:
        return None
    if state.week == state.terms.last_week:
        return FINAL_WEEK
    return ONE_SOLVENT if len(solvent(state)) == 1 else NONE_SOLVENT


def _bankruptcy(state: State, cash: int, week: int) -> str:
    sequel = "" if state.is_over else " You have no more moves, and the others race on."
    fee = state.terms.week(week).next_fee
    return f"You went bankrupt in week {week}: ${cash} would not pay the next ${fee} entry.{sequel}"


def _note(state: State, trainer: Trainer) -> str:
    level = (t for t in state.trainers if (t.out, t.cash) == (trainer.out, trainer.cash))
    if state.is_over and any(t.finish != trainer.finish for t in level):
        when = f"week {trainer.out}" if trainer.out else "the last race"
        return f"Level on cash, {ordinal(trainer.finish)} in {when}"
    return f"Out in week {trainer.out}" if trainer.out else f"{counted(trainer.wins, 'race')} won"


def standing(state: State) -> Standing:
    trainers = state.trainers
    benched = {seat: _bankruptcy(state, t.cash, t.out) for seat, t in enumerate(trainers) if t.out}
    return Standing(
        round=state.week,
        heading=race_title(state.terms.week(state.week)),
        places=places(state),
        scores=[f"${trainer.cash}" for trainer in trainers],
        points=[trainer.cash for trainer in trainers],
        ending=_ending(state),
        out=list(benched),
        benched=benched,
        notes=[_note(state, trainer) for trainer in trainers],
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
        reserve=starting_reserve(trainer.wins, state.terms.handicap),
        out=trainer.out,
        place=place,
        awaited=awaited(state, seat),
        attacks=trainer.attacks,
    )


def view(state: State, seat: int | None) -> View:
    race = state.race
    if race:
        runners = [replace(runner, steps=runner.steps[:]) for runner in race.runners]
        race = replace(race, runners=runners, frames=race.frames[:], leads=race.leads[:])
    own = None if seat is None else state.trainers[seat]
    order = places(state)
    return View(
        phase="over" if state.is_over else "racing" if racing(state) else "training",
        week=state.terms.week(state.week),
        prizes=race.prizes if race and state.is_over else state.terms.rules.prizes_for(len(solvent(state))),
        stables=[_stable(state, at, place) for at, place in enumerate(order)],
        race=race,
        ending=_ending(state),
        champions=_firsts(order) if state.is_over else [],
        terms=state.terms,
        seat=seat,
        plan=own.plan if own else None,
        previous=own.previous if own else None,
        rein=own.rein if own else None,
    )


def _firsts(order: list[int]) -> list[int]:
    return [seat for seat, place in enumerate(order) if place == 1]


def ranked(seen: View, ranking: Ranking) -> View:
    order = ranking.places or [stable.place for stable in seen.stables]
    stables = [
        replace(stable, place=order[seat], has_resigned=seat in ranking.resigned)
        for seat, stable in enumerate(seen.stables)
    ]
    if ranking.is_final:
        return replace(seen, stables=stables, phase="over", champions=_firsts(ranking.places))
    return replace(seen, stables=stables, champions=[])
