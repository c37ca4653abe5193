"""What goes wrong between the bot and Discord, and Discord's limits."""

from collections import Counter, defaultdict, deque
from random import Random
from time import perf_counter

# "Late" faults strike once the request has taken effect, so the bot cannot know that it did.
KINDS = ("429", "500", "502", "503", "reset", "late 500", "late 503", "late reset")


class Failure(Exception):
    """An HTTP status and Discord's own error code."""

    def __init__(self, status, code, message="Refused", **more):
        self.status, self.code = status, code
        self.body = {"code": code, "message": message, **more}


class Faults:
    """Spoils a share of each route's requests, but none more than `streak` times running."""

    def __init__(self, shares=(), streak=1, seed=0, delay=0):
        self.shares, self.streak = dict(shares), streak
        self.delay = delay  # Seconds for which word of a new post or thread travels, for a kill to land in.
        self.injected = Counter()
        self._rng = Random(seed)
        self._streaks = {}
        self._planned = defaultdict(deque)

    def plan(self, route, *faults):
        """What the route's next requests meet: each is one of KINDS, a Failure, or "" for nothing."""
        self._planned[route] += faults

    def draw(self, route, path):
        if planned := self._planned.get(route):
            if isinstance(fault := planned.popleft(), Failure):
                raise fault
            return fault
        run = self._streaks.pop(path, 0)
        if run >= self.streak or self._rng.random() >= self.shares.get(route, 0):
            return ""
        self._streaks[path] = run + 1
        kind = self._rng.choice(KINDS)
        self.injected[kind] += 1
        return kind


class Limit:
    """At most `most` requests in any `window` seconds. None lifts the limit."""

    def __init__(self, most, window=1):
        self._most, self._window = most, window
        self._recent = deque()
        self._blocked_until = 0
        self.refusals = 0
        self.peak = 0  # The most requests let through in one window.

    def block(self, seconds):
        """Refuses every request for that long."""
        self._blocked_until = perf_counter() + seconds

    def retry_after(self):
        """0 if the request may pass."""
        now = perf_counter()
        while self._recent and self._recent[0] <= now - self._window:
            self._recent.popleft()
        free_at = self._recent[0] + self._window if len(self._recent) == self._most else 0
        if (wait := max(free_at, self._blocked_until) - now) > 0:
            self.refusals += 1
            return wait
        self._recent.append(now)
        self.peak = max(self.peak, len(self._recent))
        return 0
