"""What a trainer, or the public, may know. Painters and computer trainers get nothing else."""

from typing import Literal

from msgspec import Struct

from engine.games.derby.calendar import Terms, Week

Gait = Literal["sprint", "run", "jog", "tired"]
Kick = Literal["off", "certain", "likely"]
Fortune = Literal["no help", "clear lead", "duel", "slipstream"]  # What comes of a horse's attack.

SIXTEENTHS = 16  # In a step. Every move is a whole number of them.
FULL_RESERVE = 5000
TIRED_BELOW = 1000
STAMINA_CAP = 300


class Training(Struct, frozen=True, array_like=True):
    """A week's training, in sessions of $50: +10 speed or +15 stamina. A coached day holds two."""

    speed: int = 0
    stamina: int = 0


class Orders(Struct, frozen=True, array_like=True):
    gaits: tuple[Gait, Gait, Gait, Gait]  # For each quarter of the distance.
    spare: bool = True
    kick: Kick = "certain"


class Plan(Struct, frozen=True, array_like=True):
    training: Training
    orders: Orders | None = None  # None with live reins.


class Rein(Struct, frozen=True, array_like=True):
    """How a horse is ridden in a live race: at a gait for some turns, or by orders to the line."""

    gait: Gait = "run"
    turns: int = 1
    orders: Orders | None = None


class Runner(Struct):
    """One horse's race, so far or to the end."""

    seat: int
    speed: int
    stamina: int  # As it counts on this going.
    at: int = 0  # Sixteenths covered, up to the line.
    reserve: int = FULL_RESERVE
    gait: Gait = "run"  # Of its latest move.
    spin: int = 0  # The face of its latest spin, 1 to 5.
    # One entry for each of `Race.frames`.
    steps: list[int] = []  # Whole steps covered.
    gaits: str = ""  # The initial of the gait that brought it there: s, r, j or t, or f for a free sprint.
    tired_at: int | None = None  # The step at which it tired.
    crossed: tuple[int, int] | None = None  # When it crossed the line, in turns: numerator, denominator.
    margin: float | None = None  # Steps behind the winner as the winner crossed.
    place: int | None = None  # Dead heats share one. The last horse may get its place without crossing.
    prize: int = 0
    starting_reserve: int = FULL_RESERVE
    orders: Orders | None = None  # None with live reins.
    attack: int = 0  # With tactics, its quarter, if it has one.
    fortune: Fortune = "no help"
    free_sprints: int = 0  # Still to come. They leave the reserve as it is.
    is_free: bool = False  # Its latest move was one.

    @property
    def covered(self) -> float:
        return self.at / SIXTEENTHS

    @property
    def tired(self) -> bool:
        return self.reserve < TIRED_BELOW

    @property
    def mark(self) -> str:
        """Its latest move, as `gaits` has it."""
        return "f" if self.is_free else self.gait[0]

    @property
    def time(self) -> float | None:
        """In turns."""
        return self.crossed[0] / self.crossed[1] if self.crossed else None


class Lead(Struct, frozen=True, array_like=True):
    """A horse went to the front."""

    seat: int
    turn: int
    step: int


class Race(Struct):
    week: int
    distance: int  # In steps.
    fee: int
    prizes: list[int]  # By place.
    runners: list[Runner]  # The horses that started, in seat order.
    turn: int = 0  # Turns run.
    # The turn shown by each frame: 0, then evenly spaced turns, and the last once the race is over.
    # A race of under 60 turns has a frame for each, and a longer one has 30 to 60.
    frames: list[int] = []
    leads: list[Lead] = []  # The first leader and the latest few changes.
    lead_changes: int = 0
    over: bool = False


class Stable(Struct, frozen=True):
    cash: int
    speed: int
    stamina: int
    training: Training  # Before `View.race`. Its gains are already in the stats.
    change: int  # In cash, over the week of `View.race`: the prize, less training and the fee.
    wins: int
    reserve: int  # That it starts its next race with: less than full only under a handicap.
    out: int | None  # The week after which it went bankrupt.
    place: int  # In the game, as it stands or as it ended.
    awaited: bool
    attacks: tuple[int, ...]  # With tactics, its quarter in each race so far, or 0.
    has_resigned: bool = False


class View(Struct, frozen=True):
    # "training": plans for `week` are being made, and `race` is the week before's (None in week 1).
    # "racing": `race` is being run, with live reins. "over": `race` was the last.
    phase: Literal["training", "racing", "over"]
    week: Week
    prizes: list[int]  # By place, for the trainers still in.
    stables: list[Stable]  # By seat.
    race: Race | None
    ending: str | None
    champions: list[int]  # Seats. Empty while the game runs, or if it was abandoned.
    terms: Terms

    # The viewer's own. All None for the public.
    seat: int | None = None
    plan: Plan | None = None  # Handed in for this week.
    previous: Plan | None = None  # Last week's.
    rein: Rein | None = None

    def rivals(self, seat: int) -> list[int]:
        return [at for at, stable in enumerate(self.stables) if at != seat and stable.out is None]
