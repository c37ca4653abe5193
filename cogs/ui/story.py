"""What happened, told to the table or to one seat, in the space that there is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogs.ui import words
from engine.core.contract import fill
from engine.host.edit import Page
from engine.host.hosted import HostedGame

_CUT = "-# …"


class Line(NamedTuple):
    text: str
    is_footnote: bool = False


def small(text: str) -> str:
    return "\n".join(f"-# {line.removeprefix('-# ')}" for line in text.splitlines() if line)


def lines_of(game: HostedGame, page: Page, seat: int | None) -> list[Line]:
    """The events that this seat, or the public, may read, with the names of that turn."""
    names = words.names(game, page.number)
    readable = (event for event in page.events if event.seat in (None, seat))
    return [Line(fill(event.text, names), event.is_footnote) for event in readable]


def told(game: HostedGame, pages: Iterable[Page], seat: int | None) -> tuple[str, list[Line]]:
    """The heading of the first turn that has anything to tell. Later ones stand among the lines."""
    headings: list[str] = []
    story: list[Line] = []
    last = ""
    for page in pages:
        last = page.heading
        if lines := lines_of(game, page, seat):
            story += [Line(f"**{last}**")] if headings and last and last != headings[-1] else []
            story += lines
            headings.append(last)
    return headings[0] if headings else last, story


def _texts(lines: Sequence[Line], *, all_small: bool) -> list[str]:
    return [small(line.text) if all_small or line.is_footnote else line.text for line in lines]


def whole(lines: Sequence[Line], *, all_small: bool = False) -> str:
    return "\n".join(_texts(lines, all_small=all_small))


def fit(lines: Sequence[Line], limit: int, *, all_small: bool = False, rest: str = "`/log`") -> str:
    """Leaves out the footnotes if it must, and then the earliest lines. `rest` is where to find those."""
    texts = _texts(lines, all_small=all_small)
    if words.length(joined := "\n".join(texts)) <= limit:
        return joined
    texts = [text for text, line in zip(texts, lines, strict=True) if not line.is_footnote] or texts
    if words.length(joined := "\n".join(texts)) <= limit:
        return joined
    note = f"{_CUT} {rest} has the rest."
    space = limit - words.length(note) - 1
    if space < 40:
        return ""
    kept = [words.clip(texts[-1], space)]
    for text in reversed(texts[:-1]):
        space -= words.length(kept[-1]) + 1
        if words.length(text) > space:
            break
        kept.append(text)
    return "\n".join([note, *reversed(kept)])


def headed(game: HostedGame, pages: Sequence[Page], limit: int) -> str:
    """For a public post. If the earliest turns do not fit, it is headed by the first that does."""
    heading, lines = told(game, pages, None)
    title = f"### {game.terms.title} · {heading}" if heading else f"### {game.terms.title}"
    story = fit(lines, limit - words.length(title) - 1)
    if story.startswith(_CUT) and f"**{pages[-1].heading}**" not in story and heading != pages[-1].heading:
        title = f"### {game.terms.title} · {pages[-1].heading}"
    return words.clip(words.lines(title, story), limit)
