"""A server's defaults, its allowed channels, and the permission check."""

from typing import Literal

import discord
from discord import app_commands

from cogs.commands.base import HostCog, choices_of, guarded
from cogs.commands.replies import whisper
from cogs.runtime import places
from data import settings
from engine.core.errors import Refused
from engine.core.options import settle
from engine.host.terms import HOST_OPTIONS, PACE, RATED

_MOST_CHANNELS = 50


def _describe(server: settings.ServerSettings) -> str:
    chosen = settle(HOST_OPTIONS, server.defaults)
    where = ", ".join(f"<#{channel}>" for channel in server.channels) or "any channel"
    return f"**Pace:** {chosen['pace']}\n**Rated:** {chosen['rated']}\n**Games open in:** {where}"


class ServerTools(HostCog):
    @app_commands.command(description="See or set what new lobbies begin with")
    @app_commands.choices(pace=choices_of(PACE), rated=choices_of(RATED))
    @app_commands.describe(pace="How long each turn may take", rated="Whether games count on the leaderboard")
    @guarded
    async def defaults(
        self, interaction: discord.Interaction, pace: str | None = None, rated: str | None = None
    ) -> None:
        guild = interaction.guild_id or 0
        server = settings.server(self.host.db, guild)
        chosen = {key: value for key, value in (("pace", pace), ("rated", rated)) if value}
        server.defaults = settle(HOST_OPTIONS, server.defaults | chosen)
        await settings.set_server(self.host.db, guild, server)
        await whisper(interaction, _describe(server))

    @app_commands.command(description="Limit new games to some channels and their threads")
    @app_commands.describe(
        action="With no channel allowed, games open anywhere", channel="By default, this one"
    )
    @guarded
    async def channels(
        self,
        interaction: discord.Interaction,
        action: Literal["allow", "remove", "anywhere"],
        channel: discord.TextChannel | discord.ForumChannel | None = None,
    ) -> None:
        here = places.place_of(interaction.channel)
        chosen = channel.id if channel else here.parent or here.channel or 0
        server = settings.server(self.host.db, here.guild)
        others = [other for other in server.channels if other != chosen]
        server.channels = {"allow": [*others, chosen], "remove": others, "anywhere": []}[action]
        if len(server.channels) > _MOST_CHANNELS:
            raise Refused(f"A server can list {_MOST_CHANNELS} channels at most.")
        await settings.set_server(self.host.db, here.guild, server)
        await whisper(interaction, _describe(server))

    @app_commands.command(description="Check that Paddock has the permissions it needs")
    @app_commands.describe(channel="By default, this one")
    @guarded
    async def check(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | discord.ForumChannel | None = None,
    ) -> None:
        granted = places.granted_in(channel) if channel else interaction.app_permissions
        needs = {
            "Games in the channel": places.missing(granted, in_thread=False),
            "Games in its threads": places.missing(granted, places.to_open_a_thread(channel), in_thread=True),
        }
        if not isinstance(channel, discord.ForumChannel):
            needs["Private tables"] = places.missing(granted, "create_private_threads", in_thread=True)
        lines = [
            f"❌ {use}: missing **{', '.join(lacking)}**" if lacking else f"✅ {use}"
            for use, lacking in needs.items()
        ]
        if any(needs.values()):
            again = f"[invite Paddock again](<{places.invite_link(interaction.application_id)}>)"
            lines.append(f"Grant them in the channel's settings, or {again}. That keeps every game.")
        await whisper(interaction, "\n".join(lines))
