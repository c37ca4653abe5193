"""What a game owes its channel. A queued post holds what happened, and is worded when it is sent."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.host.clocks import MINUTE
from engine.host.hosted import Motion
from engine.host.people import Person

RETRY_SECONDS = (1, 15, 30, MINUTE, 3 * MINUTE, 10 * MINUTE)
PARKED_RETRY_SECONDS = (MINUTE, 5 * MINUTE, 15 * MINUTE, 45 * MINUTE)
NOTICEABLE_DELAY = 5  # Seconds. A post that takes longer holds the clocks.

Kind = Literal[
    "lobby",
    "board",
    "calls",  # Nothing but the calls that have fallen due.
    "late",
    "absent",
    "back",
    "away",
    "resigned",
    "offer",
    "took_seat",
    "replaced",
    "vote",
    "declined",
    "lapsed",
    "paused",
    "resumed",
    "asleep",
    "time_limit",
    "moved",
    "voided",
    "restored",
    "closed",
    "worded",
]
Topic = Literal[
    "turn",
    "reminder",
    "absent",
    "benched",
    "offer",
    "replaced",
    "vote",
    "vote_failed",
    "time_limit",
    "ended",
    "invited",
    "alone",
    "closing",
    "started",
]
Obstacle = Literal["deleted", "locked", "forbidden", "thread_cap", "refused"]

# The story has these too, so they are dropped when a board is ready to tell them.
_IN_THE_STORY = ("late", "back", "resigned")
_NAMING_THE_HOLDER = (
    "late",
    "absent",
    "back",
    "away",
    "resigned",
    "offer",
    "took_seat",
    "replaced",
    "declined",
)


class Post(Struct, omit_defaults=True):
    kind: Kind
    number: int = 0  # Part of its nonce.
    seat: int = 0
    turn: int = 0  # A board shows this turn,
    first_turn: int = 0  # and tells the story from this one.
    vote: int = 0
    motion: Motion | None = None
    channel: int = 0
    text: str = ""  # Only in a post that was worded before it was queued.
    without_files: bool = False  # Discord refused them.
    without_story: bool = False
    is_bare: bool = False


class Call(Struct):
    """Somebody who is to be told something, as soon as they are awake."""

    person: Person
    topic: Topic


class Shown(Struct):
    """A post that has controls."""

    message: int
    turn: int = 0  # As in its Post, if it is a board.
    first_turn: int = 0
    digest: str = ""  # Of the status that it shows.
    without_story: bool = False


class Parked(Struct):
    since: float
    why: Obstacle


class OwnThread(Struct, omit_defaults=True):
    """A thread that the bot opened, and so may rename and archive."""

    digest: str = ""  # Of what its name tells.
    renamed_at: float = 0
    is_archived: bool = False


class Delivery(Struct, omit_defaults=True):
    nonce_prefix: str  # Random, to make this game's nonces its own.
    outbox: list[Post] = []
    calls: list[Call] = []
    posts: int = 0  # Queued so far.
    turns_told: int = 0

    current: Shown | None = None  # The lobby, or the newest board.
    reminder_messages: list[int] = []  # Their controls go when that post's do.
    untidy: list[Shown] = []  # Older posts that still have controls.
    tidy_at: float = 0

    behind_since: float | None = None
    failures: int = 0
    retry_at: float = 0
    parked: Parked | None = None
    thread_was_asked_for: bool = False  # So it may exist, though the answer was lost.
    thread: OwnThread | None = None

    def queue(self, post: Post) -> None:
        if not (self.outbox or self.parked):  # Only edits were failing, which is no reason for it to wait.
            self.retry_at = self.failures = 0
        if post.kind == "board":
            self.outbox = [waiting for waiting in self.outbox if waiting.kind not in _IN_THE_STORY]
        self.outbox = [waiting for waiting in self.outbox if replace(waiting, number=0) != post]
        self.posts += 1
        post.number = self.posts
        self.outbox.append(post)

    def drop_posts_about(self, seat: int) -> None:
        """It has changed hands, so they would name the wrong person."""
        self.outbox = [
            post for post in self.outbox if post.seat != seat or post.kind not in _NAMING_THE_HOLDER
        ]

    def holds_clocks(self, now: float) -> bool:
        is_stuck = self.behind_since is not None and now - self.behind_since > NOTICEABLE_DELAY
        return is_stuck or self.parked is not None

    def sent(self, post: Post) -> None:
        self.outbox = [waiting for waiting in self.outbox if waiting.number != post.number]
        self.unpark()

    def adopt(self, shown: Shown) -> None:
        """This post has the controls now."""
        self.retire_controls()
        self.current = shown

    def retire_controls(self) -> None:
        self.untidy += [self.current] if self.current else []
        self.untidy += [Shown(message) for message in self.reminder_messages]
        self.current, self.reminder_messages = None, []

    def failed(self, now: float) -> None:
        waits = PARKED_RETRY_SECONDS if self.parked else RETRY_SECONDS
        self.retry_at = now + waits[min(self.failures, len(waits) - 1)]
        self.failures += 1

    def park(self, why: Obstacle, now: float) -> None:
        """Somebody must mend the channel or move the game. Until then it is tried only now and again."""
        if self.parked is None:
            self.parked, self.failures = Parked(now, why), 0
        self.parked.why = why
        self.failed(now)

    def unpark(self) -> None:
        self.parked, self.retry_at, self.failures = None, 0, 0
