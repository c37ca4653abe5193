"""Race orders, named and custom, each with the time it should take."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.core.phrases import ordinal
from engine.core.prompts import Choice, Menu
from engine.games.derby.forecast import NAMED_PLANS, Horse, expected_time, quickest_plan
from engine.games.derby.gaits import EFFORT, FACES, GAITS, stride
from engine.games.derby.state import runner_in
from engine.games.derby.training import (
    REST,
    trained,
)
from engine.games.derby.view import (
    SIXTEENTHS,
    Gait,
    Orders,
    Plan,
    Rein,
    Training,
    View,
)
from engine.games.derby.words import KICKS, plan_name

Move = Plan | Rein
Order = Callable[[Orders], Move]  # Makes the move that carries these orders.


def spell_orders(orders: Orders) -> str:
    return plan_name(orders) or f"custom {' '.join(orders.gaits)} {_manner_words(orders)}"


def _manner_words(orders: Orders) -> str:
    return f"{'spare' if orders.spare else 'push'} kick {orders.kick}"


def horse_in(view: View, seat: int, training: Training = REST) -> Horse:
    """The seat's horse where it is in a live race, or else at the start after `training`."""
    runner = runner_in(view.race, seat) if view.race and not view.race.over else None
    if runner:
        return Horse(runner.speed, runner.stamina, view.distance, runner.at, runner.reserve)
    stable = view.stables[seat]
    return Horse(*trained(stable.speed, stable.stamina, training), view.distance, reserve=stable.reserve)


def time_text(horse: Horse, orders: Orders) -> str:
    return f"{'Time to go' if horse.at else 'Race time'}: about {expected_time(horse, orders):.1f} turns."


def best_time_text(horse: Horse) -> str:
    return time_text(horse, quickest_plan(horse))


def reach_text(horse: Horse, gait: Gait, turns: int = 1) -> str:
    low, high = (turns * stride(horse.speed, gait, face) / SIXTEENTHS for face in (1, FACES))
    return f"{low:g} to {high:g} steps"


def orders_choices(
    horse: Horse, order: Order, above: Callable[[], str], group: str = ""
) -> list[Choice[Move]]:
    def detail(orders: Orders) -> str:
        best = " ⭐ Quickest" if orders == quickest_plan(horse) else ""
        return f"{', '.join(orders.gaits).capitalize()}. {time_text(horse, orders)}{best}"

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
                f"{'Spare' if orders.spare else 'Push'}, {KICKS[orders.kick]}",
                partial(time_text, horse, orders),
                order(orders),
                tone="go" if orders.spare else "plain",
            )
            for orders in (Orders((a, b, c, d), spare, kick) for spare in (True, False) for kick in KICKS)
        ]
    return Menu(lambda: f"{above()}\n{so_far}{ask}", choices)


def _gait_terms(horse: Horse, gait: Gait) -> str:
    return f"{reach_text(horse, gait)} a turn, reserve {horse.stamina - EFFORT[gait]:+}"
