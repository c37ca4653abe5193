"""A tournament in its channel: what it owes that channel, and when it next needs attention."""

from hashlib import blake2b
from typing import Literal

import msgspec
from msgspec import Struct

from engine.club.tournaments import calendar, progress
from engine.club.tournaments.model import Table, Tournament
from engine.club.tournaments.scoring import champions
from engine.host.clocks import DAY, HOUR
from engine.host.delivery import RETRY_SECONDS

_EDIT_GAP, _EDIT_BURST = 15, 4  # The card is edited once in so many seconds, after so many at once.
_LOOK_EVERY = HOUR  # For what no event tells of, such as deadlines that downtime has moved.

Kind = Literal["round", "no_shows", "put_off", "ended", "amended"]


class News(Struct):
    """A post that is worded when it is sent."""

    kind: Kind
    number: int  # Part of its nonce.
    round: int = 0
    players: list[int] = []


class HostedTournament(Struct):
    tournament: Tournament
    guild: int
    channel: int
    nonce_prefix: str
    id: int = 0
    card: int | None = None  # Its message.
    card_digest: str = ""  # Of what that shows.
    cards_lost: int = 0
    edits_paid_at: float = 0  # When the card's recent edits stop counting against it.
    outbox: list[News] = []
    posts: int = 0  # Queued so far.
    failures: int = 0
    retry_at: float = 0
    is_plain: bool = False  # Discord refused its words or pictures, so posts leave out what users wrote.
    winners: list[int] = []  # The players who hold its trophy.

    @property
    def digest(self) -> str:
        return blake2b(msgspec.json.encode(self.tournament), digest_size=8).hexdigest()

    @property
    def unopened(self) -> Table | None:
        """The next table that has yet to get its game."""
        return next((table for table in self.tournament.running if table.game is None), None)

    @property
    def card_due(self) -> float | None:
        if self.card is not None and self.card_digest == self.digest:
            return None
        return 0 if self.card is None or self.outbox else self.edits_paid_at

    def may_edit_card(self, now: float) -> bool:
        due = self.card_due
        return due is not None and due - now <= _EDIT_GAP * (_EDIT_BURST - 1)

    def card_shown(self, message: int, digest: str, now: float) -> None:
        self.card, self.card_digest, self.failures = message, digest, 0
        self.edits_paid_at = min(max(self.edits_paid_at, now) + _EDIT_GAP, now + _EDIT_GAP * _EDIT_BURST)

    def queue(self, kind: Kind, players: list[int] | None = None) -> None:
        self.posts += 1
        self.outbox.append(News(kind, self.posts, self.tournament.round, players or []))

    def failed(self, now: float) -> None:
        self.retry_at = now + RETRY_SECONDS[min(self.failures, len(RETRY_SECONDS) - 1)]
        self.failures += 1
        ended_at = self.tournament.ended_at
        if ended_at is not None and now > ended_at + 30 * DAY:
            self.give_up_posting()

    def give_up_posting(self) -> None:
        self.outbox, self.card, self.card_digest = [], self.card or 0, self.digest

    def due(self, now: float) -> float | None:
        """None once there is nothing left to do."""
        tournament = self.tournament
        to_post = 0 if self.outbox else self.card_due
        moments = [
            now if self.unopened else calendar.next_step_at(tournament),
            None if to_post is None else max(to_post, self.retry_at),
            now + _LOOK_EVERY if tournament.running else None,
        ]
        return min((moment for moment in moments if moment is not None), default=None)


def advance(hosted: HostedTournament, now: float) -> None:
    """Takes the next step if it is due, and tells of it."""
    tournament = hosted.tournament
    if (
        tournament.phase == "signup"
        and tournament.terms.each_game.is_live
        and now > tournament.starts_at + HOUR
    ):
        # The bot was down at the start, and whoever came for it has long gone.
        tournament.starts_at += DAY * ((now - tournament.starts_at) // DAY + 1)
        hosted.queue("put_off")
    elif progress.advance(tournament, now):
        hosted.queue("round")


def settle(hosted: HostedTournament, *, was_over: bool) -> None:
    """The last step of every change."""
    tournament = hosted.tournament
    if tournament.phase != "over":
        return
    before, hosted.winners = hosted.winners, champions(tournament)
    if not was_over:
        hosted.outbox = []
        hosted.queue("ended")
    elif hosted.winners != before:
        hosted.queue("amended")
