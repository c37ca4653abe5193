"""How horses affect each other. Each attacks once, in the first quarter that its orders sprint."""

from collections.abc import Collection

from engine.games.derby.rules import Rules
from engine.games.derby.view import TIRED_BELOW, Fortune, Orders

NO_ATTACK = 0


def attack_of(orders: Orders) -> int:
    """The quarter, from 1 to 4."""
    return orders.gaits.index("sprint") + 1 if "sprint" in orders.gaits else NO_ATTACK


def fortune_of(attack: int, rival_attacks: Collection[int]) -> Fortune:
    if attack == 1:
        return "duel" if 1 in rival_attacks else "clear lead"
    return "slipstream" if attack > 1 and attack - 1 in rival_attacks else "no help"


def free_sprints(rules: Rules, fortune: Fortune) -> int:
    return {"clear lead": rules.lead_sprints, "slipstream": rules.slipstream_sprints}.get(fortune, 0)


def reserve_with(rules: Rules, fortune: Fortune, reserve: int) -> int:
    """At the start. A duel never leaves a horse tired."""
    return max(TIRED_BELOW, reserve - rules.duel_cost) if fortune == "duel" else reserve
