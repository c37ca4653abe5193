"""A plan as people type it: in any order or in dollars, and why one is refused."""

import re

from engine.core.answers import squash
from engine.core.phrases import counted
from engine.games.derby.calendar import Terms
from engine.games.derby.forecast import PLAIN_PLANS, named_plans
from engine.games.derby.menus.orders import spell_orders
from engine.games.derby.training import DAYS, SESSION_FEE, SPEED_GAIN, STAMINA_GAIN, cost, days, room_for
from engine.games.derby.view import STAMINA_CAP, Training, View

_GAINS = {"speed": SPEED_GAIN, "stamina": STAMINA_GAIN}
_PART = re.compile(
    r"(?P<stat>speed|stamina)[\s:=+]*(?P<sign>\$\s*)?(?P<amount>\d{1,6})(?![\d]|[.,]\d)(?P<after>\$(?!\d))?"
    r"|\$(?P<dollars>\d{1,6})\s*(?:on|of)\s*(?P<on>speed|stamina)"
    r"|\brest\b|no training"
)
_LABELLED = re.compile(r"→|->| for ")  # A copied label gives the new stat, and not the gain.


def _read(text: str) -> tuple[dict[str, str], str] | None:
    """The gain asked for in each stat, and the rest of the text. An odd sum keeps its $."""
    text = text.casefold()
    parts = list(_PART.finditer(text))
    if not parts or _LABELLED.search(text):
        return None
    asked: dict[str, str] = {}
    for part in parts:
        stat = part["stat"] or part["on"] or "rest"
        amount = int(part["amount"] or part["dollars"] or 0)
        if stat in asked:
            return None
        asked[stat] = str(amount)
        if part["sign"] or part["after"] or part["dollars"]:
            sessions, odd = divmod(amount, SESSION_FEE)
            asked[stat] = f"${amount} worth" if odd else str(sessions * _GAINS[stat])
    gains = {stat: asked[stat] for stat in _GAINS if asked.get(stat, "0") != "0"}
    if gains and "rest" in asked:
        return None
    return gains, " ".join(word for word in _PART.sub(" ", text).split() if squash(word) not in ("", "and"))


def tidy(terms: Terms, text: str) -> str:
    read = _read(text)
    if read is None:
        return text
    gains, orders = read
    for name, plain in PLAIN_PLANS.items():  # With tactics they have no button, but can still be ridden.
        if squash(name) == squash(orders):
            orders = spell_orders(plain, terms)
    training = " ".join(f"{stat} {gain}" for stat, gain in gains.items()) or "rest"
    return f"{training} {orders}".strip()


def explain(view: View, seat: int, text: str) -> str | None:
    read = _read(text)
    if read is None:
        return _without_training(view, squash(text))
    sessions = dict.fromkeys(_GAINS, 0)
    for stat, gain in read[0].items():
        step = _GAINS[stat]
        if not gain.isdigit() or int(gain) % step:
            return (
                f"{stat.capitalize()} is trained {step} at a time, for ${SESSION_FEE}. "
                f"Give the gain, such as `{stat} {step}`."
            )
        sessions[stat] = int(gain) // step
    training = Training(**sessions)
    causes = _limits_broken(view, seat, training)
    return " ".join([f"That ${cost(training)} of training is not allowed.", *causes]) if causes else None


def _without_training(view: View, typed: str) -> str | None:
    if typed.startswith("same") and view.previous is None:
        return "There is no last week to repeat yet."
    name = next((name for name in named_plans(view.terms) if squash(name) == typed), None)
    if name and not view.terms.live:
        return f"Give your training as well, such as `speed 10 {name}`, or `rest {name}` for none."
    return None


def _limits_broken(view: View, seat: int, training: Training) -> list[str]:
    """Only the last session may pass a cap."""
    stable, week, budget = view.stables[seat], view.week, view.terms.budget
    free, price = room_for(view, seat), cost(training)
    causes = []
    if price > stable.cash - week.fee:
        causes.append(f"Your cash is ${stable.cash - week.fee} after the entry.")
    if budget is not None and price > budget:
        causes.append(f"The budget is ${budget} a week.")
    if training.speed and week.is_soft:
        causes.append("Speed cannot be trained on this week's soft going.")
    elif training.speed and SPEED_GAIN * (training.speed - 1) >= free.speed:
        causes.append(f"Speed is capped at {week.speed_cap} this week, and yours is {stable.speed}.")
    if training.stamina and STAMINA_GAIN * (training.stamina - 1) >= free.stamina:
        causes.append(f"Stamina is capped at {STAMINA_CAP}, and yours is {stable.stamina}.")
    if (needed := days(training.speed) + days(training.stamina)) > DAYS:
        causes.append(f"It takes {counted(needed, 'day')} even with coaches, and a week has {DAYS}.")
    return causes
