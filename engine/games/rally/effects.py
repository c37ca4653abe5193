"""What a card is. Its text and its behaviour both come from its effects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

SPEED, STRENGTH, SKILL = TRAITS = range(3)
TRAIT_NAMES = ("Speed", "Strength", "Skill")
Points = tuple[int, int, int]  # By trait.

# boost: added to a roll, then gone. action: takes one of the turn's actions, then gone.
# rescue: fires by itself, then gone. always: works while held. attack: works in an attack that it is part of.
Timing = Literal["boost", "action", "rescue", "always", "attack"]


@dataclass(frozen=True, eq=False)
class Effect:
    timing: Timing
    wording: str  # {n} is the card's number.


DISTANCE = Effect("boost", "+{n} distance in a move")


@dataclass(frozen=True, eq=False)
class Card:
    key: str  # What a player types: at most 8 letters.
    name: str
    kind: Literal[
        "boost", "action", "passive", "ability", "weapon", "part"
    ]  # The first three are trait cards.
    effects: Mapping[Effect, int] = field(default_factory=dict)
    trait: int | None = None  # A trait card's deck.
    copies: int = 1
    slot: str = ""  # A part's place on the body.
    credits: int = 0  # A part's price.
    points: Points = (0, 0, 0)  # What a part adds to the traits.

    @cached_property
    def text(self) -> str:
        """One or two short sentences, at most 100 characters."""
        return ". ".join(effect.wording.format(n=n) for effect, n in self.effects.items()) + "."

    @cached_property
    def badge(self) -> str:
        """A boost's number, such as "+3". Other cards have none."""
        return f"+{max(self.effects.values())}" if self.kind == "boost" else ""
