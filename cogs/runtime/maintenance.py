"""Hourly work: backups, ending seasons, erasing servers, and finishing whatever a restart cut short."""

import asyncio
import logging

import discord
from discord.ext import commands

from cogs.runtime import erasure, seasons
from cogs.runtime.host import Host
from cogs.runtime.tasks import Alarm, now
from data import backup, privacy
from engine.core.errors import Refused
from engine.host.clocks import HOUR, MINUTE

log = logging.getLogger(__name__)

_SETTLING_IN = 10 * MINUTE  # Before a backup: a start has overdue games to see to first.


class Maintenance(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host
        self._chores = Alarm(host.tasks, self._do_chores)
        self._backups = Alarm(host.tasks, self._back_up)

    async def cog_load(self) -> None:
        self._backups.set(now() + _SETTLING_IN)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Not sooner, because every server would look as if it had removed the bot."""
        self._chores.set(now())

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await privacy.note_departures(self.host.db, [guild.id], now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.note_return(self.host.db, guild.id)

    async def _do_chores(self) -> float:
        for chore in (
            erasure.finish_forgetting,
            seasons.recount_all,
            seasons.announce_all,
            erasure.drop_old_invitations,
            erasure.erase_departed,
        ):
            try:
                if not self.host.tasks.closing:
                    await chore(self.host)
            except Exception:
                log.exception("A chore failed, and will be tried again in an hour.")
        return now() + HOUR

    async def _back_up(self) -> float | None:
        config, today = self.host.config, discord.utils.utcnow().date()
        if not config.backups:
            return None
        try:
            # A thread with its own connection: SQLite frees the GIL, and the WAL lets moves go on.
            taken = await asyncio.to_thread(
                backup.daily, config.database, config.backup_folder, today, config.backups
            )
        except Exception as error:
            log.error("No backup today so far: %s", error, exc_info=not isinstance(error, Refused | OSError))
        else:
            if taken:
                log.info("Backed up to %s", taken)
        return now() + HOUR
