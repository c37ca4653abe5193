"""Derby's palette."""

from typing import NamedTuple

from render.palette import Colour, Palette
from render.theme import (
    BAD,
    GOLD,
    GOOD,
    INK,
    MEDALS,
    MIST,
    NIGHT,
    PANEL,
    RULE,
    SEAT_BLENDS,
    SEAT_COLOURS,
    WHITE,
)

SKY = "#a8dcf7"
HAZE = "#c9ebfa"
HILL = "#8cc7a8"
TREE = "#4f9f6b"
HEDGE = "#24633f"
TURF = "#8fce62"
MOWN = "#85c559"
SHADOW = "#69ab4b"
SKIN = "#f0b98d"
FLAME = "#f2571b"
WATER = "#2f8fe0"


class Coat(NamedTuple):
    body: Colour
    shade: Colour
    hair: Colour


# By seat: bay, black, grey and chestnut.
COATS = (
    Coat("#8a4a26", "#63321a", "#2a1a16"),
    Coat("#413c48", "#2b2832", INK),
    Coat("#eceae6", "#b9b8bd", "#77757f"),
    Coat("#c56f2d", "#9a5020", "#f5dfae"),
)

PALETTE = Palette(
    [
        *(SKY, HAZE, HILL, TREE, HEDGE, TURF, MOWN, SHADOW, SKIN, FLAME, WATER),
        *(NIGHT, PANEL, RULE, MIST, GOOD, BAD, *MEDALS, *SEAT_COLOURS),
        *(colour for coat in COATS for colour in coat),
    ],
    [
        *((INK, ground) for ground in (SKY, TURF, *MEDALS)),
        *((ink, PANEL) for ink in (WHITE, MIST, GOLD, GOOD, BAD)),
        *((WHITE, ground) for ground in (HEDGE, TURF, SKY, FLAME)),
        *SEAT_BLENDS[: len(COATS)],
        *((coat.body, TURF) for coat in COATS),
    ],
)
