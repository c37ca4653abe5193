"""Many deadlines pass in the same instant, under Discord's limit, while people play other games."""

import argparse
import asyncio
import time
from collections.abc import Sequence

from benchmarks.rig.crowd import Crowd
from benchmarks.rig.meters import cpu, megabytes, milliseconds, spread, stocked
from benchmarks.rig.scripts import library
from benchmarks.views import report
from tests.loopback.process import Bot

_TURNS_A_SECOND = 3
_OTHER_GAMES = 2000


def main(arguments: Sequence[str] | None = ()) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deadlines", type=int, default=1000)
    parser.add_argument("--tables", type=int, default=60, help="different games of each kind to record")
    flags = parser.parse_args(arguments)
    return asyncio.run(_measure(flags.deadlines, flags.tables))


async def _measure(count: int, tables: int) -> bool:
    scripts = library(tables)
    async with stocked(50) as stock:
        discord, crowd = stock.discord, Crowd(stock.discord)
        began = time.perf_counter()
        others = await stock.fill(scripts, _OTHER_GAMES)
        lead = 10 + (time.perf_counter() - began) * count / _OTHER_GAMES  # To write them, start and warm up.
        due = time.perf_counter() + lead
        waiting = await stock.fill(scripts, count, deadline=time.time() + lead)
        async with Bot.running(discord, stock.database) as bot:
            longest = lead + 30 + count / 4
            arrivals = asyncio.create_task(crowd.arrive(others, _TURNS_A_SECOND, longest))
            await asyncio.sleep(due - time.perf_counter())
            used, memory = cpu(bot), 0.0
            while waiting and not arrivals.done():
                await asyncio.sleep(0.5)
                memory = max(memory, megabytes(bot))
                waiting = [game for game in waiting if not discord.messages.boards(game.channel.id)]
            seconds, used = time.perf_counter() - due, cpu(bot) - used
            crowd.leaving = True
            await arrivals
    print(f"deadlines: {count:,} at once, beside {_TURNS_A_SECOND} turns a second in other games")
    print(f"  played and posted in {seconds:.0f} s, with {used / seconds:.2f} cores and {memory:.0f} MB")
    print(f"  answers meanwhile: {spread(crowd.answers, due)}")
    print(f"  those players' boards: {spread(crowd.boards, due)}")
    met = [
        report("games with no new board", len(waiting), 0, ""),
        report(f"429s, at a peak of {discord.limit.peak} requests a second", discord.limit.refusals, 0, ""),
        report("other turns that could not be finished", crowd.troubles.total(), 0, ""),
        report("answer, p99", milliseconds(crowd.answers, due, 0.99), 100, " ms"),
    ]
    return all(met)


if __name__ == "__main__":
    raise SystemExit(not main(None))
