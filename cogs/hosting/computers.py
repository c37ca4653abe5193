"""Plays for computers and stand-ins."""

import asyncio
import time
from concurrent.futures import BrokenExecutor
from contextlib import suppress

from cogs.hosting import workers
from cogs.hosting.host import Host
from engine.host import turns
from engine.host.sitting import Room

_STINT = 0.25  # Seconds for which a game stays locked before its players get a chance to press something.


async def play(host: Host, room: Room) -> None:
    """Answers for automatic seats, for one stint at most."""
    began = time.perf_counter()
    while (seat := turns.next_automatic(room)) is not None and time.perf_counter() - began < _STINT:
        turns.play_for(room, seat, await _think(host, room, seat))


async def _think(host: Host, room: Room, seat: int) -> str:
    level = turns.level_of(room.sitting, seat)
    if level == "hard":
        with suppress(workers.Busy, BrokenExecutor):  # A quicker move now is better than a queue.
            return await workers.thinker.run(turns.think_from, room.match.dump(), seat, level)
        level = turns.STAND_IN
    async with host.thinking:
        await asyncio.sleep(0)
        return turns.think(room.match, seat, level)
