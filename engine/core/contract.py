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

from engine.core.dice import Dice
from engine.core.options import Option, Options, Preset
from engine.core.prompts import Prompt, Text

S = TypeVar("S")  # State: a msgspec Struct, changed in place.
V = TypeVar("V")  # View: what one seat, or the public, may know.
M = TypeVar("M")  # Move: what a complete answer means.

LEVELS = ("random", "easy", "normal", "hard")
MOST_SEATS = 6  # Each has a colour, a shape and a computer's name.

_WHO = re.compile(r"\{(\d)\}")


def who(seat: int) -> str:
    """Stands for a seat's name. Seats count from 0 here, and from 1 wherever players see them."""
    return f"{{{seat}}}"


def fill(text: str, names: Sequence[str]) -> str:
    return _WHO.sub(lambda found: names[int(found[1])], text) if "{" in text else text


class Event(Struct, frozen=True, array_like=True):
    text: str
    seat: int | None = None  # The only seat that may read it. None is public.
    is_footnote: bool = False  # Small print, such as dice. It is the first to go when space is short.


@dataclass(slots=True)
class MoveContext:
    """What a game may do besides change its state: roll, narrate, and mark the end of a turn."""

    dice: Dice
    events: list[Event] = field(default_factory=list)
    turn_ended: bool = False
    heading: str = ""
    revealed: bool = False

    def say(self, text: str, to: int | None = None) -> None:
        """What a move says `to` its own seat is its receipt: the player is shown it at once."""
        self.events.append(Event(text, to))

    def footnote(self, text: str) -> None:
        self.events.append(Event(text, is_footnote=True))

    def reveal(self) -> None:
        """Something hidden was learnt without a roll, such as a drawn card, so there is no undoing it."""
        self.revealed = True

    def end_turn(self, heading: str = "") -> None:
        """The board is worth posting. `heading` names what was played, if the standing has moved on."""
        self.turn_ended, self.heading = True, heading


class Standing(Struct, frozen=True):
    """How the game stands by public knowledge, or how it ended."""

    round: int
    heading: str  # "Week 3 · 2000 steps"
    places: list[int]  # By seat. 1 is first; ties and teammates share a place.
    scores: list[str]  # By seat: "$350", "12 VP".
    points: list[int]  # By seat: the scores as numbers.
    # Why the game is over, or None while it runs. It names no winner: the host does, who knows who resigned.
    ending: str | None
    out: list[int] = []  # Seats that will never play again.
    # Seats that are out, or must sit out for a while, each with why and what comes next, said to its player.
    benched: dict[int, str] = {}
    notes: list[str] = []  # By seat, if any: what explains a score, in 40 characters. "Out in week 4"


class Ranking(Struct, frozen=True):
    """The host's word on the places, which puts whoever resigned last."""

    places: list[int]  # By seat. Empty if the game was abandoned.
    resigned: list[int]  # Seats.
    is_final: bool


class Feat(Struct, frozen=True):
    """A candidate for a server's records."""

    seat: int
    title: str  # "Fastest 1000 steps"
    merit: float  # Higher is better, so a time is negated.
    shown: str  # "4.25 turns"


@dataclass(frozen=True)
class Review:
    """What a finished game adds to profiles, records and simulation reports."""

    tags: Sequence[Mapping[str, Sequence[str]]]  # By seat: {"track": ["Fast"], "card": ["Axe"]}.
    builds: Sequence[str] = ()  # By seat, if any: the style played, for a profile's favourite. "Speed-led"
    feats: Sequence[Feat] = ()
    tallies: Mapping[str, float] = field(default_factory=dict)  # Summed over games: {"VP from laps": 9}.


@dataclass(frozen=True, slots=True)
class Advice:
    answer: str
    why: Text = ""


@dataclass(frozen=True)
class Game(Generic[S, V, M]):
    """One version of a game. A match is played, shown and verified by the version that it began in."""

    key: str
    title: str
    blurb: str
    goal: str  # How to win and what pays, in a few lines, for a first game.
    round_name: str  # "week"
    options: Sequence[Option]
    presets: Sequence[Preset]  # The first is the defaults.
    topics: Mapping[str, str]  # The rules and cards to look up, by title. The first is the overview.
    seats: Callable[[Options], range]  # How many may play.
    waits: Callable[[int, Options], int]  # How often a typical game waits for somebody, by player count.

    state: type[S]
    setup: Callable[[int, Options, MoveContext], S]
    prompts: Callable[[S, int], Sequence[Prompt[M]]]  # At most one is not optional, and it comes first.
    apply: Callable[[S, int, M, MoveContext], None]  # The move is legal: it came from the seat's own prompt.
    view: Callable[[S, int | None], V]
    standing: Callable[[S], Standing]
    review: Callable[[S], Review]
    # A level above "random", or one of `plans`. Up to "normal" it runs on the event loop: 10 ms at most.
    choose: Callable[[V, Prompt[M], str, Random], Advice]
    describe: Callable[[V], str]  # The public position in words: the text board, and alt text.
    secrets: Callable[[V], str]  # What only the viewing seat knows, in words.

    plans: Sequence[str] = ()  # Extra computer players for balance studies, such as "only-fight".
    # Each seat's team, by player count. Without teams, each seat has a number of its own.
    teams: Callable[[int, Options], list[int]] = lambda players, options: list(range(players))
    # A view with the host's ranking in place of its own, so that pictures and words follow the one result.
    ranked: Callable[[V, Ranking], V] = lambda view, ranking: view
    goes_round: bool = False  # Seats play one after another, so the host seats people from east to west.
    rules_version: int = 1  # Goes up whenever the same answers could give another game.
    earlier: Sequence["Game[Any, Any, Any]"] = ()  # The released versions, which must never change.
    # One function for each change of the state's shape, oldest first. Each edits the decoded JSON.
    upgrades: Sequence[Callable[[dict[str, Any]], None]] = ()


AnyGame = Game[Any, Any, Any]
