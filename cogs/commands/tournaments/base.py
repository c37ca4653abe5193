"""What a tournament's commands and controls share: who may do what, and showing one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from cogs.commands.base import HostCog
from cogs.commands.replies import show
from cogs.runtime import pictures
from cogs.runtime.answering import acknowledge
from cogs.runtime.tasks import now
from cogs.runtime.tournaments import posting
from cogs.ui.tournaments import cards
from data import settings, tournaments
from engine.club.tournaments.hosted import HostedTournament
from engine.club.tournaments.model import Tournament
from engine.core.errors import Refused


def require_organiser(interaction: discord.Interaction) -> None:
    granted = interaction.permissions
    if not (granted.manage_guild or granted.manage_events or granted.administrator):
        raise Refused(
            "That is for organisers: it needs the **Manage Server** or **Manage Events** permission."
        )


def can_see(interaction: discord.Interaction, channel_id: int) -> bool:
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    channel = member.guild.get_channel(channel_id)
    if channel is None:  # Nobody knows who could see a deleted channel.
        return interaction.permissions.manage_guild
    return channel_id == interaction.channel_id or channel.permissions_for(member).view_channel


class TournamentTools(HostCog):
    def _zone(self, interaction: discord.Interaction) -> str:
        return settings.preferences(self.host.db, interaction.user.id).hours.zone

    async def _show(
        self, interaction: discord.Interaction, hosted: HostedTournament, number: int, *, as_text: bool | None
    ) -> None:
        """With `as_text` None, the asker's settings decide."""
        if as_text is None:
            as_text = settings.preferences(self.host.db, interaction.user.id).text_boards
        await acknowledge(interaction)
        page = await posting.page_of(hosted, number, interaction.user.id)
        is_drawn = hosted.tournament.tables and not as_text
        picture = await posting.picture_of(page, pictures.for_presses) if is_drawn else None
        await show(
            interaction, cards.private(page, picture, now(), as_text=as_text), [picture] if picture else []
        )

    def _look(self, interaction: discord.Interaction, number: int) -> HostedTournament:
        hosted = self.host.tournaments.look(number)
        if hosted.guild != interaction.guild_id or not can_see(interaction, hosted.channel):
            raise Refused(tournaments.NO_SUCH)
        return hosted

    @asynccontextmanager
    async def _edit(self, interaction: discord.Interaction, number: int) -> AsyncIterator[Tournament]:
        self._look(interaction, number)
        async with self.host.tournaments.edit(number) as edit:
            yield edit.hosted.tournament
        self.host.tournaments.announce(number)
