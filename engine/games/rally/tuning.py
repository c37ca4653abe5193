"""Each version of the rules. docs/rally-balance.md shows what the newest leads to.

Running games and exports depend on a released version, so it never changes: to retune, add a version.
"""

from dataclasses import replace

from engine.games.rally.cards import KIT, PARTS, TRAIT_CARDS
from engine.games.rally.ruleset import Laps, Length, Ruleset
from engine.games.rally.track import Section

_TRACK_DECK = (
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
_KIT_BY_RATING = {
    7: "clock field blink shield",
    6: "harpoon lance drill staff burner nanobots counter grapple gecko tractor",
    5: "axe hook bolas saw hammer whip surge phantom bolt retro shock oracle emp",
}
_LONG_RACE = Length(
    (Laps(0, 4, 7, 9), Laps(62, 3, 9, 12), Laps(86, 2, 13, 18)),
    round_limit=20,
    usual_rounds=10,
    field_bonus={},
)

VERSION_1 = Ruleset(
    version=1,
    slots={"standard": 16, "short": 12, "long": 20},
    start=Section("start", 6),
    second_pit=Section("pit", 4),
    track_deck=_TRACK_DECK,
    ball_section=4,
    longest_move=75,  # Every stop has to fit in three drop-downs.
    lengths={"long": _LONG_RACE},
    trait_cards=TRAIT_CARDS,
    kit=KIT,
    parts=PARTS,
    ratings={key: rating for rating, keys in _KIT_BY_RATING.items() for key in keys.split()},
    drafts=("turns",),
    spare_draft_cards=2,
    strength_bonus=(0, 3, 7, 8, 9, 10, 11, 12),
    trait_cap=7,
    bet_vp=3,
    point_price=3,
    kit_price=2,
    vp_per_credit=2,
    lone_points=10,
    lone_credits=17,
    lone_length="long",
    trio_head_start=12,
    drone_points={"Scrapper": (0, 1, 0), "Enforcer": (1, 2, 0), "Juggernaut": (1, 4, 2)},
    skips_idle_choices=False,
    shop_stays_open=False,
)

VERSION_2 = replace(
    VERSION_1,
    version=2,
    lengths={
        "quick": Length(
            (Laps(0, 3, 7, 13), Laps(56, 2, 9, 15)),
            round_limit=18,
            usual_rounds=7,
            field_bonus={2: (-3, -8), 3: (-1, -3), 5: (1, 1), 6: (2, 3)},
        ),
        "long": _LONG_RACE,
    },
    strength_bonus=(0, 3, 6, 7, 8, 9, 10, 11),
    drafts=("ranked", "turns"),
    skips_idle_choices=True,
    shop_stays_open=True,
)

VERSIONS = {rules.version: rules for rules in (VERSION_1, VERSION_2)}
NEWEST = VERSION_2
