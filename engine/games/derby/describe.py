"""A view in words."""

from engine.core.contract import who
from engine.core.phrases import counted, ordinal
from engine.games.derby.training import cost
from engine.games.derby.view import FULL_RESERVE, Race, Runner, View
from engine.games.derby.words import gains, orders_text, prize_list


def describe(view: View) -> str:
    if view.ending:
        lines = [f"Derby ended in week {view.week}. {view.ending}."]
    else:
        lines = [
            f"Week {view.week}: {view.distance} steps, entry ${view.fee}, prizes {prize_list(view.prizes)}."
        ]
    for seat, stable in sorted(enumerate(view.stables), key=lambda pair: pair[1].place):
        out = f", bankrupt in week {stable.out}" if stable.out else ""
        note = out or (f", starting reserve {stable.reserve}" if stable.reserve < FULL_RESERVE else "")
        lines.append(f"{who(seat)}: ${stable.cash}, speed {stable.speed}, stamina {stable.stamina}{note}.")
    if view.race:
        lines.append(_race(view.race))
    return "\n".join(lines)


def _race(race: Race) -> str:
    order = sorted(race.runners, key=lambda runner: (runner.place or 9, -runner.at))
    when = f"Week {race.week}'s race" if race.over else f"After {counted(race.turn, 'turn')}"
    return f"{when}: {'; '.join(map(_runner, order))}."


def _runner(runner: Runner) -> str:
    tired = "" if runner.tired_at is None else f", tired at step {runner.tired_at}"
    if runner.place is None:
        return f"{who(runner.seat)} at step {int(runner.covered)}{tired or f', reserve {runner.reserve}'}"
    how = f"{runner.margin:.0f} steps behind" if runner.place > 1 else f"in {runner.time:.2f} turns"
    return f"{ordinal(runner.place)} {who(runner.seat)}, {how}{tired}, ${runner.prize}"


def secrets(view: View) -> str:
    if view.plan:
        training, orders = view.plan.training, view.plan.orders
        told = f"**Your plan for week {view.week}:** {gains(training)} (${cost(training)})."
        return f"{told}\n**Race orders:** {orders_text(orders)}." if orders else told
    if view.rein and view.rein.orders:
        return f"**Your orders to the line:** {orders_text(view.rein.orders)}."
    if view.rein:
        return f"**Your gait:** {view.rein.gait} for {counted(view.rein.turns, 'turn')}."
    if view.seat is not None and view.stables[view.seat].awaited:
        return f"You have not chosen your {'gait' if view.phase == 'racing' else 'plan'} yet."
    return "You have nothing to decide just now."
