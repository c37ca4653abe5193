"""Draws off the event loop. A picture that fails is left out, so that the game goes on."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any

import discord

from cogs.runtime import workers
from cogs.ui import words
from cogs.ui.controls import ALT_LIMIT, picture
from engine.core.match import Match
from engine.host.hosted import HostedGame
from render import animation, boards

log = logging.getLogger(__name__)

Paint = Callable[[], bytes | None]


class DrawingQueue:
    """One picture at a time. If it is full or slow one is left out, and the caller's words stand in."""

    def __init__(self, limit: int, patience: float) -> None:
        self._waiting: SimpleQueue[tuple[str, Paint, Future[bytes | None]]] = SimpleQueue()
        self._painter: Thread | None = None
        self._limit, self._jobs = limit, 0
        self.patience = patience  # Seconds.

    async def draw(
        self, name: str, alt: str, paint: Callable[..., bytes | None], *arguments: object
    ) -> discord.File | None:
        if self._jobs >= self._limit:
            log.debug("Too busy to draw a picture.")
            return None
        if self._painter is None:
            self._hire_painter()
        job: Future[bytes | None] = Future()
        self._waiting.put((name, partial(paint, *arguments), job))
        self._jobs += 1
        try:
            async with asyncio.timeout(self.patience):
                data = await asyncio.wrap_future(job)
        except TimeoutError:
            log.debug("Too busy to draw a picture.")
            return None
        finally:
            self._jobs -= 1
            if job.running():
                log.warning("The painter of %s had not finished in time, and was replaced.", name)
                self._hire_painter()
        return picture(data, name, alt) if data else None

    def _hire_painter(self) -> None:
        """A thread cannot be stopped, so one that hangs is left behind, even at exit."""
        self._painter = Thread(target=self._paint, name="painter", daemon=True)
        self._painter.start()

    def _paint(self) -> None:
        while self._painter is current_thread():
            name, paint, job = self._waiting.get()
            if job.set_running_or_notify_cancel():
                try:
                    job.set_result(paint())
                except Exception:
                    log.exception("Could not draw %s.", name)
                    job.set_result(None)


# A press has three seconds, so it never queues behind posts.
for_presses, for_posts = DrawingQueue(limit=4, patience=2), DrawingQueue(limit=1000, patience=15)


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
