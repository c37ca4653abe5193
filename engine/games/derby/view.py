"""What a trainer, or the public, may know. Painters and computer trainers get nothing else."""

from typing import Literal

from msgspec import Struct

Gait = Literal["sprint", "run", "jog", "tired"]
Kick = Literal["off", "certain", "likely"]

SIXTEENTHS = 16  # In a step. Every move is a whole number of them.
FULL_RESERVE = 5000
TIRED_BELOW = 1000
SPEED_CAP = 150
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
    stamina: int
    at: int = 0  # Sixteenths covered, up to the line.
    reserve: int = FULL_RESERVE
    gait: Gait = "run"  # Of its latest move.
    spin: int = 0  # The face of its latest spin, 1 to 5.
    # One entry for each of `Race.frames`.
    steps: list[int] = []  # Whole steps covered.
    gaits: str = ""  # The initial of the gait that brought it there: s, r, j or t.
    tired_at: int | None = None  # The step at which it tired.
    crossed: tuple[int, int] | None = None  # When it crossed the line, in turns: numerator, denominator.
    margin: float | None = None  # Steps behind the winner as the winner crossed.
    place: int | None = None  # Dead heats share one. The last horse may get its place without crossing.
    prize: int = 0

    @property
    def covered(self) -> float:
        return self.at / SIXTEENTHS

    @property
    def tired(self) -> bool:
        return self.reserve < TIRED_BELOW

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


class View(Struct, frozen=True):
    # "training": plans for `week` are being made, and `race` is the week before's (None in week 1).
    # "racing": `race` is being run, with live reins. "over": `race` was the last.
    phase: Literal["training", "racing", "over"]
    week: int
    distance: int
    fee: int
    prizes: list[int]  # By place, for the trainers still in.
    stables: list[Stable]  # By seat.
    race: Race | None
    ending: str | None  # Names seats with `who`.

    live: bool
    rising: bool
    last_week: int | None
    budget: int | None
    growth: int | None  # How much the speed cap rises each week, if it starts low.
    handicap: int  # The starting reserve that each win costs.

    # The viewer's own. All None for the public.
    seat: int | None = None
    plan: Plan | None = None  # Handed in for this week.
    previous: Plan | None = None  # Last week's.
    rein: Rein | None = None
