"""Knows when the bot was down: stopped, cut off from Discord, or on a machine that slept."""

from bisect import bisect_right
from math import inf

from cogs.runtime.tasks import now
from data import outages
from data.database import Database
from engine.host.clocks import DAY, Span

_SLACK = 30  # Seconds by which a timer may be late on a bot that is merely busy.
_KEPT = 90 * DAY  # Longer than any game with a clock goes untouched.


class Uptime:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._outages: list[Span] = []
        self._saved = 0  # How many of them are on disk.
        self._down_since: float | None = now()
        self._shards_down: set[int] = set()
        self.has_connected = False
        self._last_seen = now()
        self._expected = inf  # When the scheduler is next to run.

    @property
    def is_down(self) -> bool:
        return self._down_since is not None

    async def load(self) -> None:
        self._outages, alive = await outages.load(self._db)
        self._saved, self._down_since = len(self._outages), alive or now()

    def shard_down(self, shard: int) -> None:
        self.pulse()
        self._shards_down.add(shard)
        self._down_since = self._down_since or now()

    def shard_up(self, shard: int) -> None:
        self._shards_down.discard(shard)
        self.has_connected = True
        if self._down_since is not None and not self._shards_down:
            self._outages.append((self._down_since, now()))
            self._down_since, self._last_seen, self._expected = None, now(), inf

    def expect(self, moment: float | None) -> None:
        """None while the scheduler is running, when it gives a sign of life every few seconds."""
        self._expected = moment or now()

    def pulse(self) -> None:
        """A sign of life. If the scheduler is long overdue, the bot has been gone since the last."""
        moment = now()
        if not self.is_down and moment > max(self._expected, self._last_seen) + _SLACK:
            self._outages.append((self._last_seen, moment))
        self._last_seen = moment

    def since(self, moment: float) -> list[Span]:
        """The outages that had not ended by then."""
        self.pulse()
        recent = self._outages[bisect_right(self._outages, moment, key=lambda outage: outage[1]) :]
        return recent if self._down_since is None else [*recent, (self._down_since, inf)]

    async def save(self) -> None:
        self.pulse()
        if not self.is_down:
            count = len(self._outages)
            await outages.save(self._db, self._outages[self._saved :], now(), now() - _KEPT)
            self._saved = count
