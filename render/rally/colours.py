"""Rally's palette: an arena at night, lit by neon."""

from render.palette import Palette
from render.theme import BAD, GOLD, INK, SEAT_BLENDS, SEAT_COLOURS, SEATS, WHITE

VOID = "#0c0620"
DECK = "#1f1445"
RAISED = "#32236b"
LINE = "#4f3f96"
LILAC = "#7f6fc4"
HAZE = "#b9ace8"
ROAD = "#474168"
NEON = "#ff4fa7"
BALL = "#ff8a1f"
LAVA = "#d6341c"
STEEL = "#8b8fa8"
CHROME = "#d5d9e8"
FROST = "#62aed1"
WAVE = "#2f7fd1"
STONE = "#8c6a55"
SAND = "#b8926a"
CHARGE = "#9dff57"

# The grounds of the track cards.
PLUM = "#3a1650"
EMBER = "#451122"
SEA = "#123a7a"
GLACIER = "#1b4f6b"
DIRT = "#432c28"
MOSS = "#0f3d35"
SLATE = "#232a40"

TRAITS = SPEED_INK, STRENGTH_INK, SKILL_INK = ("#38d6ff", "#ff6b8b", GOLD)

PALETTE = Palette(
    [
        *(
            VOID,
            DECK,
            RAISED,
            LINE,
            LILAC,
            HAZE,
            ROAD,
            NEON,
            BALL,
            LAVA,
            STEEL,
            CHROME,
            FROST,
            WAVE,
            STONE,
            SAND,
            CHARGE,
        ),
        *(PLUM, EMBER, SEA, GLACIER, DIRT, MOSS, SLATE, BAD, *TRAITS, *SEAT_COLOURS),
    ],
    [
        *((ink, DECK) for ink in (WHITE, HAZE, BALL, NEON, CHARGE, *TRAITS)),
        *((ink, VOID) for ink in (WHITE, LINE, BALL, *TRAITS)),
        *((ink, ROAD) for ink in (WHITE, NEON)),
        (WHITE, RAISED),
        (INK, STEEL),
        *SEAT_BLENDS,
        *((WHITE, seat) for seat in SEATS),
        *((INK, card) for card in (CHARGE, CHROME, *TRAITS)),
    ],
    steps=2,  # The board is mostly edges, so each shade adds to the file.
    spares=False,
)
