"""The weeks of one game: what each race is, costs and pays."""

from typing import NamedTuple

from msgspec import Struct

from engine.games.derby.rules import VERSIONS, Rules

SPEED_CAP = 150
STARTING_STAT = 10


class Week(NamedTuple):
    number: int
    distance: int
    fee: int
    next_fee: int  # What a trainer must have after it. Nothing after the final week.
    speed_cap: int
    stamina_factor: int  # More than 1 on soft going, when speed cannot be trained either.

    @property
    def is_soft(self) -> bool:
        return self.stamina_factor > 1


class Terms(Struct, frozen=True):
    """The version and the options that a game is played under."""

    version: int
    live: bool
    rising: bool
    last_week: int | None
    budget: int | None
    growth: int | None  # How much the speed cap rises each week, if it starts low.
    handicap: int  # The starting reserve that each win costs.
    tactics: bool = False
    soft_weeks: tuple[int, ...] = ()  # Among the first six. They repeat with the distances.

    @property
    def rules(self) -> Rules:
        return VERSIONS[self.version]

    def week(self, number: int) -> Week:
        rules = self.rules
        is_soft = (number - 1) % len(rules.distances) + 1 in self.soft_weeks
        return Week(
            number,
            rules.distance_in(number),
            rules.fee_in(number, rising=self.rising),
            0 if number == self.last_week else rules.fee_in(number + 1, rising=self.rising),
            SPEED_CAP if self.growth is None else min(SPEED_CAP, STARTING_STAT + self.growth * number),
            rules.soft_stamina if is_soft else 1,
        )

    def weeks_from(self, first: int, count: int) -> list[Week]:
        """Up to `count` weeks, but none after the final one."""
        last = min(first + count - 1, self.last_week or first + count)
        return [self.week(number) for number in range(first, last + 1)]
