"""What a game gives the host.

All words that a game writes may use Discord's **bold** and line breaks, and name a seat with `who(seat)`.
The host fills in the names, so the engine never holds a user's text.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from engine.dice import Dice
from engine.options import Option, Options, Preset
from engine.prompts import Prompt, Text

S = TypeVar("S")  # State: a msgspec Struct, changed in place.
V = TypeVar("V")  # View: what one seat, or the public, may know.
M = TypeVar("M")  # Move: what a complete answer means.

LEVELS = ("random", "easy", "normal", "hard")


def who(seat: int) -> str:
    """Stands for a seat's name. Seats count from 0 here, and from 1 wherever players see them."""
    return f"{{{seat}}}"


def fill(text: str, names: Sequence[str]) -> str:
    return re.sub(r"\{(\d)\}", lambda found: names[int(found[1])], text)


class Event(Struct, frozen=True, array_like=True):
    text: str
    seat: int | None = None  # The only seat that may read it. None is public.


@dataclass(slots=True)
class Table:
    """What a game may do besides change its state: roll, narrate, and mark the end of a turn."""

    dice: Dice
    events: list[Event] = field(default_factory=list)
    turn_ended: bool = False
    revealed: bool = False

    def say(self, text: str, to: int | None = None) -> None:
        self.events.append(Event(text, to))

    def reveal(self) -> None:
        """Something hidden was learnt without a roll, such as a drawn card, so there is no undoing it."""
        self.revealed = True

    def end_turn(self) -> None:
        """The board is worth posting."""
        self.turn_ended = True


class Standing(Struct, frozen=True):
    """How the game stands by public knowledge, or how it ended."""

    round: int
    heading: str  # "Week 3 · 2000 steps"
    places: list[int]  # By seat. 1 is first; ties and teammates share a place.
    scores: list[str]  # By seat: "$350", "12 VP".
    teams: list[int]  # By seat. Without teams, each seat has a number of its own.
    out: list[int]  # Seats that will never play again.
    ending: str | None  # Why the game is over. None while it runs.


class Feat(Struct, frozen=True):
    """A candidate for a server's records."""

    seat: int
    title: str  # "Fastest 1000 steps"
    merit: float  # Higher is better, so a time is negated.
    shown: str  # "4.25 turns"


@dataclass(frozen=True)
class Review:
    """What a finished game adds to profiles, records and simulation reports."""

    tags: Sequence[Mapping[str, Sequence[str]]]  # By seat: {"build": ["Speed-led"], "card": ["Axe"]}.
    feats: Sequence[Feat] = ()
    tallies: Mapping[str, float] = field(default_factory=dict)  # Summed over games: {"VP from laps": 9}.


@dataclass(frozen=True, slots=True)
class Advice:
    answer: str
    why: Text = ""


@dataclass(frozen=True)
class Game(Generic[S, V, M]):
    key: str
    title: str
    blurb: str
    round_name: str  # "week"
    options: Sequence[Option]
    presets: Sequence[Preset]  # The first is the defaults.
    topics: Mapping[str, str]  # The rules and cards to look up, by title. The first is the overview.
    seats: Callable[[Options], range]  # How many may play.
    waits: Callable[[int, Options], int]  # How often a typical game waits for somebody, by player count.

    state: type[S]
    setup: Callable[[int, Options, Table], S]
    prompts: Callable[[S, int], Sequence[Prompt[M]]]  # At most one is not optional, and it comes first.
    apply: Callable[[S, int, M, Table], None]  # The move is legal: it came from the seat's own prompt.
    view: Callable[[S, int | None], V]
    standing: Callable[[S], Standing]
    review: Callable[[S], Review]
    # A level above "random", or one of `plans`. Up to "normal" it runs on the event loop: 10 ms at most.
    choose: Callable[[V, Prompt[M], str, Random], Advice]
    describe: Callable[[V], str]  # The public position in words: the text board, and alt text.
    secrets: Callable[[V], str]  # What only the viewing seat knows, in words.

    plans: Sequence[str] = ()  # Extra computer players for balance studies, such as "only-fight".
    rules_version: int = 1  # Goes up whenever the same answers could give another game.
    # One function for each change of the state's shape, oldest first. Each edits the decoded JSON.
    upgrades: Sequence[Callable[[dict[str, Any]], None]] = ()


AnyGame = Game[Any, Any, Any]
