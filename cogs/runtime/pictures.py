"""Draws off the event loop. A picture that fails is left out, so that the game goes on."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Thread
from typing import Any

import discord

from cogs.runtime import workers
from cogs.ui import words
from cogs.ui.controls import ALT_LIMIT, picture
from engine.core.match import Match
from engine.host.hosted import HostedGame
from render import animation, boards

log = logging.getLogger(__name__)

_HUNG_AFTER = 10  # Seconds. A picture takes a few hundredths.


class _Hung(Exception):
    pass


def _paint_or_give_up(paint: Callable[..., bytes | None], *arguments: object) -> bytes | None:
    """A thread cannot be stopped, so each painter gets one that can be left behind, even at exit."""
    outcome: Future[bytes | None] = Future()

    def work() -> None:
        try:
            outcome.set_result(paint(*arguments))
        except Exception as error:
            outcome.set_exception(error)

    painter = Thread(target=work, name="painter", daemon=True)
    painter.start()
    painter.join(_HUNG_AFTER)
    if not outcome.done():
        raise _Hung(f"Its painter had not finished after {_HUNG_AFTER} seconds.")
    return outcome.result()


def _log_failure(name: str, job: Future[bytes | None]) -> None:
    if not job.cancelled() and job.exception():
        log.error("Could not draw %s.", name, exc_info=job.exception())


class DrawingQueue:
    """One picture at a time. If it is full or slow one is left out, and the caller's words stand in."""

    def __init__(self, limit: int, patience: float) -> None:
        self._thread = ThreadPoolExecutor(1, "drawing")
        self._limit, self._jobs = limit, 0
        self.patience = patience  # Seconds.

    async def draw(
        self, name: str, alt: str, paint: Callable[..., bytes | None], *arguments: object
    ) -> discord.File | None:
        if self._jobs >= self._limit:
            log.debug("Too busy to draw a picture.")
            return None
        self._jobs += 1
        job = self._thread.submit(_paint_or_give_up, paint, *arguments)
        job.add_done_callback(partial(_log_failure, name))  # Even if nobody is still waiting.
        try:
            async with asyncio.timeout(self.patience):
                data = await asyncio.wrap_future(job)
        except Exception:
            if job.cancelled() or not job.done():
                log.debug("Too busy to draw a picture.")
            return None
        finally:
            self._jobs -= 1
        return picture(data, name, alt) if data else None


# A press has three seconds, so it never queues behind posts.
for_presses, for_posts = DrawingQueue(limit=4, patience=2), DrawingQueue(limit=1000, patience=30)


def view_of(game: HostedGame, match: Match, seat: int | None = None) -> Any:
    """The position as it stands, with the host's ranking."""
    return match.game.ranked(match.view(seat), game.ranking)


def _position(game: HostedGame, view: Any, turn: int | None) -> str:
    return words.unmarked(game.terms.game.describe(view), words.plain_names(game, turn), ALT_LIMIT)


async def board(
    game: HostedGame, view: Any, turn: int | None = None, queue: DrawingQueue = for_presses
) -> discord.File | None:
    """With the names of that turn, or else today's."""
    key = game.terms.key
    drawn = key, view, words.drawn_names(game, turn)
    return await queue.draw(f"{key}-{game.id}.png", _position(game, view, turn), boards.board_png, *drawn)


async def board_in_motion(game: HostedGame, view: Any) -> discord.File | None:
    """The turn as an animation, if it has one and nobody would wait for the worker."""
    key = game.terms.key
    try:
        if workers.animator.jobs or not boards.has_motion(key, view):
            return None
        data = await workers.animator.run(animation.motion, key, view, words.drawn_names(game))
    except Exception:
        log.exception("Could not animate game %d, so its still board is posted.", game.id)
        return None
    return picture(data, f"{key}-{game.id}.{animation.EXTENSION}", _position(game, view, None))


async def hand(game: HostedGame, view: Any) -> discord.File | None:
    if not boards.has_hands(game.terms.key):
        return None
    alt = words.unmarked(game.terms.game.secrets(view), words.plain_names(game), ALT_LIMIT)
    drawn = game.terms.key, view, words.drawn_names(game)
    return await for_presses.draw(f"hand-{game.id}.png", alt, boards.hand_png, *drawn)
