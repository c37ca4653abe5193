"""Turns what people call themselves into something that the font can draw."""

import unicodedata
from functools import lru_cache

from render.text import Font, glyph

_PROBE = Font(16)
_UNASSIGNED = "\U0010ffff"
_BLANKS = "\u115f\u1160\u2800"  # Letters and symbols by category, but they show nothing.
# Controls, format marks, and the accents left over after NFKC, which would pile up over other lines.
_INVISIBLE = ("Cc", "Cf", "Cs", "Mn", "Me")


def drawable(*candidates: str) -> str:
    """The first candidate that can be drawn whole once it is tidied, or "?" if none can."""
    for candidate in candidates:
        spaced = " ".join(unicodedata.normalize("NFKC", candidate).split())
        name = " ".join("".join(filter(_visible, spaced)).split())
        if name and all(map(_in_font, name)):
            return name
    return "?"


def drawable_title(title: str) -> str:
    """A tournament's. The font has no emoji, and a title reads well without them."""
    without_emoji = "".join(char for char in title if unicodedata.category(char) not in ("So", "Sk"))
    return drawable(title, without_emoji, "Tournament")


def _visible(char: str) -> bool:
    return char not in _BLANKS and unicodedata.category(char) not in _INVISIBLE


@lru_cache(maxsize=4096)
def _in_font(char: str) -> bool:
    # Pillow cannot list a font's characters, but draws every missing one as the same box.
    return unicodedata.category(char) != "Co" and glyph(char, _PROBE) != glyph(_UNASSIGNED, _PROBE)
