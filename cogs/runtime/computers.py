"""Finds the time for computers and stand-ins to move."""

import asyncio
import logging
import time

from cogs.runtime import workers
from cogs.runtime.store import Store
from engine.host import computers
from engine.host.edit import GameEdit

log = logging.getLogger(__name__)

_STINT = 0.25  # Seconds for which a game stays locked before its players get a chance to press something.


class Computers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thinking = asyncio.Lock()  # They take turns on the event loop, with presses in between.

    async def play_quick_moves(self, edit: GameEdit) -> None:
        began, game = time.perf_counter(), edit.game
        while (seat := computers.next_seat(game)) is not None and time.perf_counter() - began < _STINT:
            if computers.level_of(game, seat) == "hard":
                return
            async with self._thinking:
                await asyncio.sleep(0)
                computers.play(edit, seat)

    async def play_slow_move(self, before: GameEdit) -> GameEdit:
        """A `hard` computer thinks in a worker, with the game unlocked."""
        seat = computers.next_seat(before.game)
        if seat is None or computers.level_of(before.game, seat) != "hard":
            return before
        thought = None
        try:
            thought = await workers.thinker.run(computers.think_from, before.match.dump(), seat, "hard")
        except workers.Busy:
            pass  # A quicker move now is better than a queue.
        except Exception:
            log.exception("A worker failed in game %d, so a quicker computer moves.", before.game.id)
        async with self._store.edit(before.game.id) as edit:
            if (
                computers.next_seat(edit.game) == seat
                and edit.match.stamps[seat] == before.match.stamps[seat]
            ):
                computers.play(edit, seat, thought)
        return edit
