"""What everyone may know, and what one seat may know besides."""

from typing import Literal

from msgspec import Struct

from engine.games.rally.effects import Points
from engine.games.rally.track import Track

Phase = Literal["build", "draft", "bets", "race", "over"]
Rank = Literal["", "Scrapper", "Enforcer", "Juggernaut"]  # Weakest first. A player has none.


class Racer(Struct):
    """A player's cyborg or a drone. Every field is immutable, so a shallow copy is a snapshot."""

    team: int  # Without teams, the seat. Drones have -1.
    rank: Rank = ""
    at: int = 0
    laps: int = 0  # Completed.
    vp: int = 0
    points: Points = (0, 0, 0)  # As they stand. All 0 until every build is in.
    full: Points = (0, 0, 0)  # Without damage.
    kit: tuple[str, ...] = ()  # Abilities and weapons, as keys of CARDS.
    parts: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()  # Abilities and parts that wait for a recharge.
    destroyed: bool = False
    started: bool = False  # Has had a turn, and so may be attacked.


class Leg(Struct, frozen=True, array_like=True):
    """A piece of the last turn's trail, between two positions."""

    racer: int | None  # None is the ball by itself.
    start: int
    end: int
    how: Literal["move", "stride", "card", "knock", "throw"]


class Clash(Struct, frozen=True, array_like=True):
    """A fight of the last turn."""

    at: int
    attacker: int
    defender: int
    attack: int  # The totals.
    defence: int


class Race(Struct, kw_only=True):
    """The public position."""

    track: Track
    seats: int
    racers: list[Racer]  # The seats, then the drones. Players count them from 1.
    teams: str = "off"  # Or "2v2", or "3v1", in which seat 0 is alone.
    phase: Phase = "build"
    round: int = 0  # 0 before the race.
    round_limit: int
    turn: int | None = None  # Who is racing or picking.
    actions: int = 0  # Left in this turn.
    ball: int  # Its position, carried or loose.
    ball_laps: int = 0  # Completed.
    carrier: int | None = None
    decks: Points = (0, 0, 0)  # Cards left to draw.
    row: tuple[str, ...] = ()  # The draft's face-up cards.
    trail: tuple[Leg, ...] = ()
    clashes: tuple[Clash, ...] = ()

    @property
    def scores(self) -> list[int]:
        """By seat: the VP that decide the game, which teammates share."""
        seats = self.racers[: self.seats]
        return [sum(other.vp for other in seats if other.team == racer.team) for racer in seats]

    @property
    def places(self) -> list[int]:
        """By seat. 1 leads, and teammates share a place."""
        scores = self.scores
        return [1 + sum(other > score for other in scores) for score in scores]


class View(Race, kw_only=True):
    seat: int | None = None  # Who is looking. None is the public.
    hand: tuple[str, ...] = ()  # The viewer's own trait cards, as keys of CARDS.
