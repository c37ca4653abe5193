"""A game's record as the first release stored it. Fields that are not carried over are left out."""

from typing import Literal

from msgspec import Struct

from engine.host.hosted import Motion
from engine.host.people import Person, Place


class Clock(Struct):
    started: float
    allowed: float | None
    hurried: bool = False
    given_back: float = 0
    pinged: bool = False
    reminded: bool = False


class Seat(Struct):
    person: Person | None = None
    name: str = ""
    starter: int | None = None  # A user. Once forgotten in a running game, minus their member's id.
    starter_name: str = ""
    resigned: int = 0
    clock: Clock | None = None
    covered: bool = False  # Their time ran out, and a stand-in is playing this turn.
    misses: int = 0  # In a row.
    absent: bool = False
    away_until: float = 0
    wait_until: float = 0
    waited: float = 0
    offered_to: int | None = None
    seen: tuple[int, int] = (0, 0)
    changes: int = 0
    hints: list[str] = []
    replies: int = 0
    reply_seconds: float = 0


class Post(Struct):
    number: int
    kind: Literal["lobby", "board", "notice", "dm"]
    turn: int = 0
    text: str = ""
    ping: list[int] = []
    controls: str = ""
    subject: int = 0  # A vote's number, or a seat.


class Vote(Struct):
    number: int
    motion: Motion
    ayes: list[int]
    lapses: float


class Sitting(Struct):
    key: str
    place: Place
    tag: str
    options: dict[str, str]
    house: dict[str, str]  # Pace, rated and level.
    seats: list[Seat]
    opened: float
    id: int
    practice: bool = False
    phase: Literal["lobby", "running", "over"] = "lobby"
    moves: int = 0
    turns: int = 0
    called: list[int] = []
    vote: Vote | None = None
    paused: float | None = None
    asleep: float | None = None
    coasting: int | None = None
    downtime: float = 0  # How much of the bot's total downtime its clocks had been given.

    ended: float | None = None
    ending: str = ""
    places: list[int] = []

    outbox: list[Post] = []
    posts: int = 0
    behind: float | None = None
    parked: float | None = None
    parked_why: str = ""
    message: int | None = None
    message_turn: int = 0
    calls: list[int] = []
    untidy: list[tuple[int, int]] = []
    due: float | None = None
