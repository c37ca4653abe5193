"""The background work: deadlines, computers' moves and posts. An idle game has no task and no timer."""

import asyncio
import logging
from contextlib import suppress

from discord.ext import commands, tasks

from cogs.hosting import computers, postman
from cogs.hosting.host import Host, now
from data import games, settings
from data.database import StorageError
from engine.host import outbox, schedule, turns
from engine.host.clocks import HOUR, MINUTE
from engine.host.sitting import Sitting

log = logging.getLogger(__name__)

_HEARTBEAT = HOUR  # After a crash on an idle bot, players get back up to this much more than they lost.
_AFTER_A_FAULT = MINUTE
_AT_ONCE = 8  # Overdue games in hand, so that a backlog never crowds out a press.
_BATCH = 200
_PATIENCE = 10  # Seconds to wait for a slow game before starting others, or before shutting down.


class Keeper(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host
        self._tending: dict[int, asyncio.Task[None]] = {}
        self._changed: set[int] = set()
        self._alarm: tuple[float, asyncio.TimerHandle] | None = None
        self._sweep: asyncio.Task[None] | None = None
        self._expected: float | None = None  # When a sweep was first due, until one has begun.
        self._down_since: float | None = None
        self._shards_down: set[int] = set()
        host.on_saved = self._on_saved

    async def cog_load(self) -> None:
        facts = await settings.facts(self.host.db)
        self.host.downtime = float(facts.get("downtime", 0))
        self._down_since = float(facts.get("alive", now()))
        self._heartbeat.start()

    @tasks.loop(seconds=_HEARTBEAT)
    async def _heartbeat(self) -> None:
        self._wake()

    @_heartbeat.after_loop
    async def _shut_down(self) -> None:
        self.host.closing = True
        if self._alarm:
            self._alarm[1].cancel()
        if self.host.in_hand:
            for unfinished in (await asyncio.wait(self.host.in_hand, timeout=_PATIENCE))[1]:
                unfinished.cancel()
        with suppress(StorageError):
            await self._note_alive()
        await self.host.db.close()

    async def cog_unload(self) -> None:
        """Finishes the work in hand, and closes the database."""
        await asyncio.sleep(0)  # A loop that has not begun would skip its clean-up.
        self._heartbeat.cancel()
        if beating := self._heartbeat.get_task():
            await asyncio.wait([beating])

    async def _note_alive(self) -> None:
        if self._down_since is None:
            await settings.set_facts(self.host.db, alive=now(), downtime=self.host.downtime)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        self._down_since = self._down_since or now()

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_connect")
    async def on_shard_up(self, shard: int) -> None:
        self._shards_down.discard(shard)
        if self._down_since is not None and not self._shards_down and not self.host.closing:
            self.host.downtime += max(0.0, now() - self._down_since)
            self._down_since = self._expected = None
            self._wake_at(now())

    def _on_saved(self, sitting: Sitting) -> None:
        if sitting.due is None or self._tending.get(sitting.id) is asyncio.current_task():
            return
        if sitting.due <= now():
            self._start_tending(sitting.id)
        else:
            self._wake_at(sitting.due)

    def _wake_at(self, moment: float) -> None:
        self._expected = min(self._expected or moment, moment)
        if self.host.closing or (self._alarm and self._alarm[0] <= moment):
            return
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = moment, asyncio.get_running_loop().call_later(max(0, moment - now()), self._wake)

    def _wake(self) -> None:
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = None
        if self._sweep is None:
            self._sweep = asyncio.create_task(self._sweep_up())
            self.host.hold(self._sweep)

    async def _sweep_up(self) -> None:
        """Tends every game that is due, then sets the alarm for the next."""
        wake: float | None = None
        try:
            if self._down_since is None:
                began = now()
                await self._clock_in()
                limit = _BATCH + len(self._tending)
                overdue = await games.due(self.host.db, began, limit)
                await self._tend_in_turn(overdue)
                wake = now() if len(overdue) == limit else await games.next_due(self.host.db, began)
        except Exception:
            log.exception("Could not look for games that are due.")
            wake = now() + _AFTER_A_FAULT
        self._sweep = None
        if wake is not None:
            self._wake_at(wake)

    async def _clock_in(self) -> None:
        """A sweep that comes late, because the machine slept or the disk was full, has found downtime."""
        if self._expected and (late := now() - self._expected) > _AFTER_A_FAULT / 2:
            self.host.downtime += late
            self._expected = now()
        await self._note_alive()
        self._expected = None

    async def _tend_in_turn(self, overdue: list[int]) -> None:
        running: set[asyncio.Task[None]] = set()
        for game in overdue:
            if len(running) >= _AT_ONCE:
                done, running = await asyncio.wait(running, timeout=_PATIENCE, return_when="FIRST_COMPLETED")
                running = running if done else set()
            if self.host.closing:
                return
            running.add(self._start_tending(game))

    def _start_tending(self, game: int) -> asyncio.Task[None]:
        self._changed.add(game)
        if game not in self._tending:
            self._tending[game] = asyncio.create_task(self._tend(game))
            self.host.hold(self._tending[game])
        return self._tending[game]

    async def _tend(self, game: int) -> None:
        try:
            while game in self._changed:
                self._changed.discard(game)
                due = await self._work_on(game)
                if due is not None and due > now():
                    self._wake_at(due)
                elif due is not None and self._down_since is None and not self.host.closing:
                    self._changed.add(game)
                    await asyncio.sleep(0)
        except Exception:
            log.exception("Game %d failed, and will be tried again. The other games go on.", game)
            self._wake_at(now() + _AFTER_A_FAULT)
            with suppress(StorageError):
                await games.postpone(self.host.db, game, now() + _AFTER_A_FAULT)
        finally:
            del self._tending[game]
            self._changed.discard(game)

    async def _work_on(self, game: int) -> float | None:
        """Returns when the game is next due."""
        async with self.host.edit(game, None) as room:
            if self._down_since is None:
                schedule.elapse(room)
            await computers.play(self.host, room)
            outbox.make_up_for_delay(room)
        if turns.next_automatic(room) is None:
            room = await postman.deliver(self.host, room)
        return room.sitting.due
