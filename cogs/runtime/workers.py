"""Worker processes for long computations, which would starve the event loop from a thread."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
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
    """One process, started when first needed, with a bounded queue. Every wait for it ends."""

    def __init__(self, queue_limit: int, patience: float) -> None:
        self._queue_limit, self._patience = queue_limit, patience
        self._pool: ProcessPoolExecutor | None = None
        self._processes: set[multiprocessing.process.BaseProcess] = set()
        self.jobs = 0

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        if self.jobs >= self._queue_limit:
            raise Busy("Paddock is busy just now. Try again in a minute.")
        self.jobs += 1
        pool = self._pool
        try:
            job = self._submit(function, *arguments)
            pool = self._pool
            return await asyncio.wait_for(asyncio.wrap_future(job), self._patience)
        except (BrokenExecutor, TimeoutError):
            if pool is self._pool:
                self.stop()
            raise
        finally:
            self.jobs -= 1

    def _submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        if self._pool:
            return self._pool.submit(function, *arguments)
        # A pool does not name its process, which starts with its first job.
        others = set(multiprocessing.active_children())
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
        job = self._pool.submit(function, *arguments)
        self._processes = set(multiprocessing.active_children()) - others
        return job

    def rest(self) -> None:
        """Gives the process's memory back, if it has nothing to do."""
        if not self.jobs:
            self.stop()

    def stop(self) -> None:
        """Its jobs fail, and the next starts a new process."""
        if self._pool:
            for process in self._processes:
                process.kill()
            self._pool.shutdown(wait=False)
            self._pool = None


# One for each job, so that a computer's move never waits behind an animation.
thinker = Worker(queue_limit=16, patience=30)
animator = Worker(queue_limit=4, patience=30)
