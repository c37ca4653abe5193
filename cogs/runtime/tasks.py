"""Background work: the tasks that a shutdown waits for, and alarms that start them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord

from engine.host.clocks import MINUTE

log = logging.getLogger(__name__)

AFTER_A_FAULT = MINUTE
_SHUTDOWN_PATIENCE = 10  # Seconds.


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Tasks:
    def __init__(self) -> None:
        self.closing = False
        self._in_hand: set[asyncio.Task[Any]] = set()

    def hold(self, task: asyncio.Task[Any]) -> None:
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.hold(task)
        return task

    async def finish(self) -> None:
        self.closing = True
        if self._in_hand:
            for unfinished in (await asyncio.wait(self._in_hand, timeout=_SHUTDOWN_PATIENCE))[1]:
                unfinished.cancel()


class Alarm:
    """Runs `work` at the earliest moment asked for, one run at a time. `work` returns when to run next."""

    def __init__(self, tasks: Tasks, work: Callable[[], Awaitable[float | None]]) -> None:
        self._tasks, self._work = tasks, work
        self.set_for: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_running = False

    def set(self, moment: float | None) -> None:
        # A timer stands still while the machine sleeps, so one that is overdue is set again.
        if moment is not None and (self.set_for is None or not now() <= self.set_for <= moment):
            self.set_for = max(min(moment, self.set_for or moment), now())
            self._arm()

    def _arm(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self.set_for is not None and not (self._is_running or self._tasks.closing):
            self._timer = asyncio.get_running_loop().call_later(max(0, self.set_for - now()), self._ring)

    def _ring(self) -> None:
        if not self._tasks.closing:
            self._is_running, self.set_for = True, None
            self._tasks.start(self._run())

    async def _run(self) -> None:
        try:
            again = await self._work()
        except Exception:
            log.exception("Background work failed, and will be tried again.")
            again = now() + AFTER_A_FAULT
        self._is_running = False
        self._arm()
        self.set(again)
