"""Hourly work: ending seasons, erasing servers, and finishing whatever a restart cut short."""

import asyncio
import logging

from discord.ext import commands, tasks

from cogs.afterwards import privacy, seasons
from cogs.base import HostCog
from cogs.hosting.host import Host
from data.privacy import being_forgotten
from data.standings import ratings

log = logging.getLogger(__name__)


async def _forget(host: Host) -> None:
    for user in await being_forgotten(host.db):
        await privacy.forget(host, user)


async def _recount(host: Host) -> None:
    for guild in await ratings.recounting(host.db):
        await seasons.recount(host, guild)


class Chores(HostCog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Not sooner, because every server would look as if it had removed the bot."""
        if not self._hourly.is_running():
            self._hourly.start()

    async def cog_unload(self) -> None:
        self._hourly.cancel()

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        chores = asyncio.create_task(self._do_all())
        self.host.hold(chores)
        await asyncio.wait([chores])

    async def _do_all(self) -> None:
        for chore in (_forget, _recount, seasons.announce_all, privacy.erase_departed):
            if self.host.closing:
                return
            try:
                await chore(self.host)
            except Exception:
                log.exception("A chore failed, and will be tried again in an hour.")
