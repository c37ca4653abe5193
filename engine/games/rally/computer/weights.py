"""What a computer player thinks things are worth. Unless a comment says otherwise, the unit is VP."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Weights:
    # A trait point: so much, and a share of an action in each round that is left.
    point: float = 0.3
    point_per_round: float = 0.2
    frailty: float = 3  # Multiplies the cost of damage when two points or fewer are left.

    # Holding the ball, as shares of what it pays.
    ball: float = 0.3
    ball_near_line: float = 1.2
    last_lap: float = 1  # Multiplies both, since whoever ends the race also cuts off the others' laps.
    carrying_pace: float = 0.5  # A lap of progress with it.
    crossing: float = 0.4  # Getting it over the line in this turn.
    danger: float = 0  # Ending the turn with it in a rival's section, as a share of holding it.
    danger_nearby: float = 0  # The same, within a rival's reach.

    # Fights.
    unseen_cards: int = 2  # What a defender is expected to add to their total.
    harm: float = 1  # A rival's lost point, against one of our own.
    fumble: float = 0.7  # The chance that a ball which we drop is lost.
    recovery: float = 0.7  # The chance that a ball which we knock loose is ours.
    hooked_recovery: float = 0.9
    distant_goal: float = 0.25  # The pull of a prize that is out of reach in this turn, as a share of it.
    backtracking: float = 2  # Actions lost for each section gone back.

    # Keeping a card, for each unit of its dearness, in actions.
    thrift: float = 0.035
    last_action_thrift: float = 0.01
    carrier_thrift: float = 0.01  # On the last action: the card may have to defend the ball.

    # Playing a card.
    pulled_ball: float = 0.7  # As shares of holding the ball.
    shaken_ball: float = 0.45
    distant_shaken_ball: float = 0.1
    spite: float = 0.3  # Hurting a rival, besides what it costs them, in trait points.
    jam: float = 0.1
    recharge: float = 0.7  # In actions, for each ability.
    drawn_card: float = 0.14  # In actions, for each action that can use it.

    # Passing, as shares of what the ball pays.
    round_saved: float = 0.3  # The ball reaches the line a round sooner.
    missed_pass: float = 0.25

    # Builds, against the logarithm of their pace.
    fighting: float = 0.055  # For each point of the average fight total.
    speed_point: float = -0.03
    strength_point: float = 0
    skill_point: float = -0.02
    no_speed: float = -0.2
    no_skill: float = 0
    highest_trait: float = -0.03
    lopsided: float = 0  # For each point past half in one trait.
    part: float = 0.05
    build_whim: float = 0.15  # The most that chance adds, so that games differ.
    draft_whim: float = 4  # The same, for a card's rating.
    liked: Mapping[str, int] = field(default_factory=dict)  # Added to a card's rating.

    # Shopping, for each round that is left.
    kit_rating: float = 0.06
    better_build: float = 0.17  # In laps.


NORMAL = Weights()
# Fitted by playing many games with each weight nudged up or down.
HARD = Weights(
    point=0.7,
    point_per_round=0.27,
    ball=0.65,
    carrying_pace=0.35,
    crossing=0.3,
    danger=0.3,
    danger_nearby=0.05,
    harm=0.75,
    fumble=0.6,
    recovery=1,
    hooked_recovery=1.2,
    distant_goal=0.15,
    thrift=0.05,
    last_action_thrift=0.004,
    carrier_thrift=0.004,
    shaken_ball=0.2,
    recharge=1.5,
    strength_point=0.036,
    no_skill=-0.1,
    build_whim=0.3,
    liked={"clock": 2, "grapple": 1, "nanobots": 1},
    draft_whim=2,
    kit_rating=0.12,
    better_build=0.13,
)
# Three against one is a chase with few fights, so both sides build for pace.
HARD_CHASE = replace(HARD, strength_point=0, build_whim=0.1)
# With one rival, all the damage that is dealt counts, so fights matter more.
HARD_DUEL = replace(
    HARD,
    strength_point=0.2,
    no_speed=-0.3,
    no_skill=-0.3,
    lopsided=-0.3,
    build_whim=0.1,
    draft_whim=1,
    liked={
        "bolt": 5,
        "clock": 1,
        "harpoon": 2,
        "grapple": 1,
        "counter": 1,
        "saw": 1,
        "blink": -2,
        "drill": -1,
    },
)
