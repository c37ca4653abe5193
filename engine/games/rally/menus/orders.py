"""Standing orders: what each can be set to."""

from functools import partial

from engine.core.prompts import Choice, Menu
from engine.games.rally.orders import pair_words
from engine.games.rally.rules.setup import give_order
from engine.games.rally.state import Move, aside, move
from engine.games.rally.view import PAIRS, View

# By field of Orders: its label, and what each value means. The first is the default.
ORDERS = {
    "traits": (
        "Defend with",
        {
            "best": "the two traits that give the best total",
            **{pair_words(pair): pair_words(pair).title().replace(" ", " and ") for pair in PAIRS},
        },
    ),
    "spend": (
        "Spend in defence",
        {
            "cards": "trait cards, and abilities only to protect the ball",
            "all": "trait cards and abilities",
            "nothing": "nothing",
        },
    ),
    "take": (
        "Rip away",
        {"best": "the loser's best card", "weapon": "a weapon first", "ability": "an ability first"},
    ),
    "catch": (
        "Scramble: catch",
        {"always": "always", "healthy": "only with more than half my points", "never": "never"},
    ),
    "hit": (
        "Scramble: hit",
        {
            "threat": "the carrier, or else the leader",
            "leader": "whoever has the most VP",
            "weakest": "whoever is nearest to destruction",
            "nobody": "nobody",
        },
    ),
    "advance": (
        "Scramble: advance",
        {"wisely": "unless I can still attack the carrier this turn", "always": "always", "never": "never"},
    ),
}


def orders_menu(view: View) -> Menu[Move]:
    return Menu(
        "**Standing orders** decide for you outside your turn, so that nobody waits. They are secret.",
        [
            Choice(
                f"orders {field}",
                label,
                f"{values[getattr(view.orders, field)]}.",
                then=partial(_values_menu, view, field),
            )
            for field, (label, values) in ORDERS.items()
        ],
    )


def _values_menu(view: View, field: str) -> Menu[Move]:
    label, values = ORDERS[field]
    return Menu(
        f"**{label}…**",
        [
            Choice(
                value,
                value.title(),
                f"{meaning[0].upper()}{meaning[1:]}.",
                aside(move(give_order, field, value)),
                tone="go" if value == getattr(view.orders, field) else "plain",
            )
            for value, meaning in values.items()
        ],
    )
