"""Takes a backup each day."""

import asyncio
import logging

import discord
from discord.ext import tasks

from cogs.base import HostCog
from data import backup
from engine.core.errors import Refused
from engine.host.clocks import HOUR, MINUTE

log = logging.getLogger(__name__)

_SETTLING_IN = 10 * MINUTE  # A start has overdue games to see to first.


class Backups(HostCog):
    async def cog_load(self) -> None:
        if self.host.config.backups:
            self._back_up.start()

    async def cog_unload(self) -> None:
        self._back_up.cancel()

    @tasks.loop(seconds=_SETTLING_IN)
    async def _back_up(self) -> None:
        if not self._back_up.current_loop:
            return
        self._back_up.change_interval(seconds=HOUR)
        config, today = self.host.config, discord.utils.utcnow().date()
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
