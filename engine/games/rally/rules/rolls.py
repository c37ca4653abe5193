"""Rolling a trait, and telling what came up."""

from engine.core.contract import MoveContext


def roll(context: MoveContext, dice: int) -> tuple[int, str]:
    """The total, and the faces in words."""
    faces = [context.dice.roll() for _ in range(dice)]
    return sum(faces), "+".join(map(str, faces))
