"""The week's plan: speed, then stamina, then race orders, with the cost and the risk at each step."""

from functools import partial

from engine.core.contract import who
from engine.core.prompts import Choice, Menu
from engine.games.derby.calendar import SPEED_CAP, Terms
from engine.games.derby.forecast import PLAIN_PLANS, horse_in, quickest_plan
from engine.games.derby.menus.orders import Move, Ride, orders_choices, prospects, spell_orders
from engine.games.derby.previews import (
    bill,
    brief,
    ordered,
    risk,
    ruinous_places,
    saved,
    time_text,
    turns_text,
)
from engine.games.derby.training import REST, SPEED_GAIN, STAMINA_GAIN, cost, room_for, trained
from engine.games.derby.view import FULL_RESERVE, Plan, Training, View
from engine.games.derby.words import going, prize_list, ride_text, tactics

_ATTACKS_SHOWN = 4


def spell_plan(plan: Plan, terms: Terms) -> str:
    """The answer that hands in `plan`."""
    training = plan.training
    words = [_speed_words(training)] if training.speed else []
    words += [_stamina_words(training)] if training.stamina else []
    return " ".join([*(words or ["rest"]), *([spell_orders(plan.orders, terms)] if plan.orders else [])])


def _speed_words(training: Training) -> str:
    return f"speed {SPEED_GAIN * training.speed}"


def _stamina_words(training: Training) -> str:
    return f"stamina {STAMINA_GAIN * training.stamina}"


def training_menu(view: View, seat: int) -> Menu[Move]:
    choices = [_same_choice(view, seat, view.previous)] if view.previous else []
    choices += [
        _training_choice(view, seat, Training(sessions, 0), "Train speed")
        for sessions in range(1, room_for(view, seat).trim().speed + 1)
    ]
    choices += _stamina_choices(view, seat, 0, "Train stamina" if view.week.is_soft else "Train stamina only")
    choices.append(
        Choice(
            "rest",
            "No training",
            partial(_pace, view, seat, REST),
            then=partial(_hand_in_menu, view, seat, REST),
        )
    )
    return Menu(partial(_briefing, view, seat), choices)


def _briefing(view: View, seat: int) -> str:
    stable, week = view.stables[seat], view.week
    last = ", the last" if week.number == view.terms.last_week else ""
    lines = [
        f"{saved(view, seat)}\nIt stands unless you hand in another.\n" if view.plan else "",
        f"**Week {week.number}{last}: {week.distance} steps{' on soft going' if week.is_soft else ''}.** "
        f"Entry ${week.fee}, prizes {prize_list(view.prizes)}.",
        going(view.terms, week.number),
        f"**You:** ${stable.cash}, speed **{stable.speed}**, stamina **{stable.stamina}**.",
        *(_rival(view, rival) for rival in view.rivals(seat)),
        " ".join(_notes(view, seat)),
    ]
    return "\n".join(filter(None, lines))


def _rival(view: View, seat: int) -> str:
    stable = view.stables[seat]
    runners = view.race.runners if view.race else []
    ride = next((ride_text(runner, view.terms) for runner in runners if runner.seat == seat), "")
    return (
        f"{who(seat)}: ${stable.cash}, speed {stable.speed}, stamina {stable.stamina}"
        + (f", reserve {stable.reserve}" if stable.reserve < FULL_RESERVE else "")
        + (f". Last week: {ride}." if ride else ".")
    )


def _notes(view: View, seat: int) -> list[str]:
    terms, week, notes = view.terms, view.week, []
    if week.number == 1:
        notes.append("Speed sets how far your horse moves, and stamina lets it sprint more often.")
    if terms.budget is not None:
        notes.append(f"You may spend ${terms.budget} a week on training.")
    if week.speed_cap < SPEED_CAP and not week.is_soft:
        notes.append(f"Speed is capped at {week.speed_cap} this week.")
    if terms.handicap:
        reserve = view.stables[seat].reserve
        notes.append(
            f"Your reserve for sprints and runs is {reserve}, and each win takes {terms.handicap} off."
        )
    if week.next_fee > week.fee:
        notes.append(f"Next week's entry is ${week.next_fee}.")
    if room_for(view, seat).trim(1, 1) == Training(1, 1):
        notes.append("To train both speed and stamina, pick speed first.")
    return notes


def _same_choice(view: View, seat: int, previous: Plan) -> Choice[Move]:
    training = room_for(view, seat).trim(previous.training.speed, previous.training.stamina)
    plan = Plan(training, previous.orders)

    def detail() -> str:
        if plan.orders is None:
            return bill(view, seat, training)
        time = prospects(horse_in(view, seat, training), plan.orders, view.terms)
        return f"{bill(view, seat, training)}\n{ordered(plan.orders, view.terms)} {time}"

    return Choice(
        "same",
        "Same as last week" if training == previous.training else "Same ride, less training",
        detail,
        plan,
        tone="danger" if ruinous_places(view, seat, training) else "go",
        summary=partial(brief, view, seat, training),
    )


def _stamina_choices(view: View, seat: int, speed: int, group: str) -> list[Choice[Move]]:
    return [
        _training_choice(view, seat, Training(speed, sessions), group)
        for sessions in range(1, room_for(view, seat).trim(speed).stamina + 1)
    ]


def _training_choice(view: View, seat: int, training: Training, group: str) -> Choice[Move]:
    """The last step to `training`: its stamina if it has any, or else its speed."""

    def label() -> str:
        stable = view.stables[seat]
        speed, stamina = trained(stable.speed, stable.stamina, training)
        if training.stamina:
            return f"Stamina {stable.stamina} → {stamina} for ${cost(Training(0, training.stamina))}"
        return f"Speed {stable.speed} → {speed} for ${cost(training)}"

    def detail() -> str:
        return f"{_pace(view, seat, training)} {risk(view, seat, training)}"

    words = _stamina_words(training) if training.stamina else _speed_words(training)
    then = partial(_hand_in_menu, view, seat, training)
    return Choice(words, label, detail, then=then, group=group)


def _pace(view: View, seat: int, training: Training) -> str:
    """With no help from tactics, so that one training can be compared with another."""
    return f"Race: about {turns_text(horse_in(view, seat, training), PLAIN_PLANS['flat out'])} turns."


def _hand_in_menu(view: View, seat: int, training: Training) -> Menu[Move]:
    horse, terms = horse_in(view, seat, training), view.terms
    above, summary = partial(bill, view, seat, training), partial(brief, view, seat, training)
    more = training.speed and not training.stamina
    choices = _stamina_choices(view, seat, training.speed, "Add stamina") if more else []
    ask = "Add stamina from the list, or hand" if choices else "Hand"
    if terms.live:
        choices.append(
            Choice(
                "",
                "Hand it in",
                lambda: time_text(horse, quickest_plan(horse, terms)),
                Plan(training),
                tone="go",
                summary=summary,
            )
        )
    else:
        choices += orders_choices(Ride(horse, terms, partial(Plan, training), above, summary))
    return Menu(lambda: f"{above()}\n\n{ask} in your plan{_how_to_ride(view, seat)}", choices)


def _how_to_ride(view: View, seat: int) -> str:
    if view.terms.live:
        return ". You will choose gaits in the race."
    if not view.terms.tactics:
        return (
            " by picking **race orders**: a gait for each quarter. "
            "With a named plan the jockey slows down rather than tire the horse, and ends on a sprint."
        )
    lines = [" by picking which quarter of the race to **attack** in.", *tactics(view.terms.rules)]
    if view.race:
        lines.append("\n**Rivals' attacks**, latest last:")
        for rival in view.rivals(seat):
            attacks = view.stables[rival].attacks[-_ATTACKS_SHOWN:]
            *earlier, latest = (str(attack or "none") for attack in attacks)
            lines.append(f"{who(rival)}: {', '.join([*earlier, f'**{latest}**'])}")
    return "\n".join(lines)
