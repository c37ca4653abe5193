"""Pictograms, each in a square of 100.

An icon is a list of strokes. A stroke is a path, then "= 8" for a line of that width, or nothing for a filled
shape. A line of one point is a dot. "-" in front cuts the stroke out of what is already drawn.
"""

from functools import lru_cache

from engine.games.rally import effects as fx
from engine.games.rally.effects import Card
from render.palette import Colour
from render.rally import colours as c
from render.sprites import Pen, Point, Sprite, trace

TRAIT_ICONS = ("speed", "strength", "skill")

ICONS: dict[str, tuple[str, ...]] = {
    "speed": ("M6 14 L28 14 56 50 28 86 6 86 34 50", "M44 14 L66 14 94 50 66 86 44 86 72 50"),
    "strength": (
        "M14 44 L86 44 86 62 72 80 72 94 30 94 30 80 14 64",
        *(f"M{x} {y} L{x} 44 = 17" for x, y in ((22, 24), (41, 17), (60, 17), (78, 24))),
        *(f"-M{x} 10 L{x} 42 = 4" for x in (31.5, 50.5, 69)),
        "-M12 48 L56 48 Q58 64 40 65 = 5",
    ),
    "skill": ("M50 6 L97 88 3 88", "-M50 38 L50 58 = 12", "-M50 75 = 13"),
    "bolt": ("M62 2 L16 58 44 58 36 98 84 38 55 38",),
    "wrench": ("M16 84 L60 40 = 20", "M67 33 = 56", "-M70 30 L98 2 = 21", "-M17 83 = 8"),
    "flag": (
        "M14 8 L14 94 = 9",
        "M14 8 L94 8 94 66 14 66",
        *(
            f"-M{x} {y} L{x + 17} {y} {x + 17} {y + 16} {x} {y + 16}"
            for x, y in ((38, 13), (72, 13), (21, 29), (55, 29), (38, 45), (72, 45))
        ),
    ),
    "slash": ("M8 92 L92 8 = 13",),
    "cross": ("M14 14 L86 86 = 24", "M86 14 L14 86 = 24"),
    "skull": (
        "M50 42 = 80",
        "M28 60 L72 60 70 95 30 95",
        "-M34 46 = 23",
        "-M66 46 = 23",
        "-M50 58 L57 71 43 71",
        "-M43 83 L43 97 = 5",
        "-M57 83 L57 97 = 5",
    ),
    "axe": ("M18 94 L62 8 = 10", "M54 14 Q74 26 92 18 Q100 52 70 72 Q66 50 44 38", "M52 18 L32 14 46 32"),
    "lance": ("M98 2 L46 76 24 54", "M20 46 L54 80 = 9", "M34 66 L8 92 = 11"),
    "harpoon": ("M8 92 L76 24 = 9", "M98 2 L86 50 74 26 50 14", "M38 38 L58 42 62 62 = 7"),
    "whip": ("M10 92 L28 62 = 14", "M28 62 C50 0 96 4 66 42 C44 70 80 92 88 66 = 7", "M82 66 L98 44 97 72"),
    "hammer": ("M12 90 L58 42 = 11", "M52 2 L98 48 74 72 28 26", "-M62 10 L36 36 = 4", "-M90 38 L64 64 = 4"),
    "hook": (
        "M56 14 = 26",
        "-M56 14 = 10",
        "M56 26 L56 42 C96 52 84 92 52 92 Q22 92 22 62 = 11",
        "M10 68 L18 40 38 64",
    ),
    "bolas": ("M20 70 Q30 30 50 12 Q60 36 80 52 = 6", "M22 76 = 40", "M78 62 = 40", "M50 12 = 16"),
    "saw": (
        "M50 2 L62 20 84 16 80 38 98 50 80 62 84 84 62 80 50 98 38 80 16 84 20 62 2 50 20 38 16 16 38 20",
        "-M50 50 = 34",
        "M50 50 = 16",
    ),
    "drill": ("M98 50 L28 82 28 18", "M4 30 L22 30 22 70 4 70", "-M40 20 L52 76 = 5", "-M60 28 L70 68 = 5"),
    "staff": ("M8 92 L62 38 = 10", "M50 14 Q44 56 86 50 = 9", "M98 2 L82 36 78 24 66 32 74 8 80 16"),
    "shield": ("M50 3 L90 16 Q92 74 50 98 Q8 74 10 16", "-M50 16 L78 25 Q78 66 50 84"),
    "blade": ("M96 4 L88 30 42 72 28 58 70 12", "M18 50 L50 82 = 9", "M32 68 L10 90 = 11"),
    "impact": ("M50 2 L60 30 88 12 74 42 98 54 70 62 78 92 52 74 30 98 30 68 2 62 26 46 12 16 40 28",),
    "flame": (
        "M54 2 C60 30 86 40 86 64 C86 108 14 108 14 64 Q14 46 30 32 Q30 46 38 48 Q34 20 54 2",
        "-M52 54 C80 84 58 90 50 90 C34 90 30 74 52 54",
    ),
    "footprint": (
        "M50 58 C84 62 80 96 50 94 C20 96 16 62 50 58",
        "M12 50 = 22",
        "M34 22 = 26",
        "M66 22 = 26",
        "M88 50 = 22",
    ),
    "field": ("M50 50 = 96", "-M50 50 = 80", "M50 22 L74 36 74 64 50 78 26 64 26 36"),
    "magnet": (
        "M24 34 L24 54 C24 92 76 92 76 54 L76 34 = 24",
        "-M2 2 L98 2 98 36 2 36",
        "M12 8 L36 8 36 29 12 29",
        "M64 8 L88 8 88 29 64 29",
    ),
    "beam": ("M18 50 = 32", "M42 30 Q54 50 42 70 = 9", "M60 20 Q78 50 60 80 = 9", "M78 8 Q104 50 78 92 = 9"),
    "anchor": (
        "M50 96 L50 14 = 10",
        "M12 56 C12 6 88 6 88 56 = 10",
        "M2 48 L12 74 28 50",
        "M98 48 L88 74 72 50",
    ),
    "leap": ("M10 86 C14 10 70 6 78 58 = 12", "M56 56 L84 92 99 48"),
    "back": ("M40 30 L58 30 C98 30 98 86 58 86 L26 86 = 14", "M4 30 L42 4 42 56"),
    "clock": ("M50 56 = 84", "-M50 56 = 64", "M50 36 L50 56 66 66 = 9", "M38 6 L62 6 = 10"),
    "repair": ("M36 8 L64 8 64 36 92 36 92 64 64 64 64 92 36 92 36 64 8 64 8 36 36 36",),
    "pulse": ("M5 54 L24 54 36 14 56 88 68 40 76 54 95 54 = 10",),
    "quake": (
        "M50 4 L50 30 = 18",
        "M24 30 L76 30 50 62",
        "M6 90 L32 90 42 76 56 94 66 82 72 90 94 90 = 8",
        "M8 56 L22 70 = 8",
        "M92 56 L78 70 = 8",
    ),
    "hand": (
        "M30 52 L82 52 Q84 96 54 96 Q34 96 28 80",
        "M34 84 L10 54 = 15",
        *(f"M{x} {y} L{x} 56 = 12" for x, y in ((34, 18), (48, 9), (62, 14), (76, 27))),
    ),
    "cards": (
        "M4 24 L50 10 70 80 24 94",
        "-M38 2 L100 2 100 92 38 92",
        "M44 8 L96 8 96 86 44 86",
        "-M70 28 L84 47 70 66 56 47",
    ),
    "throw": ("M70 32 = 52", "M6 66 L34 42 = 8", "M12 90 L44 60 = 8", "M44 90 L62 70 = 8"),
    "wind": (
        "M6 36 L56 36 C80 36 76 4 54 12 = 9",
        "M6 56 L76 56 C102 56 98 90 74 82 = 9",
        "M18 76 L48 76 = 9",
    ),
    "push": ("M4 38 L38 38 38 16 76 50 38 84 38 62 4 62", "M88 12 L88 88 = 14"),
    "legs": ("M18 4 L52 4 54 36 Q94 44 94 68 L14 68", "M22 85 = 24", "M54 85 = 24", "M86 85 = 24"),
    "arms": ("M14 82 L72 82 = 26", "M36 70 = 44", "M78 80 L80 34 = 22", "M68 20 = 36", "-M76 80 = 11"),
    "optics": ("M2 50 Q50 -6 98 50 Q50 106 2 50", "-M50 50 = 44", "M50 50 = 24"),
    "core": (
        "M22 22 L78 22 78 78 22 78",
        *(f"M{at} 6 L{at} 94 = 8" for at in (34, 50, 66)),
        *(f"M6 {at} L94 {at} = 8" for at in (34, 50, 66)),
        "-M50 50 = 28",
    ),
}

# A card takes the icon of its first effect, so a new or rebalanced card needs no new art.
_BY_EFFECT = {
    fx.DISTANCE: "flame",
    fx.GRIP: "footprint",
    fx.FIGHT: "strength",
    fx.STRIKE: "impact",
    fx.BLOCK: "strength",
    fx.DASH: "leap",
    fx.REVERSE: "back",
    fx.TOW: "anchor",
    fx.MAGNET: "beam",
    fx.LOB: "throw",
    fx.STEAL: "hand",
    fx.QUAKE: "quake",
    fx.SHOVE: "push",
    fx.ZAP: "bolt",
    fx.JAM: "pulse",
    fx.REPAIR: "repair",
    fx.RECHARGE: "bolt",
    fx.DRAW: "cards",
    fx.OVERCLOCK: "clock",
    fx.ARMOUR: "field",
    fx.CLING: "magnet",
    fx.PACE: "wind",
    fx.GUARD: "shield",
    fx.SCRAMBLE: "optics",
    fx.EDGE: "axe",
    fx.CHARGE: "lance",
    fx.HUNT: "harpoon",
    fx.REACH: "whip",
    fx.FORCE: "hammer",
    fx.SNATCH: "hook",
    fx.HOBBLE: "bolas",
    fx.REND: "saw",
    fx.LEECH: "drill",
    fx.PARRY: "staff",
}


def icon_of(card: Card) -> str:
    return card.slot or _BY_EFFECT.get(next(iter(card.effects)), "blade" if card.kind == "weapon" else "core")


def ink_of(card: Card) -> Colour:
    if card.trait is not None:
        return c.TRAITS[card.trait]
    return {"ability": c.CHARGE, "weapon": c.CHROME}.get(card.kind, c.HAZE)


def draw_icon(pen: Pen, name: str, centre: Point, size: float, ink: Colour, ground: Colour) -> None:
    scale = size / 100
    for stroke in ICONS[name]:
        path, _, width = stroke.partition("=")
        points = [(centre[0] + (x - 50) * scale, centre[1] + (y - 50) * scale) for x, y in trace(path)]
        colour = ground if path.startswith("-") else ink
        if width:
            pen.line(points, colour, float(width) * scale)
        else:
            pen.shape(points, colour)


@lru_cache(maxsize=256)
def icon(name: str, size: int, ink: Colour) -> Sprite:
    pen = Pen(size, size)
    draw_icon(pen, name, (size / 2, size / 2), size, ink, "#00000000")
    return pen.sprite()
