"""The simulated clock, which keeps pace with the real one and jumps when a visitor asks."""

import asyncio
import re
import time
from contextlib import suppress

from cli.demo.stage import Stage

_TICK = 0.25  # Seconds.
_SKIP = re.compile(r"skip\s*(\d{1,3})\s*(m|mins?|minutes?|h|hours?|d|days?)?\.?", re.IGNORECASE)
_SECONDS = {"m": 60, "h": 3600, "d": 86_400}


class Clock:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._read_up_to = 0

    async def run(self) -> None:
        """Also shows what the bot posts unasked. Returns when the page ends the session."""
        last = time.time()
        owed = 0.0
        while not self._stage.is_closed:
            async with self._stage.turn:
                passed, last = max(0, time.time() - last), time.time()
                owed += passed + self._seconds_to_skip()
                owed -= await self._advance(owed)
                self._stage.catch_up()
            await asyncio.sleep(_TICK)

    async def _advance(self, seconds: float) -> float:
        """Returns how far the clock went. simcord cuts a long jump short if it takes too much work."""
        env = self._stage.env
        before = env.now()
        with suppress(TimeoutError):
            await env.advance_time(seconds)
            return seconds
        return min(seconds, (env.now() - before).total_seconds())

    def _seconds_to_skip(self) -> int:
        places = self._stage.env.backend.messages.values()
        unread = [message for place in places for message in place.values() if message.id > self._read_up_to]
        self._read_up_to = max((message.id for message in unread), default=self._read_up_to)
        asked = filter(None, (_SKIP.fullmatch(message.content.strip()) for message in unread))
        return sum(int(skip[1]) * _SECONDS[(skip[2] or "h")[0].lower()] for skip in asked)
