"""The colours that all pictures share. A game adds its own in a Palette beside its painter."""

from render.palette import Palette

NIGHT = "#101a2b"
PANEL = "#1c2a42"
RULE = "#33456a"
MIST = "#a3b3cf"
WHITE = "#ffffff"
INK = NIGHT
GOLD = "#ffc53d"
SILVER = "#cfd8e6"
BRONZE = "#d98c52"
GOOD = "#4ade80"
BAD = "#ff7a70"

MEDALS = (GOLD, SILVER, BRONZE)
# Neighbours differ in lightness too, for greyscale and for colour-blind players.
SEATS = ("#e5383b", "#ffd93b", "#2457d6", "#f6a6dc", "#0b7a5c", "#6fe3f2")
SEAT_INKS = (WHITE, INK, WHITE, INK, WHITE, INK)  # What can be read on each seat's colour.

# Any palette that draws seat marks needs these.
SEAT_COLOURS = (*SEATS, WHITE, INK)
SEAT_BLENDS = tuple(zip(SEATS, SEAT_INKS, strict=True))

PALETTE = Palette(
    [NIGHT, PANEL, RULE, MIST, GOOD, BAD, *MEDALS, *SEAT_COLOURS],
    [
        *((ink, ground) for ground in (NIGHT, PANEL, RULE) for ink in (WHITE, MIST, GOLD, GOOD, BAD)),
        *((INK, medal) for medal in MEDALS),
        *SEAT_BLENDS,
        *((WHITE, seat) for seat in SEATS),
    ],
)
