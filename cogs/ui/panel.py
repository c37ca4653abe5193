"""The private panel: one menu of a prompt, as components."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby
from typing import Any

import discord
from discord import ui
from discord.utils import as_chunks

from cogs.ui import words
from cogs.ui.controls import SELECT_LIMIT, TEXT_LIMIT, Item, button, card, gallery, option, row, select
from engine.core.answers import Path, find_menu, find_move, spell, squash
from engine.core.contract import Advice, fill
from engine.core.prompts import Choice, Prompt, Text, read
from engine.host.sitting import Room

PLAY, OPEN, BACK, PICK, UNDO, SUGGEST = "do", "go", "bk", "ls", "un", "sg"
_RECAP_LIMIT = 1200


@dataclass(frozen=True)
class Panel:
    room: Room
    seat: int
    prompt: Prompt[Any]

    def at(
        self, typed: str = "", lead: str = "", hand: discord.File | None = None, recap: Sequence[str] = ()
    ) -> ui.LayoutView:
        """The menu that `typed` leads to. `recap` goes on top, as far as there is room for it."""
        path, menu = find_menu(self.prompt.menu(), typed)
        hint = self.prompt.hint if self.room.sitting.practice and not path else ""
        hint = (
            f"💡 {self._say(hint)}"
            if hint and self.prompt.key not in self.room.sitting.seats[self.seat].hints
            else ""
        )
        controls = list(self._choices(path, menu.choices))
        space = TEXT_LIMIT - sum(words.length(part) for part in controls if isinstance(part, str))
        body = words.paragraphs(hint, f"### {self._say(self.prompt.title)}\n{self._say(menu.text)}")
        body = words.clip(body, space - words.length(lead) - 2)
        space = min(_RECAP_LIMIT, space - words.length(lead + body) - 2)
        top = words.paragraphs(lead, words.latest(recap, space) if space > 100 else "")
        # The question comes last, next to the controls that answer it.
        return card(top, gallery(hand) if hand else "", body, *controls, self._footer(path))

    def suggesting(self, advice: Advice) -> ui.LayoutView:
        path = find_move(self.prompt.menu(), advice.answer)
        assert path, "Advice is always legal."
        steps = " → ".join(self._say(choice.label) for choice in path if choice.words)
        text = words.paragraphs(
            f"### 💡 A good move\n**{steps}**\n{self._say(path[-1].detail)}", self._say(advice.why)
        )
        return card(text, row(self._button("Play it", PLAY, path, "go"), self._button("Back", BACK)))

    def opener(self, tone: str = "plain") -> Item:
        return self._button(self._label(self.prompt.title), OPEN, tone=tone)

    @cached_property
    def _names(self) -> list[str]:
        return words.names(self.room.sitting)

    def _say(self, text: Text) -> str:
        return fill(read(text), self._names)

    def _label(self, text: Text) -> str:
        return words.unmarked(read(text), self.room.sitting, 100)

    def _address(self, tail: object) -> str:
        return f"{self.room.match.stamps[self.seat]}:{self.prompt.key}:{tail}"

    def _button(self, label: str, action: str, path: Path = (), tone: str = "plain") -> Item:
        return button(label, action, self.room.sitting.id, self._address(squash(spell(path))), tone)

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
        return select(
            self._label(choices[0].group), options, PICK, self.room.sitting.id, self._address(number)
        )

    def _footer(self, path: Path) -> Item:
        controls = [self._button("Back", BACK, path[:-1])] if path else []
        if self.room.match.can_undo(self.seat) and not path and not self.prompt.optional:
            controls.append(self._button("Undo", UNDO))
        return row(*controls, self._button("Suggest", SUGGEST))


def _action(choice: Choice[Any]) -> str:
    return OPEN if choice.then else PLAY
