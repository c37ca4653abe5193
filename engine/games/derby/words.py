"""Phrases that the menus, the commentary and the text board share."""

from collections.abc import Sequence

from engine.games.derby.forecast import NAMED_PLANS
from engine.games.derby.training import SPEED_GAIN, STAMINA_GAIN
from engine.games.derby.view import Kick, Orders, Training

KICKS: dict[Kick, str] = {"certain": "kick if certain", "likely": "kick if likely", "off": "no kick"}


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def prize_list(prizes: Sequence[int]) -> str:
    return " / ".join(f"${prize}" for prize in prizes)


def gains(training: Training) -> str:
    parts = [f"speed +{SPEED_GAIN * training.speed}"] if training.speed else []
    parts += [f"stamina +{STAMINA_GAIN * training.stamina}"] if training.stamina else []
    return ", ".join(parts) or "no training"


def plan_name(orders: Orders) -> str | None:
    return next((name for name, named in NAMED_PLANS.items() if named == orders), None)


def orders_text(orders: Orders) -> str:
    gaits, name = ", ".join(orders.gaits), plan_name(orders)
    if name:
        return f"{name.capitalize()} ({gaits})"
    return f"{gaits.capitalize()} ({'spared' if orders.spare else 'pushed'}, {KICKS[orders.kick]})"
