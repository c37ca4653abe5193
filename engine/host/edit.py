"""A game, open to be read or changed."""

import logging
from dataclasses import dataclass, field

from msgspec import Struct

from engine.core.contract import Event
from engine.core.errors import Refused
from engine.core.match import Match, Move
from engine.host.delivery import Call, Delivery, Post
from engine.host.hosted import HostedGame

log = logging.getLogger(__name__)


class Page(Struct, frozen=True):
    """One turn of a game's story."""

    number: int
    heading: str
    events: list[Event]


class Turn(Page, frozen=True):
    snapshot: bytes  # The match as that turn left it.


@dataclass
class GameEdit:
    """What a change adds to the log gathers here, and is saved with it."""

    game: HostedGame
    delivery: Delivery
    now: float
    snapshot: bytes | None = None  # The match as it was saved.
    loaded: Match | None = None  # Most changes never need it.
    due: float | None = None  # When the host must next look at this game.
    moves: list[Move] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    dms: list[Call] = field(default_factory=list)

    @property
    def match(self) -> Match:
        if self.loaded is None:
            if self.snapshot is None:
                raise Refused(
                    "That lobby has closed." if self.game.result else "The game has not started yet."
                )
            try:
                self.loaded = Match.load(self.snapshot)
            except Exception as error:
                error.add_note(f"Game {self.game.id} cannot be loaded. An admin can end it with /admin end.")
                raise
        return self.loaded

    def readable_match(self) -> Match | None:
        """For what must work on a broken game too, such as ending it."""
        try:
            return self.match if self.loaded or self.snapshot else None
        except Exception:
            log.exception("Game %d is handled without its match.", self.game.id)
            return None

    def check_running(self) -> None:
        if self.game.phase == "lobby":
            raise Refused("The game has not started yet.")
        if self.game.phase == "over":
            raise Refused(
                "That game is over. `/play` opens a new one." if self.game.turns else "That lobby has closed."
            )

    def log(self, move: Move) -> None:
        self.moves.append(move)
        self.game.moves += 1

    def announce(self, post: Post, story: str = "") -> None:
        """Tells the table. `story` goes in the game's history too, so it must stay true."""
        if story and (match := self.readable_match()):
            match.tell(story)
        self.delivery.queue(post)

    def close_turn(self) -> None:
        """Adds a page to the game's history."""
        match = self.match
        heading = match.heading or match.standing().heading
        self.game.turns += 1
        self.turns.append(Turn(self.game.turns, heading, match.take_events(), match.dump()))

    def post_board(self) -> None:
        """One post for all the turns that no board has told."""
        told, turns = self.delivery.turns_told, self.game.turns
        if turns > told:
            self.delivery.queue(Post("board", turn=turns, first_turn=told + 1))
            self.delivery.turns_told = turns
