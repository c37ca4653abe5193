"""Does what falls due: deadlines, computers' moves and posts. An idle game has no task and no timer."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from cogs.runtime.computers import Computers
from cogs.runtime.delivery import Deliverer
from cogs.runtime.dms import DirectMessages
from cogs.runtime.store import Store
from cogs.runtime.tasks import AFTER_A_FAULT, Alarm, Tasks, now
from data import games, lists
from data.database import StorageError
from engine.host import computers, lobby_clock, schedule
from engine.host.clocks import HOUR
from engine.host.edit import GameEdit

log = logging.getLogger(__name__)

_HEARTBEAT = HOUR  # After a crash on an idle bot, players get back up to this much more than they lost.
_AT_ONCE = 8  # Overdue games in hand, so that a backlog never crowds out a press.
_BATCH = 200
_PATIENCE = 10  # Seconds to wait for a slow game before starting others.


class Scheduler:
    def __init__(
        self,
        store: Store,
        tasks: Tasks,
        deliverer: Deliverer,
        dms: DirectMessages,
        new_seed: Callable[[], str],
    ) -> None:
        self._new_seed = new_seed
        self._store, self._tasks, self._deliverer, self._dms = store, tasks, deliverer, dms
        self._computers = Computers(store)
        self._alarm = Alarm(tasks, self._sweep)
        self._tending: dict[int, asyncio.Task[None]] = {}
        self._changed: set[int] = set()
        self._faults: Counter[int] = Counter()  # In a row, by game.

    def watch(self, edit: GameEdit) -> None:
        """After a game is saved. Nothing is posted while the bot starts: it may have players to forget."""
        if edit.due is not None and edit.due <= now() and self._store.uptime.has_connected:
            self.tend(edit.game.id)
        else:
            self.wake_at(edit.due)

    def wake_at(self, moment: float | None) -> None:
        self._store.uptime.pulse()
        self._alarm.set(moment)
        self._store.uptime.expect(self._alarm.set_for)

    def tend(self, game: int) -> asyncio.Task[None]:
        """The task ends when the game has nothing more due."""
        self._changed.add(game)
        if game not in self._tending:
            self._tending[game] = self._tasks.start(self._keep_tending(game))
        return self._tending[game]

    async def _sweep(self) -> None:
        """Tends every game that is due, then sets the alarm for the next."""
        db, uptime, began = self._store.db, self._store.uptime, now()
        if uptime.is_down:
            return
        # If this fails, as on a full disk, the sweep stays overdue, and the time counts as an outage.
        await uptime.save()
        self._dms.alarm.set(began)
        limit = _BATCH + len(self._tending)
        overdue = lists.due(db, began, limit)
        running: set[asyncio.Task[None]] = set()
        for game in overdue:
            if len(running) >= _AT_ONCE:
                done, running = await asyncio.wait(running, timeout=_PATIENCE, return_when="FIRST_COMPLETED")
                running = running if done else set()
            if self._tasks.closing:
                return
            running.add(self.tend(game))
        self.wake_at(now() + _HEARTBEAT)
        self.wake_at(now() if len(overdue) == limit else lists.next_due(db, began))

    async def _keep_tending(self, game: int) -> None:
        try:
            while game in self._changed:
                self._changed.discard(game)
                due = await self._work_on(game)
                if due is None or due > now():
                    self.wake_at(due)
                elif not (self._store.uptime.is_down or self._tasks.closing):
                    self._changed.add(game)
                    await asyncio.sleep(0)
            del self._faults[game]
        except Exception:
            log.exception("Game %d failed, and will be tried again. The other games go on.", game)
            retry_at = now() + min(HOUR, AFTER_A_FAULT * 2 ** min(self._faults[game], 6))
            self._faults[game] += 1
            with suppress(StorageError):
                await games.postpone(self._store.db, game, retry_at)
            self.wake_at(retry_at)
        finally:
            del self._tending[game]
            self._changed.discard(game)

    async def _work_on(self, game: int) -> float | None:
        """Returns when the game is next due."""
        async with self._store.edit(game) as edit:
            if not self._store.uptime.is_down:
                schedule.elapse(edit)
                lobby_clock.start_if_ready(edit, self._new_seed)
            await self._computers.play_quick_moves(edit)
        edit = await self._computers.play_slow_move(edit)
        if computers.next_seat(edit.game) is None or edit.game.playing_out_from is not None:
            edit, has_dms = await self._deliverer.deliver(edit)
            if has_dms:
                self._dms.alarm.set(now())
        return edit.due
