"""All that may differ between two versions of the rules. tuning.py has the values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.games.rally.effects import Card, Points
from engine.games.rally.track import Section


class Laps(NamedTuple):
    from_distance: int  # The shortest track that this is for.
    laps: int  # Of the ball.
    lap_vp: int  # For a racer's own lap.
    ball_vp: int  # For carrying the ball over the line.


class Length(NamedTuple):
    """A value of the option `race`."""

    laps: Sequence[Laps]  # Shortest track first.
    round_limit: int
    usual_rounds: int
    # By player count: VP added to a lap and to the ball. More racers fight more, and a fight's pay is fixed.
    field_bonus: Mapping[int, tuple[int, int]]

    def for_track(self, distance: int, seats: int) -> Laps:
        row = max(row for row in self.laps if row.from_distance <= distance)
        lap_bonus, ball_bonus = self.field_bonus.get(seats, (0, 0))
        return row._replace(lap_vp=row.lap_vp + lap_bonus, ball_vp=row.ball_vp + ball_bonus)


@dataclass(frozen=True, eq=False)
class Ruleset:
    version: int

    slots: Mapping[str, int]  # By the option `track`.
    start: Section
    second_pit: Section  # Half-way round a long track.
    track_deck: Sequence[Section]
    ball_section: int  # Counted from 0.
    longest_move: int
    lengths: Mapping[str, Length]  # The first is the default.

    trait_cards: Sequence[Card]
    kit: Sequence[Card]  # Abilities and weapons.
    parts: Sequence[Card]
    ratings: Mapping[str, int]  # Of the kit, for choices that are made for a racer.
    drafts: Sequence[str]  # The values of the option `draft`. The first is the default.
    spare_draft_cards: int

    strength_bonus: Sequence[int]  # In a fight, by Strength points.
    trait_cap: int
    bet_vp: int
    point_price: int
    kit_price: int
    vp_per_credit: int  # A part's price, less what the one that it replaces cost.
    lone_points: int
    lone_credits: int
    lone_length: str  # Of every 3v1 game: the lone racer would finish a quick race in three or four rounds.
    trio_head_start: int  # VP in the trio's pool, which nobody can spend.
    drone_points: Mapping[str, Points]

    # No card is offered or spent that could change nothing, and no question has only one answer.
    skips_idle_choices: bool
    shop_stays_open: bool  # After the last purchase that a racer can afford, so that it can be undone.
