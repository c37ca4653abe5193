"""Where a move's two rolls can take a racer, and which cards that costs."""

from engine.games.rally import effects as fx
from engine.games.rally.holdings import Holdings, Keys, payments
from engine.games.rally.view import Race, Roll


class Stops:
    """Distances count from where the racer stands."""

    def __init__(self, race: Race, at: int, roll: Roll, held: Holdings) -> None:
        track = race.track
        self._track, self._at, self._roll, self._zone = track, at, roll, track.zone(at)
        self._distance = payments(held.having(fx.DISTANCE), fx.DISTANCE)
        self._grip = payments(held.having(fx.GRIP), fx.GRIP)
        most = min(roll.distance + len(self._distance) - 1, race.rules.longest_move)
        self.free = 0  # The farthest without cards.
        self.farthest = 0
        self.sections: list[int] = []  # For each section in reach, a stop at the least cost.
        skill, entry, index = roll.skill, -track.offset(at), track.index(at)
        while entry <= most and skill + len(self._grip) > 0:
            section = track.sections[index]
            last = entry + section.distance - 1
            self.farthest = min(last, most)
            if entry <= roll.distance:
                self.sections.append(min(self.farthest, roll.distance))
                if skill >= 0:
                    self.free = self.sections[-1]
            else:
                self.sections.append(entry)
            skill, entry, index = skill - section.difficulty, last + 1, (index + 1) % track.size

    def distinct(self) -> list[int]:
        """The stops worth choosing between: the farthest of the cheapest in each section, and the last."""
        return sorted({*map(self._stretched, self.sections), self.farthest})

    def _stretched(self, distance: int) -> int:
        zone, cards = self._track.zone(self._at + distance), self.cards(distance)
        while (
            distance < self.farthest
            and self._track.zone(self._at + distance + 1) == zone
            and self.cards(distance + 1) == cards
        ):
            distance += 1
        return distance

    def skill(self, distance: int) -> int:
        return self._track.toll(self._track.zone(self._at + distance)) - self._track.toll(self._zone)

    def cards(self, distance: int) -> Keys:
        if distance <= self.free:
            return ()
        return (
            self._distance[max(distance - self._roll.distance, 0)]
            + self._grip[max(self.skill(distance) - self._roll.skill, 0)]
        )
