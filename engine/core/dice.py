"""Dice that players can check: each roll is a keyed hash of a secret seed and a counter."""

from collections.abc import Sequence
from hashlib import blake2b, sha256
from typing import TypeVar

T = TypeVar("T")


def commitment(seed: str) -> str:
    """The hash that is published before play, so that the seed cannot be swapped later."""
    return sha256(seed.encode()).hexdigest()


class Dice:
    """Rolls from `seed`, going on from roll number `drawn`. `rolls` keeps (sides, face) for the log."""

    def __init__(self, seed: str, drawn: int = 0) -> None:
        self._keyed = blake2b(key=seed.encode(), digest_size=8)
        self.drawn = drawn
        self.rolls: list[tuple[int, int]] = []

    def roll(self, sides: int = 6) -> int:
        """A face from 1 to `sides`."""
        digest = self._keyed.copy()
        digest.update(self.drawn.to_bytes(8))
        face = int.from_bytes(digest.digest()) % sides + 1
        self.drawn += 1
        self.rolls.append((sides, face))
        return face

    def pick(self, items: Sequence[T]) -> T:
        return items[self.roll(len(items)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.roll(len(left)) - 1) for _ in items]
