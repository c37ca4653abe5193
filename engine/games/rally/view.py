"""What everyone may know, and what one seat may know besides."""

from typing import Literal

from msgspec import Struct

from engine.core.contract import who
from engine.games.rally.effects import Points
from engine.games.rally.ruleset import Ruleset
from engine.games.rally.track import Track
from engine.games.rally.tuning import VERSIONS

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

    version: int = 1  # Of the rules. The first did not store it.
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
    gear: bool = False
    live: bool = False  # Defenders are asked.
    ranked_draft: bool = False  # Everyone ranks the row with their build, and nobody is asked to pick.
    acted: bool = False  # This turn's racer has spent an action.
    pit_open: bool = False  # They began the turn in a pit's section, and are still there.
    charging: bool = False  # Their last action was a move that got somewhere.
    let_go: bool = False  # They threw or dropped the ball by choice.
    ending: str | None = None

    @property
    def rules(self) -> Ruleset:
        return VERSIONS[self.version]

    @property
    def scores(self) -> list[int]:
        """By seat: the VP that decide the game, which teammates share."""
        seats = self.racers[: self.seats]
        scores = [sum([other.vp for other in seats if other.team == racer.team]) for racer in seats]
        if self.teams == "3v1":
            scores[1:] = [score + self.rules.trio_head_start for score in scores[1:]]
        return scores

    @property
    def places(self) -> list[int]:
        """By seat. 1 leads, and teammates share a place. Ties go to more laps, then to the one further on."""
        seats = self.racers[: self.seats]
        marks = {
            racer.team: (score, max([(other.laps, other.at) for other in seats if other.team == racer.team]))
            for score, racer in zip(self.scores, seats, strict=True)
        }
        return [1 + sum([mark > marks[racer.team] for mark in marks.values()]) for racer in seats]

    def lead_of(self, seat: int) -> int:
        """In VP, over the best rival."""
        scores, team = self.scores, self.racers[seat].team
        return scores[seat] - max([vp for other, vp in enumerate(scores) if self.racers[other].team != team])

    def name(self, index: int) -> str:
        rank = self.racers[index].rank
        return f"{rank} {index + 1}" if rank else who(index)

    def members(self, team: int) -> list[int]:
        return [seat for seat in range(self.seats) if self.racers[seat].team == team]

    def side(self, team: int) -> str:
        return " & ".join([who(seat) for seat in self.members(team)])

    def is_lone(self, seat: int) -> bool:
        return self.teams == "3v1" and seat == 0

    def rivals(self, index: int, reach: int = 0) -> list[int]:
        """Those who may be attacked, within so many sections."""
        me, lead = self.racers[index], self.track.lead
        return [
            other
            for other, racer in enumerate(self.racers)
            if racer.team != me.team
            and racer.started
            and not racer.destroyed
            and -reach <= lead(me.at, racer.at) <= reach
        ]

    @property
    def to_line(self) -> int:
        """The distance that the ball still has to go in this lap. A lap that it has done never pays again."""
        return (self.ball_laps + 1) * self.track.length - self.ball

    def new_laps(self, index: int, to: int) -> int:
        """The laps that a racer completes by going there."""
        return max(to // self.track.length - self.racers[index].laps, 0)

    def new_ball_laps(self, to: int) -> int:
        return max(min(to // self.track.length, self.track.laps) - self.ball_laps, 0)

    def may_catch(self, index: int) -> bool:
        return not (self.let_go and self.turn == index)

    def scramblers(self, at: int) -> list[int]:
        """The seats that would go for a loose ball there."""
        index = self.track.index
        section = index(at)
        return [
            seat
            for seat, racer in enumerate(self.racers[: self.seats])
            if index(racer.at) == section and not racer.destroyed and self.may_catch(seat)
        ]

    @property
    def carrier_is_alone(self) -> bool:
        """A ball that is knocked loose would go straight back to its carrier."""
        return self.scramblers(self.ball) == [self.carrier]


Pair = tuple[int, int]  # Two different traits.
PAIRS: tuple[Pair, ...] = ((0, 1), (1, 2), (0, 2))


class Orders(Struct, frozen=True, omit_defaults=True):
    """Standing orders. menus/orders.py lists the values and says what they mean."""

    traits: str = "best"
    spend: str = "cards"
    take: str = "best"
    catch: str = "always"
    hit: str = "threat"
    advance: str = "wisely"


class Build(Struct, frozen=True):
    points: Points
    parts: tuple[str, ...] = ()


class Bet(Struct, frozen=True):
    first: int | None  # Teams.
    last: int | None


class Step(Struct, frozen=True, array_like=True):
    """Something that is still to happen, or to be decided by `who`. rules/flow.py lists the kinds."""

    kind: str
    who: int = 0
    other: int = 0
    margin: int = 0  # Of the fight that a "fall" follows.


class Roll(Struct, frozen=True):
    """A move's two budgets."""

    distance: int
    skill: int
    dice: str  # How they came about, in words.


class Bout(Struct, frozen=True):
    """A fight, as one of the two sees it."""

    rival: int
    attacking: bool
    weapon: str  # The attacker's.
    traits: Pair = PAIRS[0]  # The viewer's. This and the rest are known once the dice are rolled.
    total: int = 0
    against: int = 0
    force: int = 0  # What a winning attack adds to its margin.


class View(Race, kw_only=True):
    seat: int | None = None  # Who is looking. None is the public.
    hand: tuple[str, ...] = ()  # The viewer's own trait cards, as keys of CARDS.
    orders: Orders = Orders()
    build: Build | None = None
    bet: Bet | None = None
    ranking: tuple[str, ...] = ()
    asked: Step | None = None
    roll: Roll | None = None
    bout: Bout | None = None
    host_places: list[int] | None = None
    resigned: list[int] = []  # Seats.

    @property
    def places(self) -> list[int]:
        """The host's, once it has given them. They are empty if the game was abandoned."""
        return super().places if self.host_places is None else self.host_places

    @property
    def own(self) -> int:
        """The viewer's seat, in code that never runs for the public."""
        assert self.seat is not None
        return self.seat

    @property
    def me(self) -> Racer:
        return self.racers[self.own]
