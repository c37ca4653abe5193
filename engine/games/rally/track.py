"""Track cards, and the loop that they make.

A position, `at`, is the net distance from the start, so it runs on past the line and can be negative.
A zone numbers the sections in the same way: on a track of 16, zone 17 is section 1 on the second lap.
"""

from functools import cached_property
from itertools import accumulate
from typing import Literal

from msgspec import Struct

Kind = Literal[
    "start",
    "straight",
    "bend",
    "banking",
    "hairpin",
    "chicane",
    "jump",
    "tunnel",
    "rubble",
    "ice",
    "bridge",
    "charger",
    "pit",
]

_TECHNICAL = 0.7  # Difficulty for each unit of distance. About half of all deals reach it.


class Section(Struct, frozen=True, array_like=True):
    kind: Kind
    distance: int
    difficulty: int = 0
    recharge: bool = False

    @property
    def name(self) -> str:
        return {"jump": "Big jump", "pit": "Pit lane"}.get(self.kind, self.kind.title())

    @property
    def pit(self) -> bool:
        return self.kind in ("start", "pit")

    @property
    def one_way(self) -> bool:
        """Nothing goes backwards into or out of it."""
        return self.kind == "jump"


class Track(Struct, frozen=True, dict=True, cache_hash=True):
    sections: tuple[Section, ...]  # Players count them from 1.
    laps: int  # Of the ball.
    lap_vp: int
    ball_vp: int

    @cached_property
    def size(self) -> int:
        return len(self.sections)

    @cached_property
    def length(self) -> int:
        return self._starts[-1]

    @cached_property
    def difficulty(self) -> int:
        return self._tolls[-1]

    @cached_property
    def character(self) -> str:
        return "technical" if self.difficulty >= _TECHNICAL * self.length else "fast"

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(section.distance for section in self.sections)]

    @cached_property
    def _tolls(self) -> list[int]:
        return [0, *accumulate(section.difficulty for section in self.sections)]

    @cached_property
    def _indexes(self) -> list[int]:
        return [index for index, section in enumerate(self.sections) for _ in range(section.distance)]

    @cached_property
    def _barred(self) -> list[bool]:
        return [section.one_way or self.sections[i - 1].one_way for i, section in enumerate(self.sections)]

    @cached_property
    def _places(self) -> list[str]:
        return [f"{section.name} #{index + 1}" for index, section in enumerate(self.sections)]

    def index(self, at: int) -> int:
        """Which section a position is in."""
        return self._indexes[at % self.length]

    def section(self, at: int) -> Section:
        return self.sections[self._indexes[at % self.length]]

    def offset(self, at: int) -> int:
        """The distance into the section."""
        at %= self.length
        return at - self._starts[self._indexes[at]]

    def zone(self, at: int) -> int:
        return at // self.length * self.size + self._indexes[at % self.length]

    def start(self, zone: int) -> int:
        return zone // self.size * self.length + self._starts[zone % self.size]

    def toll(self, zone: int) -> int:
        """The Skill that it takes to get from the start to a zone."""
        return zone // self.size * self.difficulty + self._tolls[zone % self.size]

    def lead(self, at: int, other: int) -> int:
        """How many sections `other` is ahead, the shorter way round. Behind is negative."""
        half = (self.size - 1) // 2
        return (
            self._indexes[other % self.length] - self._indexes[at % self.length] + half
        ) % self.size - half

    def gap(self, at: int, other: int) -> int:
        """The distance between two positions, the shorter way round."""
        return min((at - other) % self.length, (other - at) % self.length)

    def recharges(self, at: int, to: int) -> bool:
        """Whether going there enters a recharge section, forwards."""
        entered = range(self.zone(at) + 1, self.zone(to) + 1)
        return any(self.sections[zone % self.size].recharge for zone in entered)

    def ahead(self, at: int, sections: int = 1) -> int:
        return self.start(self.zone(at) + sections)

    def room_behind(self, at: int, most: int) -> int:
        """How many sections one can go back, up to `most`, before the track bars the way."""
        index, room = self.index(at), 0
        while room < most and not self._barred[(index - room) % self.size]:
            room += 1
        return room

    def thrown(self, at: int, distance: int, *, forwards: bool) -> int:
        """Where a thrown ball comes to rest."""
        if forwards:
            return at + distance
        for _ in range(distance):
            if self.offset(at) == 0 and not self.room_behind(at, 1):
                break
            at -= 1
        return at

    def place(self, at: int) -> str:
        """A section as players know it: "Hairpin #5"."""
        return self._places[self._indexes[at % self.length]]
