"""A decision, as a tree of menus.

An answer is the words along one path, such as "speed 40 stamina 30 steady". Buttons walk the tree a
menu at a time; `/move` and computer players give the whole path at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

M = TypeVar("M")

# Words that cost something to work out, such as odds, can wait until a person looks at them.
Text = str | Callable[[], str]

# An answer travels in a control's id. Only its letters and digits count towards this.
ANSWER_LIMIT = 72


def read(text: Text) -> str:
    return text if isinstance(text, str) else text()


@dataclass(slots=True)
class Choice(Generic[M]):
    """One step of an answer. It has either a `move`, which completes the answer, or a menu `then`.

    `words` are what the log keeps: lower-case letters, digits and spaces. A player may type them or the
    label. A confirmation is a last choice with no words, which is pressed but need not be typed.
    """

    words: str
    label: Text
    detail: Text = ""  # The cost and the consequence.
    move: M | None = None
    then: Callable[[], Menu[M]] | None = None
    group: str = ""  # Choices that share a group fold into one list of this name. The rest are buttons.
    tone: Literal["plain", "go", "danger"] = "plain"
    summary: Text = ""  # For /move's list, where a move's `detail` is over 60 characters.


@dataclass(slots=True)
class Menu(Generic[M]):
    text: Text
    choices: Sequence[Choice[M]]


@dataclass(slots=True)
class Prompt(Generic[M]):
    """One decision for one seat. The seat is awaited unless the prompt is optional."""

    key: str  # The kind of decision: at most 8 lower-case letters.
    title: str  # Public while awaited, and a button's label when optional.
    menu: Callable[[], Menu[M]]
    hint: str = ""  # A line of guidance for someone who meets this kind of decision for the first time.
    optional: bool = False
    undoable: bool = False  # Unless answering rolls, reveals or ends the turn.
    is_reaction: bool = False  # In another's turn: a short clock, and no blame for missing it.
    is_orders: bool = False  # The optional prompt that /orders opens.
    outlasts_turns: bool = False  # Its answers mean the same all game, so its menus never go stale.
    # Puts typed text into the menus' words and order: "stamina 30 speed 40". It leaves a legal answer alone.
    tidy: Callable[[str], str] = lambda text: text
    # Why tidied text is refused, such as the cash that it lacks. None gives the words that would do instead.
    explain: Callable[[str], str | None] = lambda text: None
