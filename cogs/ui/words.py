"""Names as Discord text. A user's text stays text: no ping, markdown or link comes from it."""

import re
import unicodedata
from functools import lru_cache

from engine.core.contract import fill
from engine.host.hosted import HostedGame
from engine.host.seats import Holder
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


@lru_cache(maxsize=1024)
def safe(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", plain(text))
    return escaped.replace("@", f"@{_ZERO_WIDTH}").replace("/", f"{_ZERO_WIDTH}/")


def _holders(game: HostedGame, turn: int | None) -> list[Holder]:
    return [seat.holder if turn is None else seat.holder_in(turn) for seat in game.seats]


def look_of(name: str) -> str:
    """The same for names that a reader could not tell apart."""
    return unicodedata.normalize("NFKC", name).casefold().replace(" ", "").replace(_JOINER, "")


@lru_cache(maxsize=256)
def _told_apart(*given: str) -> tuple[str, ...]:
    """Where two look alike, everybody's seat number goes in front, so that no name can pass for another."""
    names = [plain(name) or f"Seat {seat}" for seat, name in enumerate(given, 1)]
    are_distinct = len(set(map(look_of, names))) == len(names)
    return tuple(name if are_distinct else f"{seat}·{name}" for seat, name in enumerate(names, 1))


def plain_names(game: HostedGame, turn: int | None = None) -> list[str]:
    """By seat: who held them in that turn, or else who holds them now."""
    return list(_told_apart(*[holder.name for holder in _holders(game, turn)]))


def names(game: HostedGame, turn: int | None = None) -> list[str]:
    return [safe(name) for name in plain_names(game, turn)]


def drawn_names(game: HostedGame, turn: int | None = None) -> list[str]:
    """Pictures tell seats apart by their marks."""
    return [
        drawable(plain(holder.name), holder.username, f"Seat {n}")
        for n, holder in enumerate(_holders(game, turn), 1)
    ]


def label(game: HostedGame) -> str:
    return f"{game.terms.title} {game.id}"


def thread_name(game: HostedGame) -> str:
    people = [name for name, seat in zip(plain_names(game), game.seats, strict=True) if seat.person]
    return clip(f"{label(game)} · {plain(game.occasion) or ', '.join(people)}", 100)


def unmarked(text: str, plain_names: list[str], limit: int) -> str:
    """A game's words, for a place that shows no markdown."""
    return clip(fill(text.replace("**", "").replace("-# ", ""), plain_names), limit)


def when(moment: float, style: str = "R") -> str:
    """Each reader sees it in their own time. "R" is relative, "f" a date and time, and "d" a date."""
    return f"<t:{int(moment)}:{style}>"


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def length(text: str) -> int:
    """Counts an emoji as two, which is the stricter way to read Discord's limits."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
