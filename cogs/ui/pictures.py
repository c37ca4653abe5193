"""Draws off the event loop. A picture that fails is left out, so that the game goes on."""

import asyncio
import logging
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from cogs.hosting import workers
from cogs.hosting.host import Host
from cogs.ui import words
from cogs.ui.controls import ALT_LIMIT, picture
from engine.host.sitting import Sitting
from render import animation, boards

log = logging.getLogger(__name__)


class _Easel:
    """One thread. When its queue is full a picture is left out, and the caller's words stand in for it."""

    def __init__(self, queue_limit: float) -> None:
        self._thread = ThreadPoolExecutor(1, "easel")
        self._queue_limit = queue_limit
        self._jobs = 0

    async def draw(
        self, name: str, alt: str, paint: Callable[..., bytes | None], *arguments: object
    ) -> discord.File | None:
        if self._jobs >= self._queue_limit:
            log.debug("Too busy to draw %s.", name)
            return None
        self._jobs += 1
        try:
            data = await asyncio.get_running_loop().run_in_executor(self._thread, paint, *arguments)
        except Exception:
            log.exception("Could not draw %s.", name)
            return None
        finally:
            self._jobs -= 1
        return picture(data, name, alt) if data else None


# A press has three seconds, so it never queues behind posts. A post can wait, and always has its picture.
draw = _Easel(queue_limit=4).draw
draw_for_post = _Easel(queue_limit=math.inf).draw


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
