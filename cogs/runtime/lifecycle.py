"""Starts the scheduler when the bot connects, holds it while it is cut off, and shuts down cleanly."""

from contextlib import suppress

from discord.ext import commands

from cogs.runtime import workers
from cogs.runtime.host import Host
from cogs.runtime.tasks import now
from data.database import StorageError


class Lifecycle(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host

    async def cog_load(self) -> None:
        await self.host.store.uptime.load()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.host.store.uptime.shard_down(shard)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self.host.store.uptime.shard_up(shard)
        self.host.scheduler.wake_at(now())

    async def cog_unload(self) -> None:
        """Finishes the work in hand, and closes the database."""
        await self.host.tasks.finish()
        for worker in (workers.thinker, workers.animator):
            if worker.jobs:
                worker.stop()  # Or Python would wait for it before it exits.
        with suppress(StorageError):
            await self.host.store.uptime.save()
        await self.host.db.close()
