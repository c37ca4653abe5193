"""One game in one channel, from its lobby to its last post: who sits where, and what is owed to whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from engine.core.contract import AnyGame, Event
from engine.core.errors import Refused
from engine.core.match import Match, Move
from engine.host.clocks import DAY, Clock, Hours
from engine.registry import GAMES

LOBBY_LIFE = 2 * DAY
SLEEP_LIMIT = 14 * DAY
PAUSE_LIMIT = 14 * DAY
PARK_LIMIT = 30 * DAY
VOTE_LIFE = 3 * DAY

Motion = Literal["pause", "resume", "end"]
Controls = Literal["", "turn", "back", "vote", "offer"]


class Preferences(Struct, frozen=True):
    hours: Hours = Hours()
    dms: bool = False


class Person(Struct, frozen=True):
    id: int
    name: str
    username: str
    preferences: Preferences = Preferences()


class Place(Struct, frozen=True):
    """Where a game is played."""

    guild: int
    channel: int
    parent: int | None = None  # A thread's channel.
    private: bool = False  # A private thread.


class Seat(Struct, omit_defaults=True):
    person: Person | None = None  # None is a computer.
    name: str = ""  # Shown when there is no person.
    starter: int | None = None  # Who began in this seat. The result is theirs, whoever finishes.
    starter_name: str = ""  # Kept only once the seat has changed hands.
    resigned: int = 0  # 1 for the first to resign, 2 for the next.
    clock: Clock | None = None
    covered: bool = False  # A stand-in is playing this turn.
    misses: int = 0
    absent: bool = False  # Not waited for until they come back.
    away_until: float = 0  # A stand-in plays until then.
    wait_until: float = 0  # The table waits until then.
    waited: float = 0  # How long the table has been asked to wait in this game.
    offered_to: int | None = None
    seen: tuple[int, int] = (0, 0)  # The turn, and the event in it, where their last move began.
    changes: int = 0  # Undos and optional answers in that turn.
    hints: list[str] = []  # The kinds of decision that they have answered.
    replies: int = 0
    reply_seconds: float = 0

    @property
    def user(self) -> int | None:
        return self.person.id if self.person else None


class Post(Struct, omit_defaults=True):
    """A message waiting in the outbox."""

    number: int
    kind: Literal["lobby", "board", "notice", "dm"]
    turn: int = 0
    text: str = ""
    ping: list[int] = []  # Users.
    controls: Controls = ""
    subject: int = 0  # What the controls are about: a vote's number or a seat.
    folds: bool = False  # The next board tells this too, so it is dropped if one is ready.


class Vote(Struct):
    number: int
    motion: Motion
    ayes: list[int]  # Seats.
    lapses: float


class Sitting(Struct, omit_defaults=True):
    key: str
    place: Place
    tag: str  # Random, to make this game's nonces its own.
    options: dict[str, str]  # The game's.
    house: dict[str, str]  # The host's: pace, rated, level.
    seats: list[Seat]
    opened: float
    id: int = 0
    practice: bool = False
    phase: Literal["lobby", "running", "over"] = "lobby"
    moves: int = 0
    turns: int = 0
    called: list[int] = []  # The seats that the last board called to play.
    vote: Vote | None = None
    paused: float | None = None  # Each of these is the moment that it began.
    asleep: float | None = None
    coasting: int | None = None  # The round in which the last human dropped out.
    downtime: float = 0  # How much of the bot's total downtime these clocks have been given.

    ended: float | None = None
    ending: str = ""
    places: list[int] = []  # By seat. Empty if the game was abandoned.

    outbox: list[Post] = []
    posts: int = 0
    behind: float | None = None  # Since when players have had to wait for the outbox.
    failures: int = 0
    retry_at: float = 0
    parked: float | None = None
    parked_why: str = ""
    message: int | None = None  # The post that has the controls.
    message_turn: int = 0
    shown: str = ""  # The `status` that it shows.
    calls: list[int] = []  # Reminders whose controls go when that post's do.
    untidy: list[tuple[int, int]] = []  # Older posts that still have controls, and each board's turn.
    tidy_at: float = 0
    due: float | None = None  # When the host must next look at this game.

    @property
    def game(self) -> AnyGame:
        return GAMES[self.key]

    @property
    def users(self) -> list[int]:
        return [seat.user for seat in self.seats if seat.user is not None]

    @property
    def rated(self) -> bool:
        return self.house["rated"] == "yes" and not self.practice

    @property
    def clocks(self) -> dict[int, Clock]:
        return {number: seat.clock for number, seat in enumerate(self.seats) if seat.clock}

    @property
    def status(self) -> str:
        """Changes whenever the post that has the controls needs an edit."""
        if self.phase == "lobby":
            return f"{[seat.user for seat in self.seats]}{[*self.options.values(), *self.house.values()]}"
        deadlines = [(number, int(clock.deadline or 0)) for number, clock in self.clocks.items()]
        return f"{deadlines}{self.paused}{self.asleep}"

    def find_seat(self, user: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.user == user), None)

    def seat_of(self, user: int) -> int:
        number = self.find_seat(user)
        if number is None:
            raise Refused("You have no seat in this game. `/play` in another channel opens your own.")
        return number

    def retire_controls(self) -> None:
        self.untidy += [(self.message, self.message_turn)] if self.message else []
        self.untidy += [(call, 0) for call in self.calls]
        self.message, self.calls = None, []

    def queue(self, post: Post) -> None:
        self.posts += 1
        post.number = self.posts
        self.outbox.append(post)


class Turn(Struct, frozen=True):
    """What one board shows: the match as it stood, and what led there."""

    number: int
    heading: str
    events: list[Event]
    snapshot: bytes


@dataclass
class Room:
    """A sitting and its match, open for one change. What the change adds to the log gathers here."""

    sitting: Sitting
    started: Match | None
    now: float
    moves: list[Move] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)

    @property
    def match(self) -> Match:
        if self.started is None:
            over = self.sitting.phase == "over"
            raise Refused("That lobby has closed." if over else "The game has not started yet.")
        return self.started

    def running(self) -> Match:
        match = self.match
        if self.sitting.phase == "over":
            raise Refused("That game is over. `/play` opens a new one.")
        return match

    def log(self, move: Move) -> None:
        self.moves.append(move)
        self.sitting.moves += 1

    def announce(self, post: Post) -> None:
        """Tells the table, and writes it in the game's history."""
        if self.started:
            self.started.tell(post.text)
        self.sitting.queue(post)


def notice(
    text: str, *, ping: Sequence[int] = (), controls: Controls = "", subject: int = 0, folds: bool = False
) -> Post:
    return Post(0, "notice", 0, text, list(ping), controls, subject, folds)
