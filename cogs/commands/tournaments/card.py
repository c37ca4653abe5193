"""The controls on a tournament's card."""

import re

import discord

from cogs.commands.base import OLD_CONTROL, Press, control
from cogs.commands.replies import show, whisper
from cogs.commands.tournaments.base import TournamentTools, require_organiser
from cogs.runtime.answering import is_on_a_card
from cogs.runtime.tasks import now
from cogs.ui.tournaments import cards
from engine.club.tournaments import dates, entries, progress
from engine.core.errors import Refused


class CardControls(TournamentTools):
    @control(cards.SHOW)
    async def turn_page(self, press: Press) -> None:
        parts = re.fullmatch(r"([0-9]{1,18})(?::([0-9]{1,3}):([01]):.)?", press.argument)
        if parts is None:
            raise Refused(OLD_CONTROL)
        hosted = self._look(press.interaction, int(parts[1]))
        await self._show(
            press.interaction, hosted, int(parts[2] or 0), as_text=parts[3] == "1" if parts[3] else None
        )

    @control(cards.JOIN)
    async def sign_up(self, press: Press) -> None:
        async with self._edit(press.interaction, press.number) as tournament:
            entries.sign_up(tournament, self.host.person(press.interaction.user), now())
        when = "when it starts" if tournament.phase == "signup" else "with the next round"
        await self._answer(press, f"You are in. Your table opens {when}, and will ping you.")

    @control(cards.LEAVE)
    async def withdraw(self, press: Press) -> None:
        async with self._edit(press.interaction, press.number) as tournament:
            entries.withdraw(tournament, press.user)
        kept = " You keep your points, and your seat in any game that has begun. **Rejoin** brings you back."
        await self._answer(press, "You have withdrawn." + (kept if tournament.tables else ""))

    async def _answer(self, press: Press, text: str) -> None:
        """During sign-up the press itself updates the card, which costs none of the bot's requests."""
        interaction, hosted = press.interaction, self.host.tournaments.look(press.number)
        if is_on_a_card(interaction):
            await self._show(interaction, hosted, 0, as_text=None)
            return
        if (
            hosted.tournament.phase == "signup"
            and interaction.message
            and interaction.message.id == hosted.card
        ):
            await interaction.response.edit_message(view=cards.public(hosted, None, None, now()))
        await whisper(interaction, text)

    @control(cards.START)
    async def start(self, press: Press) -> None:
        require_organiser(press.interaction)
        async with self._edit(press.interaction, press.number) as tournament:
            progress.start_now(tournament, now())
        await whisper(
            press.interaction, "It has started. The tables are being opened, and it runs itself from here."
        )

    @control(cards.MOVE)
    async def change_start(self, press: Press) -> None:
        interaction = press.interaction
        require_organiser(interaction)
        if interaction.type is not discord.InteractionType.modal_submit:
            await interaction.response.send_modal(cards.start_form(self._look(interaction, press.number)))
            return
        async with self._edit(interaction, press.number) as tournament:
            progress.check_not_started(tournament)
            tournament.zone = self._zone(interaction)
            tournament.starts_at = dates.read_start(press.value, tournament.zone, now())
        await show(
            interaction, cards.start_shown_back(self._look(interaction, press.number), was_chosen=True)
        )
