"""What stands at the top of a player's private card: the news, what they missed, and the position."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from cogs.ui import story, words
from cogs.ui.controls import Item, button, gallery
from cogs.ui.story import Line
from engine.host.hosted import HostedGame

RECAP_TURNS = 30  # More would seldom fit.

_MISSED = "All that I missed"


@dataclass(frozen=True)
class Preface:
    lead: str = ""
    recap: Sequence[Line] = ()
    is_old_news: bool = False  # Then the recap is in small print.
    position: str = ""  # The text board.
    board: discord.File | None = None
    hand: discord.File | None = None

    @property
    def files(self) -> list[discord.File]:
        return [file for file in (self.board, self.hand) if file]

    def within(self, space: int, game: HostedGame, seat: int) -> tuple[list[str | Item], list[Item]]:
        """Its parts in so many characters, and buttons to what does not fit. A text board is never cut."""
        space -= words.length(self.lead) + 4
        position = self.position if words.length(self.position) <= space else ""
        space -= words.length(position)
        recap = story.fit(self.recap, space, all_small=self.is_old_news, rest=f"**{_MISSED}**")
        first = max(1, game.seats[seat].seen[0])
        is_whole = recap == story.whole(self.recap, all_small=self.is_old_news)
        controls: list[Item] = []
        if self.recap and not (is_whole and first >= game.turns - RECAP_TURNS):
            controls.append(button(_MISSED, "newer", game.id, first))
        if position != self.position:
            controls.append(button("Board", "board", game.id))
        return [words.paragraphs(self.lead, recap, position), *map(gallery, self.files)], controls
