"""Reading time and memory, and the place where a benchmark runs."""

import ctypes
import gc
import math
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from platformdirs import user_cache_path

from benchmarks.rig.stock import Stock
from tests.loopback.process import Bot
from tests.loopback.server import Discord

UNLIMITED = 10**6  # For the bot's own limits.


@asynccontextmanager
async def stocked(limit: int | None, history: bool = True) -> AsyncIterator[Stock]:
    """An empty stock, in the cache folder: the temporary one may be in memory, where a commit is free."""
    gc.disable()  # A pause here would be blamed on the bot.
    try:
        with TemporaryDirectory(
            prefix="bench-", dir=user_cache_path("paddock", ensure_exists=True)
        ) as folder:
            async with Discord.open(limit) as discord:
                yield Stock(discord, Path(folder) / "paddock.db", history)
    finally:
        gc.enable()


def cpu(bot: Bot) -> float:
    """Seconds that the bot and its workers have used. psutil counts only in hundredths."""
    total, clock = 0.0, ctypes.c_int()
    for pid in (bot.process.pid, *(worker.pid for worker in bot.workers)):
        if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0:
            total += time.clock_gettime(clock.value)
    return total


def megabytes(bot: Bot) -> float:
    """Resident memory, summed over the bot and its workers. What they share counts for each."""
    total = 0
    for process in (psutil.Process(bot.process.pid), *bot.workers):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


def milliseconds(samples: Iterable[tuple[float, float]], since: float, share: float) -> float:
    """A percentile of the durations that began after `since`."""
    ranked = sorted(seconds for moment, seconds in samples if moment >= since)
    return 1e3 * ranked[math.ceil(share * len(ranked)) - 1]


def spread(samples: list[tuple[float, float]], since: float) -> str:
    shares = {"median": 0.5, "p90": 0.9, "p99": 0.99, "worst": 1}
    return (
        ", ".join(f"{name} {milliseconds(samples, since, share):.0f}" for name, share in shares.items())
        + " ms"
    )
