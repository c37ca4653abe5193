"""How many actions a stretch of track takes a cyborg, roughly."""

from functools import lru_cache
from itertools import accumulate
from math import hypot

from engine.games.rally.effects import SKILL, SPEED, STRENGTH, Points
from engine.games.rally.track import Track

_DIE = 3.5
_SPEED_POINT = 3.85  # A die, and its share of a card.
_SKILL_POINT = 3.8
_OTHER_POINT = 0.2  # Other decks hold a few boosts too.
_OVERLAP = 0.85  # One move pays for distance and difficulty at once.


def _section_efforts(track: Track, points: Points) -> list[float]:
    """A stride clears any section in one action. A move gets its dice and a share of the hand."""
    distance = _DIE + _SPEED_POINT * points[SPEED] + _OTHER_POINT * (points[STRENGTH] + points[SKILL])
    skill = _DIE + _SKILL_POINT * points[SKILL] + _OTHER_POINT * points[STRENGTH]
    shares = [(section.distance / distance, section.difficulty / skill) for section in track.sections]
    return [min(1.0, hypot(far, hard) * _OVERLAP) for far, hard in shares]


@lru_cache(maxsize=128)
def efforts(track: Track, points: Points) -> list[float]:
    """The actions from the line to each position of a lap, and last, to the line again."""
    steps = [
        effort / section.distance
        for section, effort in zip(track.sections, _section_efforts(track, points), strict=True)
        for _ in range(section.distance)
    ]
    return [0.0, *accumulate(steps)]
