"""/games, and going from one turn to the next."""

from contextlib import suppress

import discord
from discord import app_commands

from cogs.commands import seat
from cogs.commands.base import HostCog, Press, control, guarded
from cogs.commands.replies import show
from cogs.runtime import people
from cogs.runtime.actors import Asker, Hidden, Unchecked
from cogs.runtime.tasks import now
from cogs.ui import inbox
from data import games, settings
from engine.host import waiting


class Inbox(HostCog):
    @app_commands.command(name="games", description="Your games in every server, and your turns in them")
    @guarded
    async def my_games(self, interaction: discord.Interaction) -> None:
        await self._show(interaction)

    @control("inbox")
    async def turn_page(self, press: Press) -> None:
        await self._show(press.interaction, press.number if press.argument else 0)

    @control("next")
    async def next_game(self, press: Press) -> None:
        """The most urgent, as things stand now. The game just played comes last."""
        mine = waiting.by_urgency(games.of_player(self.host.db, press.user), press.user)
        for game in sorted(mine, key=lambda game: game.id == press.game):
            if waiting.awaits(game, press.user):
                with suppress(Hidden, Unchecked):
                    await seat.open_turn(self.host, press.interaction, game.id, with_board=True)
                    return
        await self._show(press.interaction)

    async def _show(self, interaction: discord.Interaction, page: int = 0) -> None:
        user = interaction.user.id
        mine, unchecked = await people.games_in_sight(self.host, Asker.of(interaction))
        preferences = settings.preferences(self.host.db, user)
        await show(interaction, inbox.page(mine, user, page, preferences, unchecked, now()))
