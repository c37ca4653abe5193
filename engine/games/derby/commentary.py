"""The race call."""

from collections.abc import Sequence

from engine.core.contract import who
from engine.core.phrases import counted, ordinal
from engine.games.derby.calendar import Terms
from engine.games.derby.gaits import starting_reserve
from engine.games.derby.state import State, solvent
from engine.games.derby.tactics import free_sprints
from engine.games.derby.training import cost
from engine.games.derby.view import Race, Runner
from engine.games.derby.words import gains, going, listed, prize_list, soft_effect

_VERBS = {"sprint": "sprints", "run": "runs", "jog": "jogs", "tired": "plods"}


def welcome(terms: Terms) -> str:
    guess = " In each race, guess when your rivals will attack, and go just after." if terms.tactics else ""
    return (
        f"Welcome to the Derby! You each have ${terms.rules.starting_cash} and an untrained horse. "
        f"Be the last trainer with money.{guess} {going(terms, 1)}"
    ).strip()


def next_race(state: State) -> str:
    terms, week = state.terms, state.terms.week(state.week)
    rose = week.fee > terms.week(week.number - 1).fee
    soft = f" on **soft going** ({soft_effect(terms.rules)})" if week.is_soft else ""
    return (
        f"**{'Next, week' if state.race else 'Week'} {week.number}"
        f"{', the last' if week.number == terms.last_week else ''}:** {week.distance} steps{soft}, "
        f"entry {f'rises to **${week.fee}**' if rose else f'${week.fee}'}, "
        f"prizes {prize_list(terms.rules.prizes_for(len(solvent(state))))}."
    )


def burdens(state: State) -> str:
    handicap = state.terms.handicap
    burdened = [
        f"{who(seat)} {starting_reserve(state.trainers[seat].wins, handicap)}"
        for seat in solvent(state)
        if handicap and state.trainers[seat].wins
    ]
    return f"Past winners start with less reserve: {', '.join(burdened)}." if burdened else ""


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


def result(race: Race, terms: Terms) -> list[str]:
    order = _finishers(race)
    winners = [runner for runner in order if runner.place == 1]
    tired = sorted((runner.tired_at, runner.seat) for runner in order if runner.tired_at is not None)
    story = _attacks(race, terms) if terms.tactics else [_running(race)]
    story += [f"{who(seat)} {_tiring(step, race.distance)}." for step, seat in tired]
    others = [
        f"{ordinal(runner.place)} {who(runner.seat)} ${runner.prize}"
        for runner in order[len(winners) :]
        if runner.place
    ]
    why = _why(order[0], order[1], terms) if len(winners) == 1 else ""
    return [
        " ".join(story),
        f"{_finish(winners, order[1])} {why}".strip(),
        *filter(None, [" · ".join(others)]),
    ]


def times(race: Race) -> str:
    home = [f"{who(runner.seat)} {runner.time:.2f}" for runner in _finishers(race) if runner.time]
    last = "".join(f" {who(runner.seat)} was still running." for runner in race.runners if not runner.time)
    return f"Turns to the line: {', '.join(home)}.{last}"


def _finishers(race: Race) -> list[Runner]:
    return sorted(race.runners, key=lambda runner: runner.place or 0)


def _attacks(race: Race, terms: Terms) -> list[str]:
    """A sentence for each quarter in which somebody attacked."""
    story = ["They're off!"]
    for quarter in (1, 2, 3, 4, 0):
        if not (group := [runner for runner in race.runners if runner.attack == quarter]):
            continue
        names, s = listed([who(runner.seat) for runner in group]), "" if group[1:] else "s"
        fortune = group[0].fortune
        free = counted(free_sprints(terms.rules, fortune), "free sprint")
        if fortune == "clear lead":
            story.append(f"{names} attacks at once and gets a **clear lead**: {free}.")
        elif fortune == "duel":
            story.append(f"{names} attack at once and **duel**: each loses {terms.rules.duel_cost} reserve.")
        elif fortune == "slipstream":
            story.append(f"{names} attack{s} in quarter {quarter}, in a **slipstream**: {free}.")
        elif quarter:
            story.append(f"{names} attack{s} in quarter {quarter}, with nobody to follow.")
        else:
            story.append(f"{names} never attack{s}.")
    return story


def _why(winner: Runner, second: Runner, terms: Terms) -> str:
    """What helped the winner, and what it had over the runner-up."""
    edges = [f"the {winner.fortune}"] if free_sprints(terms.rules, winner.fortune) else []
    edges += ["more speed"] if winner.speed > second.speed else []
    edges += ["more stamina"] if winner.stamina > second.stamina else []
    edges += ["a fuller reserve"] if winner.starting_reserve > second.starting_reserve else []
    if edges:
        return f"It was won with {listed(edges)}."
    rode_alike = winner.orders is not None and winner.orders == second.orders
    return "It was won on the spins." if rode_alike else ""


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
    return f"**{names} wins the race by {gap}** and takes ${best.prize}."


def bankrupt(seat: int, cash: int, fee: int) -> str:
    return f"**{who(seat)} is bankrupt:** ${cash} will not pay the next ${fee} entry."


def nobody_can_pay(fee: int) -> str:
    return f"**Nobody can pay the next ${fee} entry,** so that was the last race, and cash decides."
