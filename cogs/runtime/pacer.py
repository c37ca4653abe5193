"""Limits on rates: the bot's requests to Discord, and each user's presses."""

import asyncio
import time
from collections import Counter, deque

from engine.core.errors import Refused

_WINDOW = 1.02  # A little over a second, because requests do not all take the same time to arrive.
_RUSH, _RUSH_LASTS = 15, 30  # Requests in a second, and the seconds for which that counts.
_PRESS_WINDOW = 10  # Seconds.


class Pacer:
    """Keeps posts under Discord's global limit. Answers to interactions are exempt from it."""

    def __init__(self, per_second: int) -> None:
        self._limit = per_second
        self._slots: deque[float] = deque()  # When each recent request left, or will leave.
        self._rush_ends = 0.0

    @property
    def in_a_rush(self) -> bool:
        """Whether the bot has lately been busy, whatever its limit."""
        return asyncio.get_running_loop().time() < self._rush_ends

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
        if len(self._slots) >= min(_RUSH, self._limit):
            self._rush_ends = now + _RUSH_LASTS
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
