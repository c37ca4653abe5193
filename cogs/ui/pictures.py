"""Draws off the event loop. A picture that fails is left out, so that the game goes on."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import discord

from cogs.hosting import workers
from cogs.hosting.host import Host
from cogs.ui import words
from cogs.ui.controls import ALT_LIMIT, picture
from engine.host.sitting import Sitting
from render import animation, boards

log = logging.getLogger(__name__)


Paint = Callable[..., bytes | None]

_PRESSES_WAITING, _POSTS_WAITING = 4, 16
_RELIEF_LASTS = 300  # Seconds.


class _Easel:
    """One thread. When its queue is full a picture is left out, and the caller's words stand in for it."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "easel")
        self._jobs = 0

    async def draw(self, name: str, alt: str, paint: Paint, *arguments: object) -> discord.File | None:
        try:
            data = await self._paint(paint, *arguments)
        except Exception:
            log.exception("Could not draw %s.", name)
            return None
        return picture(data, name, alt) if data else None

    async def _paint(self, paint: Paint, *arguments: object) -> bytes | None:
        if self._jobs >= _PRESSES_WAITING:
            log.debug("Too busy to draw a picture.")
            return None
        return await self._on_the_thread(paint, *arguments)

    async def _on_the_thread(self, paint: Paint, *arguments: object) -> bytes | None:
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, paint, *arguments)
        finally:
            self._jobs -= 1


class _PostEasel(_Easel):
    """Never leaves a picture out. A thread that falls behind lacks the GIL, so a process takes over."""

    _relieved_until = 0.0

    async def _paint(self, paint: Paint, *arguments: object) -> bytes | None:
        if self._jobs >= _POSTS_WAITING:
            self._relieved_until = time.monotonic() + _RELIEF_LASTS
        if time.monotonic() < self._relieved_until:
            with suppress(workers.Busy, BrokenExecutor):
                return await workers.relief.run(paint, *arguments)
        workers.relief.rest()
        return await self._on_the_thread(paint, *arguments)


# A press has three seconds, so it never queues behind posts.
draw, draw_for_post = _Easel().draw, _PostEasel().draw


def _position(sitting: Sitting, view: Any) -> str:
    return words.unmarked(sitting.game.describe(view), sitting, ALT_LIMIT)


def _still(sitting: Sitting, view: Any) -> tuple[Any, ...]:
    name = f"{sitting.key}-{sitting.id}.png"
    return name, _position(sitting, view), boards.board_png, sitting.key, view, words.drawn_names(sitting)


async def board(sitting: Sitting, view: Any) -> discord.File | None:
    return await draw(*_still(sitting, view))


async def board_for_post(host: Host, sitting: Sitting, view: Any) -> discord.File | None:
    if host.pacer.in_a_rush:
        workers.animator.rest()
    elif host.config.animations:
        return await _board_in_motion(sitting, view)
    return await draw_for_post(*_still(sitting, view))


async def _board_in_motion(sitting: Sitting, view: Any) -> discord.File | None:
    """The turn as an animation, if it has one and nobody would wait for the worker. Otherwise the still."""
    try:
        if not workers.animator.jobs and boards.has_motion(sitting.key, view):
            data = await workers.animator.run(animation.motion, sitting.key, view, words.drawn_names(sitting))
            return picture(
                data, f"{sitting.key}-{sitting.id}.{animation.EXTENSION}", _position(sitting, view)
            )
    except Exception:
        log.exception("Could not animate game %d, so its still board is posted.", sitting.id)
    return await draw_for_post(*_still(sitting, view))


async def hand(sitting: Sitting, view: Any) -> discord.File | None:
    alt = words.unmarked(sitting.game.secrets(view), sitting, ALT_LIMIT)
    return await draw(
        f"hand-{sitting.id}.png", alt, boards.hand_png, sitting.key, view, words.drawn_names(sitting)
    )
