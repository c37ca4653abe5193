"""Draws off the event loop. A picture that fails is left out, so that the game goes on."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from cogs.hosting import workers
from cogs.ui import words
from cogs.ui.controls import ALT_LIMIT, picture
from engine.host.sitting import Sitting
from render import animation, boards

log = logging.getLogger(__name__)

_easel = ThreadPoolExecutor(1, "easel")  # More threads would only take the GIL from the event loop.


async def draw(
    name: str, alt: str, paint: Callable[..., bytes | None], *arguments: object
) -> discord.File | None:
    try:
        data = await asyncio.get_running_loop().run_in_executor(_easel, paint, *arguments)
    except Exception:
        log.exception("Could not draw %s.", name)
        return None
    return picture(data, name, alt) if data else None


def _position(sitting: Sitting, view: Any) -> str:
    return words.unmarked(sitting.game.describe(view), sitting, ALT_LIMIT)


async def board(sitting: Sitting, view: Any) -> discord.File | None:
    name = f"{sitting.key}-{sitting.id}.png"
    return await draw(
        name, _position(sitting, view), boards.board_png, sitting.key, view, words.drawn_names(sitting)
    )


async def board_in_motion(sitting: Sitting, view: Any) -> discord.File | None:
    """The turn as an animation, if it has one and nobody would wait for the worker. Otherwise the still."""
    if boards.has_motion(sitting.key, view) and not workers.animator.jobs:
        try:
            data = await workers.animator.run(animation.motion, sitting.key, view, words.drawn_names(sitting))
        except Exception:
            log.exception("Could not animate game %d, so its still board is posted.", sitting.id)
        else:
            return picture(
                data, f"{sitting.key}-{sitting.id}.{animation.EXTENSION}", _position(sitting, view)
            )
    return await board(sitting, view)


async def hand(sitting: Sitting, view: Any) -> discord.File | None:
    alt = words.unmarked(sitting.game.secrets(view), sitting, ALT_LIMIT)
    return await draw(
        f"hand-{sitting.id}.png", alt, boards.hand_png, sitting.key, view, words.drawn_names(sitting)
    )
