"""Small pieces of wording that the story and the menus share."""

from collections.abc import Sequence

from engine.core.contract import MOST_SEATS, fill
from engine.games.rally.effects import Points

_BRIEF_LIMIT = 100
_USUAL_NAMES = ["x" * 12] * MOST_SEATS


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def dice(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def traits(points: Points) -> str:
    return "Speed {}, Strength {}, Skill {}".format(*points)


def percent(chance: float) -> str:
    """Never rounds a chance to a certainty."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def brief(*parts: str) -> str:
    """As many of these sentences as fit under an entry of a drop-down."""
    fitting = [part for part in parts if part]
    while len(fitting) > 1 and len(fill(sentences(*fitting), _USUAL_NAMES)) > _BRIEF_LIMIT:
        fitting.pop()
    return sentences(*fitting)


def sentences(*parts: str) -> str:
    """Those that are not empty, each with its capital and full stop."""
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)
