"""The numbers that the design leaves to us. docs/rally-balance.md shows what they lead to."""

from engine.games.rally.effects import Points
from engine.games.rally.track import Section

SLOTS = {"standard": 16, "short": 12, "long": 20}
START = Section("start", 6)
SECOND_PIT = Section("pit", 4)  # Half-way round a long track.
TRACK_DECK = (
    *[Section("straight", distance) for distance in (6, 6, 7, 8, 9, 9)],
    *[Section("bend", distance, difficulty) for distance, difficulty in ((4, 2), (4, 3), (5, 2), (5, 3))],
    *[Section("banking", distance, difficulty) for distance, difficulty in ((6, 2), (7, 2), (8, 3))],
    *[Section("hairpin", 2, difficulty) for difficulty in (4, 5, 6, 7)],
    *[Section("chicane", 3, difficulty) for difficulty in (5, 6, 6)],
    *[Section("rubble", distance, difficulty) for distance, difficulty in ((3, 6), (2, 7), (3, 7))],
    *[Section("ice", distance, difficulty) for distance, difficulty in ((4, 6), (4, 7))],
    *[Section("bridge", distance, difficulty) for distance, difficulty in ((3, 4), (3, 5))],
    *[Section("jump", distance, difficulty) for distance, difficulty in ((4, 4), (5, 5), (4, 3))],
    Section("tunnel", 6, 1),
    Section("tunnel", 5, 2, recharge=True),
    *[Section("charger", distance, 0, recharge=True) for distance in (4, 5)],
)
# The shortest track that a row is for: laps of the ball, VP for an own lap, VP for carrying the ball over.
LAPS = {0: (4, 7, 9), 62: (3, 9, 12), 86: (2, 13, 18)}
BALL_SECTION = 4  # Counted from 0.
ROUND_LIMIT = 20
LONGEST_MOVE = 75  # Every stop has to fit in three drop-downs.

STRENGTH_BONUS = (0, 3, 7, 8, 9, 10, 11, 12)  # In a fight, by Strength points.
TRAIT_CAP = 7
SPARE_DRAFT_CARDS = 2
BET_VP = 3

POINT_PRICE = 3
KIT_PRICE = 2
VP_PER_CREDIT = 2  # A part's price, less what the one that it replaces cost.

LONE_POINTS = 10
LONE_CREDITS = 17
TRIO_HEAD_START = 12  # VP in the trio's pool, which nobody can spend.

DRONE_POINTS: dict[str, Points] = {"Scrapper": (0, 1, 0), "Enforcer": (1, 2, 0), "Juggernaut": (1, 4, 2)}
