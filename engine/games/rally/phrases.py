"""Small pieces of wording that the story and the menus share."""

from collections.abc import Sequence

from engine.games.rally.effects import Points


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def traits(points: Points) -> str:
    return "Speed {}, Strength {}, Skill {}".format(*points)


def percent(chance: float) -> str:
    """Never rounds a chance to a certainty."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def sentences(*parts: str) -> str:
    """Those that are not empty, each with its capital and full stop."""
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)
