"""The race call."""

from collections.abc import Sequence

from engine.core.contract import who
from engine.core.phrases import counted, ordinal
from engine.games.derby.calendar import PRIZES, distance_in, fee_in
from engine.games.derby.gaits import starting_reserve
from engine.games.derby.state import STARTING_CASH, State, solvent
from engine.games.derby.training import cost
from engine.games.derby.view import Race, Runner
from engine.games.derby.words import gains, listed, prize_list

WELCOME = (
    f"Welcome to the Derby! You each have ${STARTING_CASH} and an untrained horse. "
    "The last trainer with money wins."
)
_VERBS = {"sprint": "sprints", "run": "runs", "jog": "jogs", "tired": "plods"}


def next_race(state: State) -> str:
    fee, final = fee_in(state.week, state.rising), state.week == state.last_week
    entry = f"entry up to **${fee}**" if fee > fee_in(state.week - 1, state.rising) else f"entry ${fee}"
    burdened = [
        f"{who(seat)} {starting_reserve(state.trainers[seat].wins, state.handicap)}"
        for seat in solvent(state)
        if state.handicap and state.trainers[seat].wins
    ]
    return (
        f"**Week {state.week}{', the last' if final else ''}:** {distance_in(state.week)} steps, {entry}, "
        f"prizes {prize_list(PRIZES[len(solvent(state))])}."
    ) + (f" Past winners start with less reserve: {', '.join(burdened)}." if burdened else "")


def training(state: State) -> str:
    """Names together those who trained alike."""
    alike: dict[str, list[str]] = {}
    for seat in solvent(state):
        done = state.trainers[seat].training
        alike.setdefault(f"bought {gains(done)} (${cost(done)})" if cost(done) else "rested", []).append(
            who(seat)
        )
    return "**Training:** " + "; ".join(f"{listed(names)} {what}" for what, names in alike.items()) + "."


def progress(race: Race, since: int) -> str:
    """A live race, which was last told after turn `since`."""
    if race.turn == 0:
        return f"They are under starter's orders for {race.distance} steps. Choose your gait!"
    calls = []
    for runner in sorted(race.runners, key=lambda runner: (runner.place or 9, -runner.at)):
        if runner.place:
            calls.append(f"{who(runner.seat)} is home {ordinal(runner.place)}")
        else:
            spent = " and is **tired**" if runner.tired and runner.gait != "tired" else ""
            calls.append(f"{who(runner.seat)} {_VERBS[runner.gait]} to {int(runner.covered)}{spent}")
    turns = f"Turn {race.turn}" if race.turn == since + 1 else f"Turns {since + 1} to {race.turn}"
    return f"**{turns}:** {'; '.join(calls)}."


def result(race: Race) -> list[str]:
    order = sorted(race.runners, key=lambda runner: runner.place or 0)
    winners = [runner for runner in order if runner.place == 1]
    tired = sorted((runner.tired_at, runner.seat) for runner in order if runner.tired_at is not None)
    story = [_running(race), *(f"{who(seat)} {_tiring(step, race.distance)}." for step, seat in tired)]
    others = [
        f"{ordinal(runner.place)} {who(runner.seat)} ${runner.prize}"
        for runner in order[len(winners) :]
        if runner.place
    ]
    return [" ".join(story), " ".join([_finish(winners, order[1]), " · ".join(others)]).strip()]


def _tiring(step: int, distance: int) -> str:
    if step < 0.9 * distance:
        return f"tires at step {step}"
    return f"falters {counted(distance - step, 'step')} from home"


def _running(race: Race) -> str:
    first, last = race.leads[0], race.leads[-1]
    if race.lead_changes == 0:
        return f"They're off! {who(first.seat)} goes to the front and is never passed."
    where = "right on the line" if last.step == race.distance else f"at step {last.step}"
    if race.lead_changes == 1:
        return f"They're off! {who(first.seat)} sets the pace, until {who(last.seat)} sweeps past {where}."
    often = "twice" if race.lead_changes == 2 else f"{race.lead_changes} times"
    return (
        f"They're off! {who(first.seat)} breaks first, the lead changes hands {often}, "
        f"and {who(last.seat)} takes it {'back ' if last.seat == first.seat else ''}{where}."
    )


def _finish(winners: Sequence[Runner], second: Runner) -> str:
    names, best = listed([who(runner.seat) for runner in winners]), winners[0]
    if len(winners) > 1:
        return f"**A dead heat!** {names} cross together in {best.time:.2f} turns for ${best.prize} each."
    margin = round(second.margin or 0)
    gap = counted(margin, "step") if margin else "a nose"
    return f"**{names} wins by {gap}** in {best.time:.2f} turns and takes ${best.prize}."


def bankrupt(seat: int, cash: int, fee: int) -> str:
    return f"**{who(seat)} is bankrupt:** ${cash} will not pay the next ${fee} entry."


def champions(seats: Sequence[int]) -> str:
    return f"**{listed([who(seat) for seat in seats])} {'share' if len(seats) > 1 else 'wins'} the Derby!**"
