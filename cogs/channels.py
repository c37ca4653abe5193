"""Parks a game when its channel goes or is closed to the bot, and wakes it when the channel is mended."""

import discord
from discord.ext import commands

from cogs.base import HostCog
from cogs.hosting import places
from data import games
from engine.host import outbox


class Channels(HostCog):
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._park(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._park(thread.guild_id, thread.thread_id)

    async def _park(self, guild: int, channel: int) -> None:
        for sitting in await games.of_server(self.host.db, guild):
            if channel in (sitting.place.channel, sitting.place.parent):
                async with self.host.edit(sitting.id, guild) as room:
                    outbox.park(room, places.GONE)

    @commands.Cog.listener("on_thread_update")
    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, _: object, channel: discord.abc.GuildChannel | discord.Thread
    ) -> None:
        if (game := await games.in_channel(self.host.db, channel.id)) is not None:
            async with self.host.edit(game, channel.guild.id) as room:
                places.review(room, channel, channel.permissions_for(channel.guild.me))
