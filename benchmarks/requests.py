"""How many requests the real process makes of Discord for each press, over whole games of both kinds."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable

from benchmarks.rig.crowd import Crowd
from benchmarks.rig.meters import UNLIMITED, stocked
from benchmarks.rig.scripts import library
from benchmarks.rig.stock import Game, Stock
from benchmarks.views import report
from tests.loopback import audit
from tests.loopback.interactions import Interaction
from tests.loopback.process import Bot, until

TARGETS = {"a private step": 1, "a step that ticks a player off": 2, "a finished turn": 3}
_PRIVATE, _TICK, _TURN = TARGETS
_LAST_EDIT = 0.03  # Seconds. An old board loses its buttons after the save that leaves nothing due.


class _Tally(Crowd):
    """Lets the bot finish all that a press causes before the next is made."""

    def __init__(self, stock: Stock) -> None:
        super().__init__(stock.discord, thinking=0)
        self._database = stock.database
        self.presses: list[int] = []

    async def act(self, interaction: Awaitable[Interaction | None]) -> Interaction:
        before = self.discord.requests.total()
        answer = await super().act(interaction)
        await answer.finished
        await until(
            lambda: not audit.query(self._database, f"SELECT 1 FROM games WHERE due <= {time.time()}")
        )
        await asyncio.sleep(_LAST_EDIT)
        self.presses.append(self.discord.requests.total() - before)
        return answer


def main() -> bool:
    return asyncio.run(_measure())


async def _measure() -> bool:
    async with stocked(None) as stock:
        games = await stock.add([(script, 0) for script in library(3)])
        limits = {"requests_per_second": UNLIMITED, "presses_per_second": UNLIMITED}
        counts: dict[str, list[float]] = defaultdict(list)
        async with Bot.running(stock.discord, stock.database, **limits):
            for game in games:
                await _play(_Tally(stock), game, counts)
    print(f"requests to Discord, in {len(games)} whole games")
    met = [
        report(f"the most for {step}, of {len(counts[step])}", max(counts[step]), limit, "")
        for step, limit in TARGETS.items()
    ]
    return all(met)


async def _play(crowd: _Tally, game: Game, counts: dict[str, list[float]]) -> None:
    shown = None
    while not game.is_over:
        line, crowd.presses = game.line, []
        shown = await crowd.play_line(game, shown)
        *private, last = crowd.presses
        counts[_PRIVATE] += private
        counts[_TURN if line.boards else _TICK if line.ticks else _PRIVATE].append(last)


if __name__ == "__main__":
    raise SystemExit(not main())
