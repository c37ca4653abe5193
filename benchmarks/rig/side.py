"""One side of `benchmarks.versus`. It runs on either commit's code, so it uses only what both have.

For each number of seconds that it reads, it plays for that long, and prints what that took.
"""

import asyncio
import os
import sys

from benchmarks.rig.crowd import Crowd
from benchmarks.rig.meters import UNLIMITED, cpu, stocked
from benchmarks.rig.scripts import library
from engine.registry import GAMES
from tests.loopback.process import Bot

if version := os.environ.get("RULES_VERSION"):  # Here, so that the processes that record games see it too.
    for key, newest in GAMES.items():
        known = (newest, *getattr(newest, "earlier", ()))
        GAMES[key] = next(game for game in known if game.rules_version == int(version))

_GAMES, _TABLES, _TURNS_A_SECOND = 2000, 30, 20


async def main() -> None:
    scripts = library(_TABLES)
    async with stocked(None) as stock:
        await stock.fill(scripts, _GAMES)
        os.sync()  # Or the first commits would wait for the stock to reach the disk.
        settings = {"requests_per_second": UNLIMITED, "animations": "off"}  # As on any busy bot.
        async with Bot.running(stock.discord, stock.database, **settings) as bot:
            while seconds := await asyncio.to_thread(sys.stdin.readline):
                crowd, before = Crowd(stock.discord, thinking=0.2), cpu(bot)
                await crowd.arrive(
                    [game for game in stock.games if not game.is_over], _TURNS_A_SECOND, int(seconds)
                )
                await asyncio.sleep(0.2)  # For the last edit.
                if crowd.troubles:
                    raise RuntimeError(crowd.troubles)
                print(
                    cpu(bot) - before, len(crowd.boards), len(crowd.finished), len(crowd.answers), flush=True
                )


if __name__ == "__main__":
    asyncio.run(main())
