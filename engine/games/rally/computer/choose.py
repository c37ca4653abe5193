"""A computer player's answer to any prompt."""

from collections.abc import Callable
from random import Random

from engine.core.contract import Advice
from engine.core.prompts import Prompt
from engine.games.rally import orders
from engine.games.rally.blows import outcome
from engine.games.rally.computer import garage, racing, reasons
from engine.games.rally.computer.styles import Style, style_for
from engine.games.rally.menus.fights import RESULTS, stance_words
from engine.games.rally.menus.orders import ORDERS
from engine.games.rally.rules.ball import hit_targets
from engine.games.rally.state import Move
from engine.games.rally.view import View

_THINKERS: dict[str, Callable[[View, Style, Random], Advice]] = {
    "build": garage.build,
    "pick": garage.pick,
    "rank": garage.rank,
    "list": garage.ranking,
    "bet": garage.bet,
    "act": racing.act,
    "stop": racing.stop,
    "shop": racing.shop,
}


def choose(view: View, prompt: Prompt[Move], level: str, rng: Random) -> Advice:
    if think := _THINKERS.get(prompt.key):
        return think(view, style_for(level, view), rng)
    if prompt.key == "orders":
        defaults = {field: next(iter(values)) for field, (_, values) in ORDERS.items()}
        field = next((f for f, value in defaults.items() if getattr(view.orders, f) != value), "traits")
        return Advice(f"orders {field} {defaults[field]}", "The default orders play well.")
    return Advice(_obey(view, prompt.key), reasons.OBEYING[prompt.key])


def _obey(view: View, key: str) -> str:
    assert view.asked
    if key == "catch":
        return "catch" if orders.catches(view) else "leave"
    if key == "hit":
        target = orders.victim(view, hit_targets(view, view.own))
        return "hit nobody" if target is None else f"hit {target + 1}"
    if key == "advance":
        return "advance" if orders.advances(view) else "stay"
    if key == "spoils":
        return f"take {orders.spoil(view, view.asked.other)}"
    assert view.bout
    if key == "defend":
        return stance_words(view, view.bout.rival, orders.defence(view, view.bout.rival))
    return RESULTS[outcome(view.bout, orders.late_cards(view, view.bout))]
