"""The private panel: one menu of a prompt, as components."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby
from typing import Any

from discord import ui
from discord.utils import as_chunks

from cogs.ui import words
from cogs.ui.controls import SELECT_LIMIT, TEXT_LIMIT, Item, button, card, option, row, select
from cogs.ui.preface import Preface
from engine.core.answers import Path, find_menu, find_move, spell, squash
from engine.core.contract import Advice, fill
from engine.core.prompts import Choice, Prompt, Text, read
from engine.host.edit import GameEdit

PLAY, OPEN, BACK, PICK, UNDO, SUGGEST = "do", "go", "bk", "ls", "un", "sg"

_NO_PREFACE = Preface()


@dataclass(frozen=True)
class Panel:
    edit: GameEdit
    seat: int
    prompt: Prompt[Any]

    def at(self, typed: str = "", preface: Preface = _NO_PREFACE) -> ui.LayoutView:
        """The menu that `typed` leads to."""
        path, menu = find_menu(self.prompt.menu(), typed)
        controls = list(self._choices(path, menu.choices))
        deadline = None if self.prompt.optional else self.edit.game.deadline(self.seat)
        due = f"-# Due {words.when(deadline)}" if deadline else ""
        space = TEXT_LIMIT - sum(words.length(part) for part in (*controls, due) if isinstance(part, str))
        question = f"### {self._say(self.prompt.title)}\n{self._say(menu.text)}"
        body = words.paragraphs("" if path else self._hint(), question)
        body = words.clip(body, max(100, space - words.length(preface.lead) - 4))
        top, more = preface.within(space - words.length(body), self.edit.game, self.seat)
        # The question comes last, next to the controls that answer it.
        return card(*top, body, *controls, due, row(*self._footer(path), *more))

    def _hint(self) -> str:
        """In practice, for a kind of decision that is new to the player."""
        terms, answered = self.edit.game.terms, self.edit.game.seats[self.seat].answered
        if not terms.practice or self.prompt.key in answered or self.prompt.optional:
            return ""
        goal = "" if answered else f"🎯 {terms.game.goal}"
        return words.lines(goal, f"💡 {self._say(self.prompt.hint)}" if self.prompt.hint else "")

    def proposing(self, title: str, advice: Advice) -> ui.LayoutView:
        """A whole answer, to be played with one press."""
        path = find_move(self.prompt.menu(), advice.answer)
        assert path, "Advice is always legal."
        steps = " → ".join(self._say(choice.label) for choice in path if choice.words)
        text = words.paragraphs(
            f"### {title}\n**{steps}**\n{self._say(path[-1].detail)}", self._say(advice.why)
        )
        return card(text, row(self._button("Play it", PLAY, path, "go"), self._button("Back", BACK)))

    def opener(self, tone: str = "plain") -> Item:
        return self._button(self._label(self.prompt.title), OPEN, tone=tone)

    @cached_property
    def _names(self) -> list[str]:
        return [words.safe(name) for name in self._plain_names]

    @cached_property
    def _plain_names(self) -> list[str]:
        return words.plain_names(self.edit.game)

    def _say(self, text: Text) -> str:
        return fill(read(text), self._names)

    def _label(self, text: Text) -> str:
        return words.unmarked(read(text), self._plain_names, 100)

    def _address(self, tail: object) -> str:
        return f"{self.edit.match.stamps[self.seat]}:{self.prompt.key}:{tail}"

    def _button(self, label: str, action: str, path: Path = (), tone: str = "plain") -> Item:
        return button(label, action, self.edit.game.id, self._address(squash(spell(path))), tone)

    def _choices(self, path: Path, choices: Sequence[Choice[Any]]) -> Iterator[str | Item]:
        """In the game's order, with each drop-down where its first choice stands."""
        groups = dict.fromkeys(choice.group for choice in choices)
        listed = {group: [choice for choice in choices if choice.group == group] for group in groups}
        heads = [choice for choice in choices if not choice.group or choice is listed[choice.group][0]]
        numbers = count()
        for group, run in groupby(heads, lambda choice: choice.group):
            if group:
                for chunk in as_chunks(listed[group], SELECT_LIMIT):
                    yield row(self._list(path, chunk, next(numbers)))
            else:
                buttons = list(run)
                yield "\n".join(filter(None, map(self._explain, buttons)))
                yield from (row(*chunk) for chunk in as_chunks((self._choice(path, c) for c in buttons), 4))

    def _explain(self, choice: Choice[Any]) -> str:
        detail = self._say(choice.detail)
        return f"▸ **{self._say(choice.label)}**: {detail}" if detail and choice.words else detail

    def _choice(self, path: Path, choice: Choice[Any]) -> Item:
        return self._button(self._label(choice.label), _action(choice), (*path, choice), choice.tone)

    def _list(self, path: Path, choices: Sequence[Choice[Any]], number: int) -> Item:
        options = [
            option(self._label(c.label), f"{_action(c)}:{squash(spell((*path, c)))}", self._label(c.detail))
            for c in choices
        ]
        return select(self._label(choices[0].group), options, PICK, self.edit.game.id, self._address(number))

    def _footer(self, path: Path) -> list[Item]:
        controls = [self._button("Back", BACK, path[:-1])] if path else []
        if self.edit.match.can_undo(self.seat) and not path and not self.prompt.optional:
            controls.append(self._button("Undo", UNDO))
        return [*controls, self._button("Suggest", SUGGEST)]


def _action(choice: Choice[Any]) -> str:
    return OPEN if choice.then else PLAY
