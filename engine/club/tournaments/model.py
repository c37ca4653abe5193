"""A tournament as it is stored. A player is an index into `entrants`. Times are Unix seconds."""

from typing import Literal

from msgspec import Struct

from engine.club.tournaments.tables import Seating
from engine.host.terms import Terms as GameTerms

FEWEST_PLAYERS, MOST_PLAYERS = 4, 256

Pairing = Literal["league", "swiss"]
Phase = Literal["signup", "running", "over"]
Status = Literal["in", "withdrawn", "no_show", "removed"]
Ending = Literal["played", "too_few_signed_up", "too_few_left", "cancelled"]
# A drawn table was stopped without a result. A void one counts for nothing.
TableState = Literal["running", "finished", "drawn", "void"]


class Terms(Struct, frozen=True, kw_only=True):
    each_game: GameTerms
    pairing: Pairing
    rounds: int
    table_size: int
    has_final: bool
    repeats: bool
    overlaps: bool  # Whether a round may open while tables of the last still play.
    usual_length: float  # Of one table's game.
    longest_length: float  # Stand-ins finish a game that takes longer.

    @property
    def seats(self) -> range:
        return self.each_game.seats


class Entrant(Struct):
    user: int | None  # None once they have asked to be forgotten.
    name: str
    entered_at: float  # When they last asked to play.
    status: Status = "in"
    username: str = ""


class Table(Struct):
    round: int  # From 1. The final comes one after the last.
    number: int  # From 1, within its round.
    players: list[int]  # By seat.
    opened_at: float
    ends_by: float
    game: int | None = None
    state: TableState = "running"
    places: list[int] = []  # By seat, once it has finished or is drawn.
    no_shows: list[int] = []  # Players.
    channel: int | None = None
    scores: list[str] = []  # By seat, in the game's own terms.


class Tournament(Struct, kw_only=True):
    name: str
    edition: int = 1
    terms: Terms
    seed: str  # For the draw.
    starts_at: float
    zone: str  # The organiser's, so that a repeat keeps its time of day.
    phase: Phase = "signup"
    entrants: list[Entrant] = []  # In the order of the draw, once it has started.
    tables: list[Table] = []  # In the order opened.
    plan: list[Seating] = []  # A league's rounds that have yet to open.
    ending: Ending | None = None
    ended_at: float | None = None

    @property
    def title(self) -> str:
        return self.name if self.edition == 1 else f"{self.name} #{self.edition}"

    @property
    def round(self) -> int:
        """The latest to have opened, or 0."""
        return self.tables[-1].round if self.tables else 0

    @property
    def running(self) -> list[Table]:
        return [table for table in self.tables if table.state == "running"]

    @property
    def active(self) -> list[int]:
        """The players who are to be seated."""
        return [player for player, entrant in enumerate(self.entrants) if entrant.status == "in"]

    @property
    def final(self) -> Table | None:
        return self.tables[-1] if self.round > self.terms.rounds else None

    def tables_of(self, round_number: int) -> list[Table]:
        return [table for table in self.tables if table.round == round_number]

    def player_of(self, user: int) -> int | None:
        return next((player for player, entrant in enumerate(self.entrants) if entrant.user == user), None)
