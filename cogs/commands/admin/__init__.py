"""/admin: one command, whose subcommands are grouped by what they act on."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.admin.games import GameTools
from cogs.commands.admin.hub import HubTools
from cogs.commands.admin.server import ServerTools
from cogs.commands.admin.standings import StandingsTools
from engine.core.errors import Refused


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(
    GameTools,
    HubTools,
    ServerTools,
    StandingsTools,
    commands.GroupCog,
    group_name="admin",
    group_description="Manage this server's games",
):
    async def admit(self, interaction: discord.Interaction) -> None:
        # A server can override a command's default permissions, so they are checked again.
        if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
            raise Refused("`/admin` needs the **Manage Server** permission.")
