"""What an ability or weapon is worth to a racer who has not said."""

from collections.abc import Sequence

from engine.games.rally.cards import CARDS
from engine.games.rally.ruleset import Ruleset

_SECOND_WEAPON = 3  # It is worth this much less, since an attack takes only one.


def rating(rules: Ruleset, key: str, kit: Sequence[str]) -> int:
    is_armed = CARDS[key].timing == "attack" and any(CARDS[held].timing == "attack" for held in kit)
    return rules.ratings[key] - _SECOND_WEAPON * is_armed
