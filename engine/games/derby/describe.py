"""A view in words. They give all that the picture gives."""

from engine.core.contract import who
from engine.core.phrases import counted, ordinal
from engine.games.derby.previews import saved
from engine.games.derby.training import cost
from engine.games.derby.view import FULL_RESERVE, Race, Runner, View
from engine.games.derby.words import gains, going, listed, prize_list, ride_text


def describe(view: View) -> str:
    order = sorted(range(len(view.stables)), key=lambda seat: view.stables[seat].place)
    lines = [_headline(view), *(_stable(view, seat) for seat in order)]
    return "\n".join([*lines, *(_race(view, view.race) if view.race else [])])


def _headline(view: View) -> str:
    week = view.week
    if view.phase == "over":
        names = [who(seat) for seat in view.champions]
        title = f"{listed(names)} {'share the title' if names[1:] else 'is the champion'}" if names else ""
        return f"Derby ended in week {week.number}. {title or 'There is no champion'}."
    last = ", the last" if week.number == view.terms.last_week else ""
    return (
        f"Week {week.number}{last}: {week.distance} steps, entry ${week.fee}, "
        f"prizes {prize_list(view.prizes)}. {going(view.terms, week.number)}"
    ).strip()


def _stable(view: View, seat: int) -> str:
    stable = view.stables[seat]
    facts = [f"${stable.cash}" + (f" ({stable.change:+})" if stable.change else "")]
    if stable.out:
        facts.append(f"bankrupt in week {stable.out}")
    else:
        facts.append(f"speed {stable.speed}, stamina {stable.stamina}")
        facts += [f"bought {gains(stable.training)}"] if cost(stable.training) else []
        facts += [f"next reserve {stable.reserve}"] if stable.reserve < FULL_RESERVE else []
    return f"{who(seat)}{' (resigned)' if stable.has_resigned else ''}: {', '.join(facts)}."


def _race(view: View, race: Race) -> list[str]:
    order = sorted(race.runners, key=lambda runner: (runner.place or 9, -runner.at))
    when = f"Week {race.week}'s {race.distance} steps" if race.over else f"After {counted(race.turn, 'turn')}"
    return [f"{when}:", *(_runner(view, runner) for runner in order)]


def _runner(view: View, runner: Runner) -> str:
    if runner.place is None:
        facts = [f"{who(runner.seat)} at step {int(runner.covered)}", f"reserve {runner.reserve}"]
    else:
        time = f"{runner.time:.2f} turns" if runner.time else ""
        facts = [f"{ordinal(runner.place)} {who(runner.seat)} ${runner.prize}", time]
    facts += [ride_text(runner, view.terms), f"tired at step {runner.tired_at}" if runner.tired_at else ""]
    return f"{', '.join(filter(None, facts))}."


def secrets(view: View) -> str:
    if view.seat is not None and view.stables[view.seat].awaited:
        return f"You have not chosen your {'gait' if view.phase == 'racing' else 'plan'} yet."
    return (view.seat is not None and saved(view, view.seat)) or "You have nothing to decide just now."
