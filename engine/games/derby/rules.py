"""Each version of the rules, as one frozen value. A released one never changes: add another.

The horse itself (training.py and gaits.py) is the original design, and is the same in every version.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Rules:
    version: int
    starting_cash: int
    distances: tuple[int, ...]  # By week. They repeat.
    entry_fee: int
    fee_rise: int  # Each week, once the distances repeat.
    prizes: tuple[tuple[int, ...], ...]  # For two, three and four runners.
    # With `tactics`: the free sprints for a clear lead and for a slipstream, and the reserve lost in a duel.
    lead_sprints: int
    slipstream_sprints: int
    duel_cost: int
    # With `going`: how many of the distances are run on soft ground, and what it multiplies stamina by.
    soft_weeks: int
    soft_stamina: int

    def distance_in(self, week: int) -> int:
        return self.distances[(week - 1) % len(self.distances)]

    def fee_in(self, week: int, *, rising: bool) -> int:
        return self.entry_fee + (self.fee_rise * max(0, week - len(self.distances)) if rising else 0)

    def prizes_for(self, runners: int) -> list[int]:
        return list(self.prizes[runners - 2])


FIRST = Rules(
    version=1,
    starting_cash=500,
    distances=(1000, 1500, 2000, 3000, 4000, 5000),
    entry_fee=50,
    fee_rise=25,
    prizes=((100, 25), (150, 75, 0), (150, 100, 30, 0)),
    # It has neither tactics nor going.
    lead_sprints=0,
    slipstream_sprints=0,
    duel_cost=0,
    soft_weeks=0,
    soft_stamina=1,
)
SECOND = replace(
    FIRST, version=2, lead_sprints=2, slipstream_sprints=4, duel_cost=1000, soft_weeks=2, soft_stamina=2
)

VERSIONS = {rules.version: rules for rules in (FIRST, SECOND)}
