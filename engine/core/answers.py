"""Reads typed answers against a prompt's menus, and completes them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from random import Random
from string import digits
from typing import Any

from engine.core.prompts import Choice, Menu, read

Path = tuple[Choice[Any], ...]
Spellings = Callable[[Choice[Any]], Iterable[str]]

_MOST_LISTED = 20

# Punctuation matters only where it parts two numbers, or makes one negative.
_NOISE = re.compile(r"(?P<gap>(?<=\d)[\W_]+(?=\d))|(?P<minus>(?<!\S)-(?=\d))|[\W_]")
_KEPT = {"gap": "_", "minus": "-", None: ""}


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """What is left of typed text once case, spacing and punctuation are forgiven."""
    return _NOISE.sub(lambda noise: _KEPT[noise.lastgroup], unicodedata.normalize("NFKC", text).casefold())


def spell(path: Path) -> str:
    return " ".join(choice.words for choice in path if choice.words)


def _by_words(choice: Choice[Any]) -> Iterable[str]:
    return (choice.words,)


def _walk(
    menu: Menu[Any], typed: str, path: Path = (), spellings: Spellings = _by_words
) -> Iterator[tuple[Path, Menu[Any] | None, str]]:
    """Every place that `typed` leads through: the path, its menu (None at a move), and the text left."""
    yield path, menu, typed
    for choice in menu.choices:
        for spelling in spellings(choice):
            words = squash(spelling)
            if not typed.startswith(words):
                continue
            rest, further = typed[len(words) :], (*path, choice)
            if words[-1:].isdigit() and rest[:1].isdigit():
                continue  # "10" is not "1" and then "0".
            rest = rest.removeprefix("_")
            if choice.then is None:
                yield further, None, rest
            else:
                yield from _walk(choice.then(), rest, further, spellings)


def find_move(menu: Menu[Any], text: str) -> Path | None:
    """The complete answer that `text` spells, if there is one."""
    return next((path for path, at, rest in _walk(menu, squash(text)) if at is None and not rest), None)


def find_labelled(menu: Menu[Any], text: str, shown: Callable[[str], str]) -> Path | None:
    """The one complete answer that `text` gives by words, by labels as they are `shown`, or by a mix."""

    def spellings(choice: Choice[Any]) -> Iterable[str]:
        label = shown(read(choice.label))
        return (choice.words, label) if squash(label) else (choice.words,)

    walk = _walk(menu, squash(text), spellings=spellings)
    found = {spell(path): path for path, at, rest in walk if at is None and not rest}
    return found.popitem()[1] if len(found) == 1 else None


def next_words(menu: Menu[Any]) -> str:
    """What may be typed at a menu. A long run of numbers is cut to its ends."""
    listed: list[str] = []
    typeable = [choice.words for choice in menu.choices if choice.words]
    for _, alike in groupby(typeable, key=lambda words: words.rstrip(digits)):
        run = [f"`{words}`" for words in alike]
        listed += run if len(run) < 4 else [run[0], f"{run[1]} … {run[-1]}"]
    return ", ".join(listed[:_MOST_LISTED]) or "nothing more"


def find_menu(menu: Menu[Any], text: str) -> tuple[Path, Menu[Any]]:
    """The furthest menu that `text` leads to."""
    places = [(len(rest), path, at) for path, at, rest in _walk(menu, squash(text)) if at is not None]
    _, path, at = min(places, key=lambda place: place[0])
    return path, at


def random_answer(menu: Menu[Any], rng: Random) -> str:
    path: Path = (rng.choice(menu.choices),)
    while then := path[-1].then:
        path = (*path, rng.choice(then().choices))
    return spell(path)


def completions(menu: Menu[Any], text: str, suggested: str, limit: int) -> list[Path]:
    """Complete answers that begin with `text`, the suggested one first."""
    typed = squash(text)
    best = find_move(menu, suggested) or ()
    stems = [
        (*path, choice)
        for path, at, rest in _walk(menu, typed)
        if at is not None and (rest or not path)
        for choice in at.choices
        if squash(choice.words).startswith(rest) or squash(read(choice.label)).startswith(rest)
    ]
    # Open the stems a level at a time, so that the list shows variety before it shows depth.
    while len(stems) < limit and any(stem[-1].then for stem in stems):
        wider = [longer for stem in stems for longer in _branches(stem)]
        if len(wider) > limit and len(stems) > 1:
            break
        stems = wider
    liked = {choice.words for choice in best}
    found = [best] if best and squash(suggested).startswith(typed) else []
    found += [_finish(stem, liked) for stem in stems[:limit]]
    return list({spell(path): path for path in found}.values())[:limit]


def _branches(stem: Path) -> list[Path]:
    then = stem[-1].then
    return [(*stem, choice) for choice in then().choices] if then else [stem]


def _finish(stem: Path, liked: set[str]) -> Path:
    while stem[-1].then:
        stem = max(_branches(stem), key=lambda longer: longer[-1].words in liked)
    return stem
