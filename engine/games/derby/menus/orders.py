"""Race orders, named and custom, each with the time it should take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from engine.core.phrases import ordinal
from engine.core.prompts import Choice, Menu, Text
from engine.games.derby.calendar import Terms
from engine.games.derby.forecast import Horse, named_plans, quickest_plan, starts
from engine.games.derby.gaits import EFFORT, FACES, GAITS, stride
from engine.games.derby.previews import time_text, tiring_text, turns_text
from engine.games.derby.tactics import attack_of
from engine.games.derby.view import SIXTEENTHS, TIRED_BELOW, Gait, Orders, Plan, Rein
from engine.games.derby.words import KICKS, attack_text, plan_name

Move = Plan | Rein


@dataclass(slots=True)
class Ride:
    """What orders are being asked for."""

    horse: Horse
    terms: Terms
    move: Callable[[Orders], Move]  # Makes the move that carries them.
    above: Callable[[], str]  # Heads each menu of custom orders.
    summary: Text = ""


def spell_orders(orders: Orders, terms: Terms) -> str:
    return plan_name(orders, terms) or f"custom {' '.join(orders.gaits)} {_manner_words(orders)}"


def _manner_words(orders: Orders) -> str:
    return f"{'spare' if orders.spare else 'push'} kick {orders.kick}"


def reach_text(horse: Horse, gait: Gait, turns: int = 1) -> str:
    low, high = (turns * stride(horse.speed, gait, face) / SIXTEENTHS for face in (1, FACES))
    return f"{low:g} to {high:g} steps"


def prospects(horse: Horse, orders: Orders, terms: Terms) -> str:
    """How long the race should take. With tactics, that depends on the rivals."""
    horses, attack = starts(horse, orders, terms), attack_of(orders)
    if len(horses) == 1:
        return time_text(horse, orders)
    best, worst = (turns_text(start, orders) for start in horses)
    times = f"with a clear lead, {worst} in a duel" if attack == 1 else f"in a slipstream, {worst} without"
    return f"About {best} turns {times}. {tiring_text(horses, orders)}".strip()


def orders_choices(ride: Ride, group: str = "") -> list[Choice[Move]]:
    horse, terms = ride.horse, ride.terms

    def detail(orders: Orders) -> str:
        if terms.tactics:
            return f"{attack_text(attack_of(orders)).capitalize()}. {prospects(horse, orders, terms)}"
        best = " ⭐ Quickest" if orders == quickest_plan(horse, terms) else ""
        return f"{', '.join(orders.gaits).capitalize()}. {time_text(horse, orders)}{best}"

    named = [
        Choice(
            name,
            name.capitalize(),
            partial(detail, orders),
            ride.move(orders),
            group=group,
            tone="go",
            summary=ride.summary,
        )
        for name, orders in named_plans(terms).items()
    ]
    return [*named, Choice("custom", "Custom orders", then=partial(_quarter_menu, ride, ()), group=group)]


def _quarter_menu(ride: Ride, gaits: Sequence[Gait]) -> Menu[Move]:
    horse = ride.horse
    start, quarter = horse.distance * len(gaits) // 4, horse.distance // 4
    ask = f"Which gait for the **{ordinal(len(gaits) + 1)} quarter**, steps {start} to {start + quarter}?"
    if ride.terms.tactics and "sprint" not in gaits:
        ask += " The first quarter that you sprint is your attack."
    then = _quarter_menu if len(gaits) < 3 else _manner_menu
    choices: list[Choice[Move]] = [
        Choice(
            gait,
            gait.capitalize(),
            partial(_gait_terms, horse, gait),
            then=partial(then, ride, (*gaits, gait)),
        )
        for gait in GAITS
    ]
    return Menu(partial(_custom_text, ride, gaits, ask), choices)


def _manner_menu(ride: Ride, gaits: Sequence[Gait]) -> Menu[Move]:
    ask = (
        "**Spare** eases off before the horse tires. **Push** keeps to your gaits even when that tires it: "
        f"below {TIRED_BELOW} reserve it plods to the line at a quarter of its speed. The **kick** is a last "
        "sprint, once it would reach the line on every spin (certain) or on three in five (likely)."
    )
    a, b, c, d = gaits
    choices = [
        Choice(
            _manner_words(orders),
            f"{'Spare' if orders.spare else 'Push'}, {KICKS[orders.kick]}",
            partial(prospects, ride.horse, orders, ride.terms),
            ride.move(orders),
            tone="go" if orders.spare else "plain",
            summary=ride.summary,
        )
        for orders in (Orders((a, b, c, d), spare, kick) for spare in (True, False) for kick in KICKS)
    ]
    return Menu(partial(_custom_text, ride, gaits, ask), choices)


def _custom_text(ride: Ride, gaits: Sequence[Gait], ask: str) -> str:
    so_far = f"**Orders:** {', '.join(gaits)}.\n" if gaits else ""
    return f"{ride.above()}\n{so_far}{ask}"


def _gait_terms(horse: Horse, gait: Gait) -> str:
    return f"{reach_text(horse, gait)} a turn, reserve {horse.stamina - EFFORT[gait]:+}"
