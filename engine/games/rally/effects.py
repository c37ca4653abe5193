"""What a card is. Its text and its behaviour both come from its effects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from engine.core.phrases import counted

SPEED, STRENGTH, SKILL = TRAITS = range(3)
TRAIT_NAMES = ("Speed", "Strength", "Skill")
Points = tuple[int, int, int]  # By trait.

# A boost is added to a roll, an action takes one of the turn's three, and a rescue fires by itself: each
# uses the card up. "always" works while the card is held, and "attack" in each attack that it is part of.
Timing = Literal["boost", "action", "rescue", "always", "attack"]


def plus(points: Points, trait: int, change: int) -> Points:
    changed = list(points)
    changed[trait] += change
    return changed[SPEED], changed[STRENGTH], changed[SKILL]


@dataclass(frozen=True, eq=False)
class Effect:
    timing: Timing
    wording: str  # {n} is the card's number, and {sections} is that many sections.


DISTANCE = Effect("boost", "+{n} distance in a move")
GRIP = Effect("boost", "+{n} Skill in a move")
FIGHT = Effect("boost", "+{n} in a fight")
STRIKE = Effect("boost", "+{n} to one attack roll")
BLOCK = Effect("boost", "+{n} to one defence roll")

DASH = Effect("action", "Leap {sections} ahead, whatever their difficulty")
REVERSE = Effect("action", "Go back up to {sections}")
TOW = Effect("action", "Join a racer up to {sections} ahead")
MAGNET = Effect(
    "action", "Pull the ball back to you from up to {sections} ahead, with any rival who carries it"
)
LOB = Effect("action", "Throw the ball {n}d6, either way")
STEAL = Effect("action", "Roll Skill +{n} against the Skill of a carrier beside you: win to take the ball")
QUAKE = Effect("action", "A rival carrier within {sections} drops the ball, unless they are alone")
SHOVE = Effect("action", "Push a rival beside you back {sections}")
ZAP = Effect("action", "Deal one damage to a rival within {sections}")
JAM = Effect("action", "Rivals within {sections} discard their hands, and their abilities are spent")
REPAIR = Effect("action", "Repair up to {n} damage in one trait")
RECHARGE = Effect("action", "Recharge your abilities")
DRAW = Effect("action", "Draw {n} cards from one deck")
OVERCLOCK = Effect("action", "As your first action, gain {n} more")

ARMOUR = Effect("rescue", "Stops one damage in somebody else's turn")
CLING = Effect("rescue", "Keeps hold of the ball when it would be knocked loose")

PACE = Effect("always", "+{n} distance in every move")
FOOTING = Effect("always", "+{n} Skill in every move")
GUARD = Effect("always", "+{n} to every defence")
SCRAMBLE = Effect("always", "+{n} to all three rolls in a scramble")
REFLEX = Effect("always", "Counts as {n} more Speed for the initiative")

EDGE = Effect("attack", "+{n} to every attack")
CHARGE = Effect("attack", "+{n} to an attack straight after a move")
HUNT = Effect("attack", "+{n} to an attack on the carrier")
REACH = Effect("attack", "Attacks from up to {sections} away")
FORCE = Effect("attack", "A winning attack's margin counts as {n} more")
SNATCH = Effect("attack", "A ball that your win knocks loose is yours, with no scramble")
HOBBLE = Effect("attack", "A winning attack damages Speed, if there is any left")
REND = Effect("attack", "A winning attack deals {n} more damage")
LEECH = Effect("attack", "A winning attack repairs {n} of your damage")
PARRY = Effect("attack", "You take no damage when your attack loses")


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
    def timing(self) -> Timing:
        return next((effect.timing for effect in self.effects), "always")

    @cached_property
    def recharges(self) -> bool:
        """It is an ability, or has one built in."""
        return self.trait is None and self.timing in ("boost", "action", "rescue")

    @cached_property
    def does(self) -> str:
        """Its effects in words, without a full stop."""
        phrases = [
            effect.wording.format(n=n, sections=counted(n, "section")) for effect, n in self.effects.items()
        ]
        does = (", or " if self.timing == "boost" else ". ").join(phrases)
        return f"Ability: {does}" if self.kind == "part" and self.recharges else does

    @cached_property
    def text(self) -> str:
        """One or two short sentences, at most 100 characters."""
        adds = ", ".join(f"{name} +{n}" for name, n in zip(TRAIT_NAMES, self.points, strict=True) if n)
        return " ".join(f"{sentence}." for sentence in (adds, self.does) if sentence)

    @cached_property
    def badge(self) -> str:
        """A boost's number, such as "+3". Other cards have none."""
        return f"+{max(self.effects.values())}" if self.kind == "boost" else ""
