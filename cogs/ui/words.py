"""Names and stories as Discord text. A user's text stays text: no ping, markdown or link comes from it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from engine.core.contract import Event, fill
from engine.host.sitting import Seat, Sitting
from render.names import drawable

_MARKUP = re.compile(r"[\\*_~|`<>\[\]()#:-]")
_ZERO_WIDTH = "\u200b"
_JOINER = "\u200d"  # Holds emoji together.


def plain(text: str) -> str:
    """For labels and alt text, which show no markdown."""
    if text.isprintable():
        return text.strip()
    kept = (
        char for char in text if char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Zl", "Zp")
    )
    return "".join(kept).strip()


def safe(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", plain(text))
    return escaped.replace("@", f"@{_ZERO_WIDTH}").replace("/", f"{_ZERO_WIDTH}/")


def _name(seat: Seat, number: int) -> str:
    return plain(seat.person.name if seat.person else seat.name) or f"Seat {number + 1}"


def plain_names(sitting: Sitting) -> list[str]:
    return [_name(seat, number) for number, seat in enumerate(sitting.seats)]


def names(sitting: Sitting) -> list[str]:
    return [safe(name) for name in plain_names(sitting)]


def drawn_names(sitting: Sitting) -> list[str]:
    return [
        drawable(_name(seat, number), seat.person.username if seat.person else "", f"Seat {number + 1}")
        for number, seat in enumerate(sitting.seats)
    ]


def unmarked(text: str, sitting: Sitting, limit: int) -> str:
    """A game's words, for a place that shows no markdown."""
    return clip(fill(text.replace("**", ""), plain_names(sitting)), limit)


def length(text: str) -> int:
    """Counts an emoji as two, which is the stricter way to read Discord's limits."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def lines_of(events: Iterable[Event], sitting: Sitting, seat: int | None) -> list[str]:
    """The events that this seat, or the public, may read."""
    known = names(sitting)
    return [fill(event.text, known) for event in events if event.seat in (None, seat)]


def latest(lines: Sequence[str], limit: int) -> str:
    """As many of the last lines as fit."""
    if length(whole := "\n".join(lines)) <= limit:
        return whole
    note, kept = "-# … `/log` has the rest.", clip(lines[-1], limit - 30)
    for line in reversed(lines[:-1]):
        if length(f"{note}\n{line}\n{kept}") > limit:
            break
        kept = f"{line}\n{kept}"
    return f"{note}\n{kept}"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
