"""The bot as an operator runs it: a process of its own, with its settings in the environment."""

import asyncio
import os
import signal
import sys
from base64 import b64encode
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from tests.loopback.payloads import APPLICATION

ROOT = Path(__file__).parents[2]
PATIENCE = 90  # Seconds for anything that must happen. Long, since the machine may be busy.
_TOKEN = f"{b64encode(str(APPLICATION).encode()).decode()}.loopback.only"


async def until(condition, seconds=PATIENCE):
    """Returns the condition's first true value."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110 (another process cannot set an Event)
            await asyncio.sleep(0.02)
    return found


def environment(database, **settings):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PADDOCK_")}
    chosen = {f"PADDOCK_{key.upper()}": str(value) for key, value in {"db": database, **settings}.items()}
    return inherited | chosen | {"DISCORD_TOKEN": _TOKEN, "PYTHONPATH": str(ROOT)}


async def paddock(database, *arguments):
    """Runs an operator's command to its end, and returns what it printed."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "cli", *map(str, arguments)),
        cwd=database.parent,
        env=environment(database),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    printed = (await process.communicate())[0].decode()
    if process.returncode:
        raise RuntimeError(f"paddock {arguments[0]} failed: {printed}")
    return printed


class Bot:
    def __init__(self, discord, database, launcher="tests.loopback.launch", **settings):
        self.discord, self.database, self.launcher, self.settings = discord, database, launcher, settings
        self.process = None
        self._log = database.with_suffix(".log")

    @classmethod
    @asynccontextmanager
    async def running(cls, *arguments, **settings):
        bot = cls(*arguments, **settings)
        try:
            await bot.start()
            yield bot
        finally:
            await bot.stop(signal.SIGKILL)

    @property
    def log(self):
        return self._log.read_text("utf-8")

    @property
    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    async def spawn(self):
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self.launcher, str(self.discord.port)),
                cwd=self.database.parent,  # Away from a developer's own .env.
                env=environment(self.database, **self.settings),
                stdout=log,
                stderr=log,
            )

    async def start(self):
        await self.spawn()
        await until(lambda: self.discord.gateway.ready.is_set() or self.process.returncode is not None)
        if self.process.returncode is not None:
            raise RuntimeError(f"The bot did not start:\n{self.log}")

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        status = await asyncio.wait_for(self.process.wait(), PATIENCE)
        self.discord.give_up()
        return status
