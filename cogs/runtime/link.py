"""Requests to Discord, other than answers to interactions: paced, timed, and their failures told apart."""

import asyncio
from collections import deque
from collections.abc import Coroutine
from typing import Any, Literal, TypeVar

import aiohttp
import discord

from cogs.runtime.pacer import Pacer
from cogs.runtime.tasks import now
from engine.host.clocks import MINUTE
from engine.host.delivery import Obstacle
from engine.host.people import Place

T = TypeVar("T")
Failure = Literal["passing", "file", "text"] | Obstacle

TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_TIMEOUT = 45
# Discord bans an address after 10,000 refusals in ten minutes.
_REFUSALS, REFUSALS_LAST = 2000, 10 * MINUTE
_FAILURES: dict[int, Failure] = {
    10003: "deleted",
    160005: "locked",
    160006: "thread_cap",
    40333: "passing",
    400001: "file",
    20009: "file",
    40005: "file",
    50045: "file",
    50046: "file",
    200000: "text",  # AutoMod.
    200001: "text",
    240000: "text",
}
_BY_STATUS: dict[int, Failure] = {400: "text", 403: "forbidden", 413: "file"}


def failure_of(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return "passing"
    return _FAILURES.get(error.code) or _BY_STATUS.get(error.status, "passing")


class Link:
    def __init__(self, client: discord.Client, per_second: int) -> None:
        self.client = client
        self.pacer = Pacer(per_second)
        self._refusals: deque[float] = deque(maxlen=_REFUSALS)
        self._in_flight: set[asyncio.Task[Any]] = set()

    def channel(self, place: Place) -> discord.PartialMessageable:
        """An archived thread is not in the cache, but a post reopens it."""
        return self.client.get_partial_messageable(place.channel or 0, guild_id=place.guild or None)

    @property
    def can_risk_a_refusal(self) -> bool:
        return len(self._refusals) < _REFUSALS or self._refusals[0] < now() - REFUSALS_LAST

    async def request(self, request: Coroutine[Any, Any, T], patience: float | None = None) -> T:
        """Raises one of TROUBLE, at the latest after `patience` seconds.

        The request itself is never cancelled. If it were while it waited out a global limit,
        discord.py would hold back every later one for ever.
        """
        try:
            await self.pacer.wait()
        except asyncio.CancelledError:
            request.close()
            raise
        task = asyncio.create_task(request)
        self._in_flight.add(task)
        task.add_done_callback(self._landed)
        async with asyncio.timeout(patience or _TIMEOUT):
            return await asyncio.shield(task)

    async def find(self, request: Coroutine[Any, Any, T]) -> T | None:
        """None if it is not there, or not for the bot to see."""
        try:
            return await self.request(request)
        except (discord.NotFound, discord.Forbidden):
            return None

    def _landed(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, discord.HTTPException) and error.status in (401, 403, 429):
            self._refusals.append(now())
