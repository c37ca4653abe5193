"""How many actions a stretch of track takes a cyborg, roughly."""

from functools import lru_cache
from itertools import accumulate
from math import hypot

from engine.games.rally.effects import SKILL, SPEED, STRENGTH, Points
from engine.games.rally.track import Track


def section_efforts(track: Track, points: Points) -> list[float]:
    """A stride clears any section in one action. A move gets its dice and a share of the hand."""
    distance = 3.5 + 3.85 * points[SPEED] + 0.2 * (points[STRENGTH] + points[SKILL])
    skill = 3.5 + 3.8 * points[SKILL] + 0.2 * points[STRENGTH]
    shares = [(section.distance / distance, section.difficulty / skill) for section in track.sections]
    return [min(1.0, hypot(far, hard) * 0.85) for far, hard in shares]


@lru_cache(maxsize=128)
def efforts(track: Track, points: Points) -> list[float]:
    """The actions from the line to each position of a lap, and last, to the line again."""
    steps = [
        effort / section.distance
        for section, effort in zip(track.sections, section_efforts(track, points), strict=True)
        for _ in range(section.distance)
    ]
    return [0.0, *accumulate(steps)]
