"""Phrases that the menus, the commentary and the text board share."""

from collections.abc import Sequence

from engine.core.phrases import counted
from engine.games.derby.calendar import Terms, Week
from engine.games.derby.forecast import named_plans
from engine.games.derby.rules import Rules
from engine.games.derby.training import SPEED_GAIN, STAMINA_GAIN
from engine.games.derby.view import Kick, Orders, Runner, Training

KICKS: dict[Kick, str] = {"certain": "kick if certain", "likely": "kick if likely", "off": "no kick"}
_TIMES = {2: "double", 3: "triple"}
_WEEKS_SHOWN = 6


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]


def prize_list(prizes: Sequence[int]) -> str:
    return " / ".join(f"${prize}" for prize in prizes)


def race_title(week: Week) -> str:
    return f"Week {week.number} · {week.distance} steps{' · soft going' if week.is_soft else ''}"


def soft_effect(rules: Rules) -> str:
    return f"no speed training, and stamina counts {_TIMES[rules.soft_stamina]}"


def going(terms: Terms, now: int) -> str:
    """The soft weeks that are near."""
    soft = [str(week.number) for week in terms.weeks_from(now, _WEEKS_SHOWN) if week.is_soft]
    if not soft:
        return ""
    return f"Soft going in week{'s' if len(soft) > 1 else ''} {listed(soft)}: {soft_effect(terms.rules)}."


def tactics(rules: Rules) -> list[str]:
    return [
        f"Attack in quarter 1 alone for a **clear lead**: {counted(rules.lead_sprints, 'free sprint')}. "
        f"If a rival does too, you **duel**, and each loses {rules.duel_cost} reserve.",
        "Attack one quarter after a rival for a **slipstream**: "
        f"{counted(rules.slipstream_sprints, 'free sprint')}.",
    ]


def gains(training: Training) -> str:
    parts = [f"speed +{SPEED_GAIN * training.speed}"] if training.speed else []
    parts += [f"stamina +{STAMINA_GAIN * training.stamina}"] if training.stamina else []
    return ", ".join(parts) or "no training"


def plan_name(orders: Orders, terms: Terms) -> str | None:
    return next((name for name, named in named_plans(terms).items() if named == orders), None)


def orders_text(orders: Orders, terms: Terms) -> str:
    gaits, name = ", ".join(orders.gaits), plan_name(orders, terms)
    if name:
        return f"{name.capitalize()} ({gaits})"
    return f"{gaits.capitalize()} ({'spared' if orders.spare else 'pushed'}, {KICKS[orders.kick]})"


def attack_text(attack: int) -> str:
    return f"attack in quarter {attack}" if attack else "no attack"


def ride_text(runner: Runner, terms: Terms) -> str:
    """How a horse was ridden, or nothing if it had no orders."""
    if terms.tactics:
        return attack_text(runner.attack) + ("" if runner.fortune == "no help" else f" ({runner.fortune})")
    if runner.orders is None:
        return ""
    return plan_name(runner.orders, terms) or "-".join(runner.orders.gaits)
