"""A clock is time left. It runs only while no hold applies. Times are Unix seconds."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from msgspec import Struct

MINUTE, HOUR, DAY = 60, 3600, 86400

REACTION_TIME = MINUTE
HOUR_CHANGES = 2  # In one turn. Otherwise quiet hours could be moved along to keep a clock stopped.
_REMIND_AT = 0.25  # Of the time allowed.

Span = tuple[float, float]


class Hours(Struct, frozen=True):
    """A player's quiet hours, as minutes after their own midnight. Equal ends mean none."""

    zone: str = "UTC"
    quiet_from: int = 0
    quiet_until: int = 0

    @property
    def length(self) -> int:
        return (self.quiet_until - self.quiet_from) % (DAY // MINUTE)

    def _nights(self, moment: float) -> Iterator[Span]:
        """Each quiet spell that has not ended by `moment`. Wall times follow daylight saving."""
        if not self.length:
            return
        midnight = datetime.fromtimestamp(moment, ZoneInfo(self.zone)).replace(
            hour=0, minute=0, second=0, microsecond=0
        )
        for days in count(-1):
            start = midnight + timedelta(days, minutes=self.quiet_from)
            end = (start + timedelta(minutes=self.length)).timestamp()
            if end > moment:
                yield start.timestamp(), end

    def after(self, moment: float, waking_seconds: float) -> float:
        """When that much waking time has passed. With 0, the next moment awake."""
        for start, end in self._nights(moment):
            if moment + waking_seconds < start:
                break
            waking_seconds -= max(0.0, start - moment)
            moment = end
        return moment + waking_seconds

    def waking_seconds(self, start: float, end: float) -> float:
        seconds = max(0.0, end - start)
        for dusk, dawn in self._nights(start):
            if dusk >= end:
                break
            seconds -= max(0.0, min(dawn, end) - max(dusk, start))
        return seconds


NO_QUIET_HOURS = Hours()


def uptime(start: float, end: float, outages: Sequence[Span]) -> list[Span]:
    """What is left of the time between two moments. Outages are in order."""
    spans = []
    for down, up in outages:
        if down > start:
            spans.append((start, min(down, end)))
        start = max(start, up)
    return [(since, until) for since, until in (*spans, (start, end)) if since < until]


class Clock(Struct, omit_defaults=True):
    """Belongs to a seat for one turn, or one reaction, of the person in it."""

    task: str  # The decision's title.
    allowed: float | None  # None has no deadline.
    hours: Hours = NO_QUIET_HOURS
    used: float = 0
    is_reaction: bool = False
    reminded: bool = False
    hour_changes: int = 0

    @property
    def has_run_out(self) -> bool:
        """Set only by `run_out`, so a move that arrives before the host has acted on the deadline counts."""
        return self.allowed == 0

    def run_out(self) -> None:
        self.allowed = 0

    def run(self, spans: Sequence[Span], held_until: float) -> None:
        self.used += sum(self.hours.waking_seconds(max(start, held_until), end) for start, end in spans)

    def deadline(self, running_from: float) -> float | None:
        return self._when_left(0, running_from)

    def reminder(self, running_from: float) -> float | None:
        return None if self.reminded or self.is_reaction else self._when_left(_REMIND_AT, running_from)

    def _when_left(self, share: float, running_from: float) -> float | None:
        if self.allowed is None:
            return None
        to_go = round(self.allowed * (1 - share) - self.used, 3)
        return self.hours.after(running_from, to_go) if to_go >= 0 else running_from + to_go

    def change_hours(self, hours: Hours, running_from: float) -> None:
        """The turn that is running takes new hours only where they do not bring its deadline nearer."""
        if hours == self.hours or self.is_reaction or self.hour_changes >= HOUR_CHANGES:
            return
        before, deadline = self.hours, self.deadline(running_from)
        self.hours = hours
        if (self.deadline(running_from) or 0) < (deadline or 0):
            self.hours = before
        else:
            self.hour_changes += 1
