"""What a plan costs and risks, worked out from the rules. Menus, receipts and advice all say it from here."""

from collections.abc import Sequence

from engine.core.phrases import counted, ordinal
from engine.games.derby.calendar import Terms
from engine.games.derby.forecast import Horse, cannot_tire, expected_time, horse_in, starts, tiring
from engine.games.derby.tactics import attack_of
from engine.games.derby.training import cost, trained
from engine.games.derby.view import Orders, Plan, Training, View
from engine.games.derby.words import attack_text, gains, listed, orders_text


def cash_left(view: View, seat: int, training: Training) -> int:
    return view.stables[seat].cash - cost(training) - view.week.fee


def is_last_race(view: View) -> bool:
    """It is the final week, or not even the richest could pay for another."""
    most = max(stable.cash for stable in view.stables if stable.out is None) - view.week.fee + view.prizes[0]
    return not 0 < view.week.next_fee <= most


def ruinous_places(view: View, seat: int, training: Training) -> list[int]:
    if is_last_race(view):
        return []
    needed = view.week.next_fee - cash_left(view, seat, training)
    return [place for place, prize in enumerate(view.prizes, 1) if prize < needed]


def _ruin(view: View, seat: int, training: Training) -> str:
    places = ruinous_places(view, seat, training)
    if len(places) == len(view.prizes):
        return "Bankrupt in any place!"
    if places:
        return f"Bankrupt if {listed([ordinal(place) for place in places], 'or')}!"
    return "Last race: the richest wins." if is_last_race(view) else "Safe in any place."


def risk(view: View, seat: int, training: Training) -> str:
    return f"${cash_left(view, seat, training)} left after entry. {_ruin(view, seat, training)}"


def brief(view: View, seat: int, training: Training) -> str:
    """For /move's list."""
    return f"Costs ${cost(training)} + ${view.week.fee} entry. {_ruin(view, seat, training)}"


def bill(view: View, seat: int, training: Training) -> str:
    stable = view.stables[seat]
    speed, stamina = trained(stable.speed, stable.stamina, training)
    spent = f"${cost(training)} of training" if cost(training) else "No training"
    return f"{spent}: speed **{speed}**, stamina **{stamina}**.\n{risk(view, seat, training)}"


def turns_text(horse: Horse, orders: Orders) -> str:
    time = expected_time(horse, orders)
    return f"{time:.1f}" if time < 20 else f"{time:.0f}"


def time_text(horse: Horse, orders: Orders) -> str:
    about = f"{'Time to go' if horse.at else 'Race time'}: about {expected_time(horse, orders):.1f} turns."
    return f"{about} {tiring_text([horse], orders)}".strip()


def tiring_text(horses: Sequence[Horse], orders: Orders) -> str:
    """`horses` are the ways that one horse may start."""
    if cannot_tire(orders):
        return ""
    share, step = tiring(horses, orders)
    if share == 1:
        return f"⚠️ Expect it to tire near step {step}."
    return f"It may tire near step {step}." if share else "It is unlikely to tire."


def ordered(orders: Orders, terms: Terms) -> str:
    return f"{orders_text(orders, terms)}{f': {attack_text(attack_of(orders))}' if terms.tactics else ''}."


def _plan_orders(view: View, seat: int, plan: Plan) -> str:
    if plan.orders is None:
        return "You choose gaits in the race."
    horses = starts(horse_in(view, seat, plan.training), plan.orders, view.terms)
    return f"{ordered(plan.orders, view.terms)} {tiring_text(horses, plan.orders)}".strip()


def saved(view: View, seat: int) -> str:
    """What the seat has handed in, if anything."""
    if plan := view.plan:
        return (
            f"**Your plan for week {view.week.number}:** {gains(plan.training)} (${cost(plan.training)}). "
            f"{_plan_orders(view, seat, plan)}\n{risk(view, seat, plan.training)}"
        )
    if view.rein is None or view.race is None:
        return ""
    when = f"week {view.week.number}, from turn {view.race.turn + 1}"
    if orders := view.rein.orders:
        return f"**Your orders for {when}:** {orders_text(orders, view.terms)}."
    return f"**Your gait for {when}:** {view.rein.gait} for {counted(view.rein.turns, 'turn')}."
