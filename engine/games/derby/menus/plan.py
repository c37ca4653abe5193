"""The week's plan: speed, then stamina, then race orders, with the cost and the risk at each step."""

from functools import partial

from engine.core.phrases import counted, ordinal
from engine.core.prompts import Choice, Menu
from engine.games.derby.calendar import fee_in
from engine.games.derby.menus.orders import (
    Move,
    best_time_text,
    horse_in,
    orders_choices,
    spell_orders,
    time_text,
)
from engine.games.derby.training import (
    REST,
    SPEED_GAIN,
    STAMINA_GAIN,
    cost,
    days,
    room_for,
    top_speed,
)
from engine.games.derby.view import (
    SPEED_CAP,
    Plan,
    Training,
    View,
)
from engine.games.derby.words import listed, orders_text, prize_list


def spell_plan(plan: Plan) -> str:
    """The answer that hands in `plan`."""
    training = plan.training
    words = [_speed_words(training)] if training.speed else []
    words += [_stamina_words(training)] if training.stamina else []
    return " ".join([*(words or ["rest"]), *([spell_orders(plan.orders)] if plan.orders else [])])


def _speed_words(training: Training) -> str:
    return f"speed {SPEED_GAIN * training.speed}"


def _stamina_words(training: Training) -> str:
    return f"stamina {STAMINA_GAIN * training.stamina}"


def training_menu(view: View, seat: int) -> Menu[Move]:
    stable = view.stables[seat]
    choices: list[Choice[Move]] = []
    if view.previous:
        last = view.previous.training
        same = Plan(room_for(view, seat).trim(last.speed, last.stamina), view.previous.orders)
        again: Choice[Move] = Choice("same", "Same as last week", partial(_same, view, seat, same), same)
        again.tone = "danger" if _ruinous_places(view, seat, same.training) else "go"
        choices.append(again)
    choices += [
        _training_choice(view, seat, Training(sessions, 0), "Train speed")
        for sessions in range(1, room_for(view, seat).trim().speed + 1)
    ]
    choices += _stamina_choices(view, seat, 0, "Train stamina only")
    choices.append(Choice("rest", "No training", then=partial(_hand_in_menu, view, seat, REST)))
    return Menu(
        f"**Week {view.week}: {view.distance} steps.** Entry ${view.fee}, prizes {prize_list(view.prizes)}.\n"
        f"You have **${stable.cash}**, speed **{stable.speed}** and stamina **{stable.stamina}**."
        + _notes(view, seat),
        choices,
    )


def _notes(view: View, seat: int) -> str:
    stable, lines = view.stables[seat], []
    if view.budget is not None:
        lines.append(f"You may spend ${view.budget} a week on training.")
    if (speed_cap := top_speed(view.week, view.growth)) < SPEED_CAP:
        lines.append(f"Speed is capped at {speed_cap} this week.")
    if view.handicap:
        lines.append(f"Your reserve starts at {stable.reserve}, and each win takes {view.handicap} off it.")
    if view.week == 1:
        lines.append("\nSpeed sets how far your horse moves, and stamina lets it sprint more often.")
    if room_for(view, seat).trim(1, 1) == Training(1, 1):
        lines.append("To train both speed and stamina, pick speed first.")
    return f"\n{' '.join(lines).strip()}" if lines else ""


def _stamina_choices(view: View, seat: int, speed: int, group: str) -> list[Choice[Move]]:
    return [
        _training_choice(view, seat, Training(speed, sessions), group)
        for sessions in range(1, room_for(view, seat).trim(speed).stamina + 1)
    ]


def _training_choice(view: View, seat: int, training: Training, group: str) -> Choice[Move]:
    """The last step to `training`: its stamina if it has any, or else its speed."""
    sessions = training.stamina or training.speed

    def label() -> str:
        stable, horse = view.stables[seat], horse_in(view, seat, training)
        if training.stamina:
            return f"Stamina {stable.stamina} → {horse.stamina} for ${cost(Training(0, sessions))}"
        return f"Speed {stable.speed} → {horse.speed} for ${cost(training)}"

    def detail() -> str:
        coached = (
            " with a coach" if sessions % 2 == 0 else f", {sessions // 2} coached" if sessions > 1 else ""
        )
        return f"{_risk(view, seat, training)} Takes {counted(days(sessions), 'day')}{coached}."

    words = _stamina_words(training) if training.stamina else _speed_words(training)
    return Choice(words, label, detail, then=partial(_hand_in_menu, view, seat, training), group=group)


def _hand_in_menu(view: View, seat: int, training: Training) -> Menu[Move]:
    horse = horse_in(view, seat, training)
    more = training.speed and not training.stamina
    choices = _stamina_choices(view, seat, training.speed, "Add stamina") if more else []
    ask = "Add stamina from the list, or hand" if choices else "Hand"
    if view.live:
        ask += " in your plan. You will choose gaits in the race."
        choices.append(Choice("", "Hand it in", partial(best_time_text, horse), Plan(training), tone="go"))
    else:
        ask += (
            " in your plan by picking **race orders**: a gait for each quarter. "
            "With a named plan the jockey slows down rather than tire the horse, and ends on a sprint."
        )
        choices += orders_choices(horse, partial(Plan, training), partial(_summary, view, seat, training))
    return Menu(lambda: f"{_summary(view, seat, training)}\n{ask}", choices)


def _summary(view: View, seat: int, training: Training) -> str:
    horse = horse_in(view, seat, training)
    bill = f"${cost(training)} of training" if cost(training) else "No training"
    return f"{bill}: speed **{horse.speed}**, stamina **{horse.stamina}**.\n{_risk(view, seat, training)}"


def _left(view: View, seat: int, training: Training) -> int:
    return view.stables[seat].cash - cost(training) - view.fee


def _ruinous_places(view: View, seat: int, training: Training) -> list[str]:
    needed = fee_in(view.week + 1, view.rising) - _left(view, seat, training)
    return [ordinal(place) for place, prize in enumerate(view.prizes, 1) if prize < needed]


def _risk(view: View, seat: int, training: Training) -> str:
    left, ruin = _left(view, seat, training), _ruinous_places(view, seat, training)
    if len(ruin) == len(view.prizes):
        return f"${left} left after entry. Bankrupt in any place!"
    return f"${left} left after entry. " + (
        f"Bankrupt if {listed(ruin, 'or')}!" if ruin else "Safe in any place."
    )


def _same(view: View, seat: int, plan: Plan) -> str:
    horse, summary = horse_in(view, seat, plan.training), _summary(view, seat, plan.training)
    if plan.orders is None:
        return f"{summary}\n{best_time_text(horse)}"
    return f"{summary}\n{orders_text(plan.orders)}. {time_text(horse, plan.orders)}"
