"""A trainer's decisions: the week's plan, and the gait in a live race. They are built from a view."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.games.derby.calendar import fee_in
from engine.games.derby.forecast import NAMED_PLANS, Horse, expected_time
from engine.games.derby.gaits import FACES, GAITS, reserve_after, stride
from engine.games.derby.state import State, awaited, has_a_say, racing, runner_in, view
from engine.games.derby.training import (
    REST,
    SPEED_GAIN,
    STAMINA_GAIN,
    cost,
    days,
    room_for,
    top_speed,
    trained,
)
from engine.games.derby.view import (
    SIXTEENTHS,
    SPEED_CAP,
    TIRED_BELOW,
    Gait,
    Orders,
    Plan,
    Rein,
    Training,
    View,
)
from engine.games.derby.words import KICKS, counted, listed, orders_text, ordinal, plan_name, prize_list
from engine.prompts import Choice, Menu, Prompt

Move = Plan | Rein
Order = Callable[[Orders], Move]  # Makes the move that carries these orders.

_HOLDS: dict[Gait, tuple[int, ...]] = {"sprint": (2, 3), "run": (2, 4, 8), "jog": (2, 5, 10, 25, 50, 100)}
_PLAN_HINT = (
    "Training lasts all game, and speed is the best buy at first. But money is your life: "
    "if you cannot pay next week's entry, you are out."
)
_GAIT_HINT = (
    f"Sprints and runs drain your reserve. Below {TIRED_BELOW} your horse plods to the line, "
    "so keep above that until the last sprint."
)


def prompts(state: State, seat: int) -> list[Prompt[Move]]:
    if not has_a_say(state, seat):
        return []
    riding = racing(state) is not None

    def menu() -> Menu[Move]:
        return (_gait_menu if riding else _training_menu)(view(state, seat), seat)

    if not awaited(state, seat):
        return [Prompt("orders", "Change my gait" if riding else "Change my plan", menu, optional=True)]
    if riding:
        return [Prompt("gait", "Choose a gait", menu, _GAIT_HINT)]
    return [Prompt("plan", "Plan the week", menu, _PLAN_HINT)]


def spell_plan(plan: Plan) -> str:
    """The answer that hands in `plan`."""
    training = plan.training
    words = [_speed_words(training)] if training.speed else []
    words += [_stamina_words(training)] if training.stamina else []
    return " ".join([*(words or ["rest"]), *([spell_orders(plan.orders)] if plan.orders else [])])


def spell_orders(orders: Orders) -> str:
    return plan_name(orders) or f"custom {' '.join(orders.gaits)} {_manner_words(orders)}"


def horse_in(view: View, seat: int, training: Training = REST) -> Horse:
    """The seat's horse where it is in a live race, or else at the start after `training`."""
    runner = runner_in(view.race, seat) if view.race and not view.race.over else None
    if runner:
        return Horse(runner.speed, runner.stamina, view.distance, runner.at, runner.reserve)
    stable = view.stables[seat]
    return Horse(*trained(stable.speed, stable.stamina, training), view.distance, reserve=stable.reserve)


def _speed_words(training: Training) -> str:
    return f"speed {SPEED_GAIN * training.speed}"


def _stamina_words(training: Training) -> str:
    return f"stamina {STAMINA_GAIN * training.stamina}"


def _manner_words(orders: Orders) -> str:
    return f"{'spare' if orders.spare else 'push'} kick {orders.kick}"


def _training_menu(view: View, seat: int) -> Menu[Move]:
    stable = view.stables[seat]
    choices: list[Choice[Move]] = []
    if view.previous:
        last = view.previous.training
        same = Plan(room_for(view, seat).trim(last.speed, last.stamina), view.previous.orders)
        choices.append(Choice("same", "Same as last week", partial(_same, view, seat, same), same, tone="go"))
    choices += [
        _training_choice(view, seat, Training(sessions, 0), "Train speed")
        for sessions in range(1, room_for(view, seat).trim().speed + 1)
    ]
    choices += _stamina_choices(view, seat, 0, "Train stamina only")
    choices.append(Choice("rest", "No training", then=partial(_hand_in_menu, view, seat, REST)))
    return Menu(
        f"**Week {view.week}: {view.distance} steps.** Entry ${view.fee}, prizes {prize_list(view.prizes)}.\n"
        f"You have **${stable.cash}**, speed **{stable.speed}** and stamina **{stable.stamina}**."
        + _limits(view, seat),
        choices,
    )


def _limits(view: View, seat: int) -> str:
    stable, lines = view.stables[seat], []
    if view.budget is not None:
        lines.append(f"You may spend ${view.budget} a week on training.")
    if (speed_cap := top_speed(view.week, view.growth)) < SPEED_CAP:
        lines.append(f"Speed is capped at {speed_cap} this week.")
    if view.handicap:
        lines.append(f"Your reserve starts at {stable.reserve}, and each win takes {view.handicap} off it.")
    return f"\n{' '.join(lines)}" if lines else ""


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
        return f"{counted(days(sessions), 'day')}{coached}. {_risk(view, seat, training)}"

    words = _stamina_words(training) if training.stamina else _speed_words(training)
    return Choice(words, label, detail, then=partial(_hand_in_menu, view, seat, training), group=group)


def _hand_in_menu(view: View, seat: int, training: Training) -> Menu[Move]:
    horse = horse_in(view, seat, training)
    more = training.speed and not training.stamina
    choices = _stamina_choices(view, seat, training.speed, "Add stamina") if more else []
    ask = "Add stamina, or hand" if choices else "Hand"
    if view.live:
        ask += " in your plan. You will choose gaits in the race."
        choices.append(Choice("", "Hand it in", partial(_best_time, horse), Plan(training), tone="go"))
    else:
        ask += (
            " in your plan by picking **race orders**: a gait for each quarter. "
            "The named ones ease off before the horse tires, and end on a sprint."
        )
        choices += _orders_choices(horse, partial(Plan, training), partial(_summary, view, seat, training))
    return Menu(lambda: f"{_summary(view, seat, training)}\n{ask}", choices)


def _summary(view: View, seat: int, training: Training) -> str:
    horse = horse_in(view, seat, training)
    bill = f"${cost(training)} of training" if cost(training) else "No training"
    return f"{bill}: speed **{horse.speed}**, stamina **{horse.stamina}**.\n{_risk(view, seat, training)}"


def _risk(view: View, seat: int, training: Training) -> str:
    left = view.stables[seat].cash - cost(training) - view.fee
    needed = fee_in(view.week + 1, view.rising)
    ruin = [ordinal(place) for place, prize in enumerate(view.prizes, 1) if left + prize < needed]
    if len(ruin) == len(view.prizes):
        return f"${left} left after entry. Bankrupt in any place!"
    return f"${left} left after entry. " + (
        f"Bankrupt if {listed(ruin, 'or')}!" if ruin else "Safe in any place."
    )


def _same(view: View, seat: int, plan: Plan) -> str:
    horse, summary = horse_in(view, seat, plan.training), _summary(view, seat, plan.training)
    if plan.orders is None:
        return f"{summary}\n{_best_time(horse)}"
    return f"{summary}\n{orders_text(plan.orders)}. {_time(horse, plan.orders)}"


def _time(horse: Horse, orders: Orders) -> str:
    return f"Home in about {expected_time(horse, orders):.1f}{' more' if horse.at else ''} turns."


def _best_time(horse: Horse) -> str:
    return _time(horse, min(NAMED_PLANS.values(), key=partial(expected_time, horse)))


def _orders_choices(
    horse: Horse, order: Order, above: Callable[[], str], group: str = ""
) -> list[Choice[Move]]:
    def detail(orders: Orders) -> str:
        return f"{', '.join(orders.gaits).capitalize()}. {_time(horse, orders)}"

    named = [
        Choice(name, name.capitalize(), partial(detail, orders), order(orders), group=group, tone="go")
        for name, orders in NAMED_PLANS.items()
    ]
    custom = partial(_custom_menu, horse, order, above, ())
    return [*named, Choice("custom", "Custom orders", then=custom, group=group)]


def _custom_menu(horse: Horse, order: Order, above: Callable[[], str], gaits: Sequence[Gait]) -> Menu[Move]:
    so_far = f"**Orders:** {', '.join(gaits)}.\n" if gaits else ""
    if len(gaits) < 4:
        start, quarter = horse.distance * len(gaits) // 4, horse.distance // 4
        ask = f"Which gait for the **{ordinal(len(gaits) + 1)} quarter**, steps {start} to {start + quarter}?"
        choices: list[Choice[Move]] = [
            Choice(
                gait,
                gait.capitalize(),
                partial(_gait_terms, horse, gait),
                then=partial(_custom_menu, horse, order, above, (*gaits, gait)),
            )
            for gait in GAITS
        ]
    else:
        ask = (
            "**Spare** eases off before the horse tires, and **push** does not. The **kick** is a last "
            "sprint, once it would reach the line on every spin (certain) or on three in five (likely)."
        )
        a, b, c, d = gaits
        choices = [
            Choice(
                _manner_words(orders),
                f"{'Spare' if orders.spare else 'Push'}, {KICKS[orders.kick].replace(' when', ' if')}",
                partial(_time, horse, orders),
                order(orders),
                tone="go" if orders.spare else "plain",
            )
            for orders in (Orders((a, b, c, d), spare, kick) for spare in (True, False) for kick in KICKS)
        ]
    return Menu(lambda: f"{above()}\n{so_far}{ask}", choices)


def _reach(horse: Horse, gait: Gait, turns: int = 1) -> str:
    low, high = (turns * stride(horse.speed, gait, face) / SIXTEENTHS for face in (1, FACES))
    return f"{low:g} to {high:g} steps"


def _gait_terms(horse: Horse, gait: Gait) -> str:
    middling = 3 * TIRED_BELOW  # Clear of both ends of the reserve.
    return (
        f"{_reach(horse, gait)} a turn, reserve {reserve_after(middling, gait, horse.stamina) - middling:+}"
    )


def _gait_menu(view: View, seat: int) -> Menu[Move]:
    horse = horse_in(view, seat)

    def position() -> str:
        assert view.race
        best = max(runner.at for runner in view.race.runners if runner.seat != seat)
        gap = round((horse.at - best) / SIXTEENTHS)
        lead = f"{counted(abs(gap), 'step')} {'ahead' if gap > 0 else 'behind'}" if gap else "level"
        return (
            f"**Turn {view.race.turn + 1}:** {horse.distance - horse.at // SIXTEENTHS} steps to go, {lead}.\n"
            f"Your reserve is **{horse.reserve}**. Below {TIRED_BELOW} your horse is tired."
        )

    choices = [_gait_choice(horse, gait, 1) for gait in GAITS]
    choices += [
        _gait_choice(horse, gait, turns)
        for gait in GAITS
        for turns in _HOLDS[gait]
        # A hold that outlasts the race, or the horse, is no different from a shorter one.
        if _reserve_after(horse, gait, turns - 1) >= TIRED_BELOW
        and horse.at + (turns - 1) * stride(horse.speed, gait, 1) < horse.distance * SIXTEENTHS
    ]
    choices += _orders_choices(
        horse, lambda orders: Rein(orders=orders), position, "Ride to the line by orders"
    )
    return Menu(position, choices)


def _reserve_after(horse: Horse, gait: Gait, turns: int) -> int:
    reserve = horse.reserve
    for _ in range(turns):
        reserve = reserve_after(reserve, gait, horse.stamina)
    return reserve


def _gait_choice(horse: Horse, gait: Gait, turns: int) -> Choice[Move]:
    left, line = _reserve_after(horse, gait, turns), horse.distance * SIXTEENTHS
    tired = left < TIRED_BELOW
    detail = f"{_reach(horse, gait, turns)}, leaves {left}{', tired' if tired else ''}"
    if turns > 1:
        label = f"{gait.capitalize()} for {turns} turns"
        return Choice(f"{gait} {turns}", label, detail, Rein(gait, turns), group="Hold a gait")
    home = sum(horse.at + stride(horse.speed, gait, face) >= line for face in range(1, FACES + 1))
    if home:
        detail += ". Reaches the line on " + ("any spin" if home == FACES else f"{home} of {FACES} spins")
    return Choice(
        gait,
        gait.capitalize(),
        detail,
        Rein(gait),
        tone="go" if home == FACES else "danger" if tired else "plain",
    )
