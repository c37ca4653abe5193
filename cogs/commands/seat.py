"""Shows players their own seat: their turn, their secrets, and what they missed.

Away from the game's channel there is no board to look up at, so there each card names its game and has one.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from cogs.commands.replies import show
from cogs.runtime import pictures, places
from cogs.runtime.actors import Asker
from cogs.runtime.answering import is_on_a_card
from cogs.runtime.host import Host
from cogs.ui import inbox, story, terms, words
from cogs.ui import seat as seat_ui
from cogs.ui.controls import Item, button
from cogs.ui.panel import Panel
from cogs.ui.preface import RECAP_TURNS, Preface
from cogs.ui.story import Line
from data import games, history
from engine.core.contract import Event
from engine.core.prompts import Prompt
from engine.host import absence
from engine.host.edit import GameEdit, Page


def check_channel(interaction: discord.Interaction, edit: GameEdit) -> None:
    if interaction.guild_id and interaction.channel_id == edit.game.place.channel:
        places.review(edit, interaction.channel, interaction.app_permissions)


async def open_turn(host: Host, interaction: discord.Interaction, game: int, *, with_board: bool) -> None:
    """Takes the seat back, if a stand-in has it."""
    async with host.edit(game, Asker.of(interaction)) as edit:
        number = absence.own_seat(edit, interaction.user.id)
        was_away = edit.game.seats[number].presence in ("absent", "away")
        absence.take_back(edit, number)
        check_channel(interaction, edit)
    cards = Cards(host, interaction, edit, number, with_board=with_board)
    await cards.turn("👋 The seat is yours again." * was_away)


class Cards:
    """The answers that one player can get about one game."""

    def __init__(
        self,
        host: Host,
        interaction: discord.Interaction,
        edit: GameEdit,
        number: int,
        *,
        with_board: bool = False,
    ) -> None:
        self._host, self._interaction, self._edit, self._number = host, interaction, edit, number
        self._is_elsewhere = with_board or interaction.channel_id != edit.game.place.channel
        self._wants_words = seat_ui.wants_words(edit.game, number)

    async def turn(self, lead: str = "") -> None:
        """The decision that the seat owes, or else the seat."""
        edit, game, number = self._edit, self._edit.game, self._number
        owed = edit.match.owed(number) if number in game.clocks and not game.pause else None
        if owed is None:
            await self.seat(lead)
            return
        is_opening = game.seats[number].seen[0] <= game.turns
        # From step to step the panel stays short enough for a phone: the hand is then in its words.
        with_hand = is_opening or not is_on_a_card(self._interaction)
        lead = words.paragraphs(lead, seat_ui.warning(edit), terms.teams(game) if is_opening else "")
        preface = replace(
            await (self._with_hand if with_hand else self._preface)(lead, with_text=is_opening),
            recap=self._recap() if is_opening else self._since_last_move(),
            is_old_news=is_opening and not self._is_elsewhere,
        )
        await show(self._interaction, Panel(edit, number, owed).at("", preface), preface.files)

    async def menu(self, prompt: Prompt[Any], typed: str = "", lead: str = "") -> None:
        preface = await self._preface(lead)
        await show(
            self._interaction, Panel(self._edit, self._number, prompt).at(typed, preface), preface.files
        )

    async def seat(self, lead: str = "") -> None:
        edit, number = self._edit, self._number
        lead = words.paragraphs(lead, seat_ui.situation(edit.game, number), seat_ui.warning(edit))
        preface = replace(
            await self._with_hand(lead, with_text=True),
            recap=self._recap(),
            is_old_news=not self._is_elsewhere,
        )
        onward = self._onward()
        if self._interaction.guild_id and edit.game.phase == "running" and number not in edit.game.contenders:
            onward.append(button("Find another game", "find"))
        await show(self._interaction, seat_ui.seat(edit, number, preface, onward), preface.files)

    async def confirmation(self, receipt: Sequence[Event]) -> None:
        """After an answer: the next step of the turn, or else what was saved."""
        edit, number = self._edit, self._number
        own = story.lines_of(edit.game, Page(edit.game.turns + 1, "", list(receipt)), number)
        answered = None if edit.turns else edit.match.prompt(number, edit.moves[0].prompt)
        if answered and answered.outlasts_turns:
            await self.menu(answered, lead=f"✅ Saved. {story.fit(own, 500)}")
        elif number in edit.game.clocks and not edit.turns:
            await self.turn()
        else:
            await self._done(own)

    async def _done(self, receipt: list[Line]) -> None:
        edit = self._edit
        board_follows = bool(edit.turns) and not self._is_elsewhere
        saved = "✅ Your move is saved." + " The new board tells the rest." * board_follows
        lead = words.paragraphs(words.lines(saved, story.fit(receipt, 1500)), seat_ui.warning(edit))
        told = [] if board_follows else [line for line in self._since_last_move() if line not in receipt]
        preface = replace(await self._preface(lead), recap=told)
        view = seat_ui.done(edit, self._number, preface, self._onward(), board_follows=board_follows)
        await show(self._interaction, view, preface.files)

    async def _preface(self, lead: str, *, with_text: bool = False) -> Preface:
        """`with_text` adds the text board, for those who chose it."""
        game = self._edit.game
        if self._is_elsewhere:
            heading = game.standing.heading if game.standing else ""
            lead = words.paragraphs(f"{inbox.title(game)} · {heading}", lead)
        if self._wants_words and with_text:
            return Preface(lead, position=seat_ui.position(game, pictures.view_of(game, self._edit.match)))
        if self._wants_words or not self._is_elsewhere:
            return Preface(lead)
        view = pictures.view_of(game, self._edit.match)
        board = await pictures.board(game, view)
        return Preface(lead, board=board, position="" if board else seat_ui.position(game, view))

    async def _with_hand(self, lead: str, *, with_text: bool) -> Preface:
        """Both pictures are asked for at once, so that the waits for them do not add up."""
        preface = self._preface(lead, with_text=with_text)
        if self._wants_words:
            return await preface
        drawn, hand = await asyncio.gather(
            preface, pictures.hand(self._edit.game, self._edit.match.view(self._number))
        )
        return replace(drawn, hand=hand)

    def _onward(self) -> list[Item]:
        """One read by key, and no request. Whether they can still see a game is asked when they go to it."""
        game, user = self._edit.game.id, self._interaction.user.id
        others = games.of_player(self._host.db, user, other_than=game)
        return inbox.onward(others, user, game, is_elsewhere=self._is_elsewhere)

    def _since_last_move(self) -> list[Line]:
        game = self._edit.game
        first, skip = game.seats[self._number].seen
        pages = (
            history.story(self._host.db, game.id, max(first, game.turns - RECAP_TURNS), game.turns)
            if first <= game.turns
            else []
        )
        pages.append(Page(game.turns + 1, "", self._edit.match.events))
        if pages[0].number == first:
            pages[0] = Page(first, pages[0].heading, pages[0].events[skip:])
        return story.told(game, pages, self._number)[1]

    def _recap(self) -> list[Line]:
        """Without the dice, which would bury the story. The log has them."""
        lines = [line for line in self._since_last_move() if not line.is_footnote]
        title = "**Since your last move**" if self._edit.game.seats[self._number].answered else "**So far**"
        return [Line(title), *lines] if lines else []
