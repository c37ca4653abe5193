"""Rolling a trait, and telling what came up."""

from engine.contract import Table


def roll(table: Table, dice: int) -> tuple[int, str]:
    """The total, and the faces in words."""
    faces = [table.dice.roll() for _ in range(dice)]
    return sum(faces), "+".join(map(str, faces))
