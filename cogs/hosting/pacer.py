"""Limits on rates: the bot's requests to Discord, and each user's presses."""

import asyncio
import time
from collections import Counter, deque

from engine.errors import Refused

_WINDOW = 1.02  # A little over a second, because requests do not all take the same time to arrive.
_PRESS_WINDOW = 10  # Seconds.


class Pacer:
    """Keeps posts under Discord's global limit. Answers to interactions are exempt from it."""

    def __init__(self, per_second: int) -> None:
        self._limit = per_second
        self._slots: deque[float] = deque()  # When each recent request left, or will leave.

    @property
    def recent(self) -> int:
        """The requests of the last second, and those that are waiting."""
        since = asyncio.get_running_loop().time() - _WINDOW
        while self._slots and self._slots[0] <= since:
            self._slots.popleft()
        return len(self._slots)

    @property
    def load(self) -> float:
        """The share of the limit in use. Above 1, requests are waiting."""
        return self.recent / self._limit

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        slot = self._slots[-self._limit] + _WINDOW if self.load >= 1 else now
        self._slots.append(slot)
        if slot > now:
            await asyncio.sleep(slot - now)


class PressLimit:
    def __init__(self, per_second: int) -> None:
        self._limit = per_second * _PRESS_WINDOW
        self._since = time.monotonic()
        self._presses: Counter[int] = Counter()

    def count(self, user: int) -> None:
        if time.monotonic() - self._since > _PRESS_WINDOW:
            self._since = time.monotonic()
            self._presses.clear()
        self._presses[user] += 1
        if self._presses[user] > self._limit:
            raise Refused(f"That is too fast. Wait {_PRESS_WINDOW} seconds and try again.")
