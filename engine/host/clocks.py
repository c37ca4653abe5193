"""Turn clocks that stop while their player sleeps. Times are Unix seconds."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from msgspec import Struct

MINUTE, HOUR, DAY = 60, 3600, 86400

PACES = {"live": 2 * MINUTE, "day": DAY, "relaxed": 3 * DAY, "none": None}
HURRIED = MINUTE
_REMIND_AFTER = 0.75  # Of the time allowed.


class Hours(Struct, frozen=True):
    """A player's quiet hours, as minutes after their own midnight. Equal ends mean none."""

    zone: str = "UTC"
    quiet_from: int = 0
    quiet_until: int = 0

    @property
    def length(self) -> int:
        return (self.quiet_until - self.quiet_from) % (DAY // MINUTE)

    def _nights(self, moment: float) -> Iterator[tuple[float, float]]:
        """Each quiet spell that has not ended by `moment`. Wall times follow daylight saving."""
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
        if self.length:
            for start, end in self._nights(moment):
                if moment + waking_seconds < start:
                    break
                waking_seconds -= max(0.0, start - moment)
                moment = end
        return moment + waking_seconds


class Clock(Struct):
    """Runs for a seat while the game waits for its player."""

    started: float
    allowed: float | None
    hurried: bool = False
    given_back: float = 0
    pinged: bool = False
    reminded: bool = False
    ping_at: float = 0
    remind_at: float | None = None
    deadline: float | None = None

    def set(self, hours: Hours, not_before: float) -> None:
        start = max(self.started, not_before)
        self.ping_at = hours.after(start, 0)
        if self.allowed is not None:
            self.remind_at = hours.after(start, self.allowed * _REMIND_AFTER + self.given_back)
            self.deadline = hours.after(start, self.allowed + self.given_back)

    def next_alarm(self) -> float | None:
        if not self.pinged:
            return self.ping_at
        return self.deadline if self.reminded else self.remind_at
