"""Keeps posts under Discord's global limit on requests. Answers to interactions are exempt from it."""

import asyncio
from collections import deque

_WINDOW = 1.02  # A little over a second, because requests do not all take the same time to arrive.


class Pacer:
    def __init__(self, per_second: int) -> None:
        self._limit = per_second
        self._slots: deque[float] = deque()  # When each recent request left, or will leave.

    @property
    def load(self) -> float:
        """The share of the limit in use. Above 1, requests are waiting."""
        since = asyncio.get_running_loop().time() - _WINDOW
        while self._slots and self._slots[0] <= since:
            self._slots.popleft()
        return len(self._slots) / self._limit

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        slot = self._slots[-self._limit] + _WINDOW if self.load >= 1 else now
        self._slots.append(slot)
        if slot > now:
            await asyncio.sleep(slot - now)
