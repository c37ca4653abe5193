"""Parks a game when its channel goes or is closed to the bot, and tries again when that may be mended."""

from contextlib import suppress

import discord
from discord.ext import commands

from cogs.runtime import places
from cogs.runtime.actors import BOT
from cogs.runtime.host import Host
from data import games, lists
from engine.host import posting


class Channels(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._park(await lists.of_server(self.host.db, channel.guild.id), channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        game = lists.in_channel(self.host.db, thread.thread_id)
        await self._park([game] if game else [], thread.thread_id)

    async def _park(self, suspects: list[int], deleted: int) -> None:
        for number in suspects:
            with suppress(games.Damaged):
                game = self.host.store.look(number).game
                if deleted in (game.place.channel, game.place.parent) and not game.result:
                    async with self.host.edit(number, BOT) as edit:
                        posting.park(edit, "deleted")

    @commands.Cog.listener("on_thread_update")
    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, _: object, channel: discord.abc.GuildChannel | discord.Thread
    ) -> None:
        if (game := lists.in_channel(self.host.db, channel.id)) is not None:
            with suppress(games.Damaged):
                async with self.host.edit(game, BOT) as edit:
                    places.review(edit, channel, channel.permissions_for(channel.guild.me))
        if not isinstance(channel, discord.Thread):
            await self._retry_mended(channel.guild.id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """This is also how a thread is reopened."""
        await self.on_guild_channel_update(None, thread)

    @commands.Cog.listener()
    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self._retry_mended(role.guild.id)

    @commands.Cog.listener()
    async def on_member_update(self, _: object, member: discord.Member) -> None:
        """Discord tells the bot only of its own roles."""
        await self._retry_mended(member.guild.id)

    async def _retry_mended(self, guild: int) -> None:
        for number in lists.parked(self.host.db, guild):
            with suppress(games.Damaged):
                async with self.host.edit(number, BOT) as edit:
                    is_forbidden = edit.delivery.parked and edit.delivery.parked.why == "forbidden"
                    if is_forbidden and not places.known_obstacle(self.host.client, edit.game.place):
                        edit.delivery.retry_at = 0
