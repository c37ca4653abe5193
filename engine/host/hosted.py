"""The stored record of one game, from its lobby to its result."""

from typing import Literal

from msgspec import Struct

from engine.core.contract import Feat, Ranking, Standing
from engine.core.errors import Refused
from engine.host.clocks import Clock
from engine.host.people import Person, Place
from engine.host.seats import Seat
from engine.host.terms import Terms, Unrated

Motion = Literal["pause", "resume", "end"]
Ending = Literal[
    "finished",  # By the game's own rules.
    "computers",  # Computers were left to play a game that need never end.
    "agreed",
    "deserted",
    "unposted",
    "admin",
    "lost",  # A restore went back to before it was opened.
    "cancelled",  # This and the rest end a lobby.
    "expired",
    "emptied",
]


class Invitation(Struct):
    person: Person
    lapses_at: float


class Lobby(Struct, omit_defaults=True):
    closes_at: float
    starts_with: int = 0  # People, if it need not be full to start by itself.
    invitations: list[Invitation] = []  # A seat is kept for each.
    waits_until: float | None = None  # When a standard table starts as it is, or offers computers.
    was_called: bool = False  # Its players have been told that it will close.


class Vote(Struct):
    number: int
    motion: Motion
    ayes: list[int]  # Seats. The first proposed it.
    lapses_at: float


class Pause(Struct):
    since: float
    agreed: list[int]  # Seats.


class Placing(Struct, frozen=True):
    """One seat's part in a result. Who began and who finished it stays in the seat, with their names."""

    place: int  # 1 and the number of seats ahead.
    team: int
    points: int
    score: str
    note: str = ""
    forfeit: int = 0  # 1 for the first to resign, who is last of all. Those who stopped playing follow.
    is_counted: bool = False  # A person began here, and made a move of their own.
    is_undecided: bool = False  # Still in the game when the players ended it.
    build: str | None = None


class Result(Struct, frozen=True):
    """Worked out once, when the game ends. Whatever tells of the ending reads this."""

    at: float
    ending: Ending
    why_unrated: Unrated | None
    placings: list[Placing] = []  # By seat. Empty if the game was abandoned.
    words: str = ""  # The game's own reason for finishing.
    feats: list[Feat] = []
    fingerprint: str = ""  # Empty if there is no match to export.

    @property
    def places(self) -> list[int]:
        return [placing.place for placing in self.placings]

    @property
    def ranks(self) -> list[int]:
        """The places as people say them: a team counts once, so the losers of 2v2 are second."""
        sides = {(placing.place, placing.team) for placing in self.placings}
        return [1 + sum(ahead < place for ahead, _ in sides) for place in self.places]


class HostedGame(Struct, omit_defaults=True):
    terms: Terms
    place: Place
    seats: list[Seat]
    as_of: float  # Time has been counted up to this moment.
    id: int = 0
    lobby: Lobby | None = None
    result: Result | None = None

    # Copied from the match after each move, so that lists, posts and deadlines need not load it.
    standing: Standing | None = None
    awaited_seats: list[int] = []
    called_seats: list[int] = []  # The people that this turn has waited for.
    moves: int = 0
    turns: int = 0

    vote: Vote | None = None
    votes: int = 0
    declined_at: dict[Motion, float] = {}
    pause: Pause | None = None
    asleep_since: float | None = None
    playing_out_from: int | None = None  # The round from which computers play every seat.
    occasion: str = ""  # What it is played for, in an organiser's words: "Winter Cup, final".
    ends_by: float | None = None  # When stand-ins finish it, if it has a time limit.
    warn_at: float | None = None  # When the table is warned of that.
    seed_was_shown: bool = False  # It had ended, before a restore took it back.

    @property
    def phase(self) -> Literal["lobby", "running", "over"]:
        return "over" if self.result else "lobby" if self.lobby else "running"

    @property
    def users(self) -> list[int]:
        return [seat.user for seat in self.seats if seat.user is not None]

    @property
    def teams(self) -> list[int]:
        terms, players = self.terms, len(self.seats)
        return terms.game.teams(players, terms.game_options) if terms.has_rules else list(range(players))

    @property
    def why_unrated(self) -> Unrated | None:
        return self.terms.why_unrated or ("seed_shown" if self.seed_was_shown else None)

    @property
    def is_at_stake(self) -> bool:
        """Whether people stand to win or lose against each other in the ratings."""
        return self.why_unrated is None and sum(seat.starter.is_person for seat in self.seats) > 1

    @property
    def contenders(self) -> list[int]:
        """The people who still have a game to play."""
        out = self.standing.out if self.standing else []
        seats = enumerate(self.seats)
        return [n for n, seat in seats if seat.person and seat.presence != "gone" and n not in out]

    @property
    def clocks(self) -> dict[int, Clock]:
        """Of the people that the table is waiting for."""
        if self.playing_out_from is not None:
            return {}
        awaited = ((number, self.seats[number]) for number in self.awaited_seats)
        return {number: seat.clock for number, seat in awaited if seat.clock and not seat.is_automatic}

    @property
    def ranking(self) -> Ranking:
        """For the game's pictures and words."""
        if self.result and self.result.placings:
            forfeits = [number for number, placing in enumerate(self.result.placings) if placing.forfeit]
            return Ranking(self.result.places, forfeits, is_final=True)
        resigned = [number for number, seat in enumerate(self.seats) if seat.resigned]
        if self.result or self.standing is None:
            return Ranking([], resigned, is_final=self.result is not None)
        places = rank([seat.resigned for seat in self.seats], self.standing.places)
        return Ranking(places, resigned, is_final=False)

    def voters(self, motion: Motion) -> list[int]:
        """Ending needs everyone who is still in the game. The others need those who are here."""
        return [n for n in self.contenders if motion == "end" or self.seats[n].presence == "here"]

    def running_from(self, number: int) -> float:
        """When that seat's clock next runs, quiet hours aside."""
        return max(self.as_of, self.seats[number].back_at)

    def deadline(self, number: int) -> float | None:
        clock = self.clocks.get(number)
        return clock.deadline(self.running_from(number)) if clock and not self.pause else None

    def find_seat(self, user: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.user == user), None)

    def seat_of(self, user: int) -> int:
        number = self.find_seat(user)
        if number is None:
            raise Refused("You have no seat in this game. `/play` opens your own.")
        return number


def rank(forfeits: list[int], places: list[int]) -> list[int]:
    """The game's own places, but whoever forfeited is last, and the first to do so is last of all."""
    merits = [(forfeit > 0, -forfeit, place) for forfeit, place in zip(forfeits, places, strict=True)]
    return [1 + sum(other < merit for other in merits) for merit in merits]
