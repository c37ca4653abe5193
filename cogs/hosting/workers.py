"""Worker processes for long computations, which would starve the event loop from a thread."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from engine.core.errors import Refused

T = TypeVar("T")


class Busy(Refused):
    pass


def _follow_parent() -> None:
    """The bot decides when its workers stop, and they must not outlive it even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class Worker:
    """One process, started when first needed, with a bounded queue."""

    def __init__(self, queue_limit: int) -> None:
        self._queue_limit = queue_limit
        self._pool: ProcessPoolExecutor | None = None
        self.jobs = 0

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        if self.jobs >= self._queue_limit:
            raise Busy("Paddock is busy just now. Try again in a minute.")
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        self.jobs += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(function, *arguments))
        except BrokenExecutor:
            self._pool = None
            raise
        finally:
            self.jobs -= 1

    def rest(self) -> None:
        """Gives the process's memory back, if it has nothing to do."""
        if self._pool and not self.jobs:
            self._pool.shutdown(wait=False)
            self._pool = None


# One for each job, so that neither a computer's move nor a board waits behind an animation.
thinker = Worker(queue_limit=16)
animator = Worker(queue_limit=4)
relief = Worker(queue_limit=200)  # Still boards, only while the bot is very busy.
