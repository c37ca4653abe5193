"""What goes wrong between the bot and Discord, and Discord's global limit."""

from collections import Counter, deque
from random import Random

# "Late" faults strike once the request has taken effect, so the bot cannot know that it did.
KINDS = ("429", "500", "502", "503", "reset", "late 500", "late 503", "late reset")


class Faults:
    """Spoils a share of each route's requests, but none more than `streak` times running."""

    def __init__(self, shares=(), streak=1, seed=0, delay=0):
        self.shares, self.streak = dict(shares), streak
        self.delay = delay  # Seconds for which the reply to a post is on its way, for a kill to land in.
        self.injected = Counter()
        self._rng = Random(seed)
        self._streaks = {}

    def draw(self, route, path):
        run = self._streaks.pop(path, 0)
        if run >= self.streak or self._rng.random() >= self.shares.get(route, 0):
            return ""
        self._streaks[path] = run + 1
        kind = self._rng.choice(KINDS)
        self.injected[kind] += 1
        return kind


class GlobalLimit:
    """At most `per_second` requests in any second. None lifts the limit."""

    def __init__(self, per_second):
        self._per_second = per_second
        self._recent = deque()
        self.refusals = 0
        self.peak = 0  # The most requests let through in one second.

    def retry_after(self, now):
        """0 if the request may pass."""
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) == self._per_second:
            self.refusals += 1
            return self._recent[0] + 1 - now
        self._recent.append(now)
        self.peak = max(self.peak, len(self._recent))
        return 0
