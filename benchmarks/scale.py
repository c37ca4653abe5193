"""Whether ten times as many open games cost more CPU. Two real processes take turns at the same work.

Both know the same servers and channels: the extra games are in archived threads. To keep the databases
quick to write, games have their current turn but no earlier history.
"""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from statistics import median

from benchmarks.rig.crowd import Crowd
from benchmarks.rig.meters import UNLIMITED, cpu, megabytes, stocked
from benchmarks.rig.scripts import library
from benchmarks.rig.stock import Game
from benchmarks.views import report
from data import lists
from data.database import Database
from tests.loopback.payloads import User
from tests.loopback.process import Bot

_TARGET = 1.5
_STARTS, _ROUNDS, _A_ROUND = 5, 20, 10
_IDLE = 5  # Seconds.


@dataclass
class Side:
    bot: Bot
    crowd: Crowd
    games: list[Game]  # The same on both sides, and spread through each database.


def main(arguments: Sequence[str] | None = ()) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="the smaller number")
    parser.add_argument("--tables", type=int, default=60, help="different games of each kind to record")
    flags = parser.parse_args(arguments)
    return asyncio.run(_measure(flags.games, flags.tables))


async def _measure(count: int, tables: int) -> bool:
    scripts, sides = library(tables), []
    async with AsyncExitStack() as stack:
        for total in (count, 10 * count):
            stock = await stack.enter_async_context(stocked(None, history=False))
            played = []
            for number in range(_ROUNDS):
                starts = [scripts[(number * _A_ROUND + n) % len(scripts)] for n in range(_A_ROUND)]
                club = [User(number * 10 + seat + 1, f"Player {seat}") for seat in range(6)]
                played += await stock.add([(s, s.rests[len(s.rests) // 2]) for s in starts], club=club)
                await stock.fill(scripts, total // _ROUNDS - _A_ROUND)
            for _ in range(10 * count - total):
                stock.next_table()  # So that discord.py has as many threads to remember on both sides.
            settings = {"requests_per_second": UNLIMITED, "animations": "off"}
            bot = await stack.enter_async_context(Bot.running(stock.discord, stock.database, **settings))
            sides.append(Side(bot, Crowd(stock.discord, thinking=0, curiosity=0), played))
        print(f"scale: CPU with {count:,} open games, and with {10 * count:,}")
        met = [
            await _compare("start-up", sides, _start, _STARTS),
            await _compare("a move, with its menus and its board", sides, _moves, _ROUNDS),
            await _compare("/games", sides, _lists, _ROUNDS),
            await _compare("the idle loop's look for due games", sides, _sweeps, _ROUNDS),
        ]
        before = [cpu(side.bot) for side in sides]
        await asyncio.sleep(_IDLE)
        idle = [f"{1e3 * (cpu(side.bot) - used):.1f} ms" for side, used in zip(sides, before, strict=True)]
        print(f"  {_IDLE} idle seconds: {' and '.join(idle)}")
        print(f"  memory: {' and '.join(f'{megabytes(side.bot):.0f} MB' for side in sides)}")
    return all(met)


async def _compare(
    name: str, sides: list[Side], cost: Callable[[Side, int], Awaitable[float]], rounds: int
) -> bool:
    pairs = [[await cost(side, number) for side in sides] for number in range(rounds)]
    few, many = (1e3 * median(costs) for costs in zip(*pairs, strict=True))
    return report(f"{name}, {few:.3g} and {many:.3g} ms", median(b / a for a, b in pairs), _TARGET, "×")


async def _start(side: Side, _: int) -> float:
    """Until the first answer."""
    await side.bot.stop()
    await side.bot.start()
    await _list(side, side.games[0])
    return cpu(side.bot)


async def _moves(side: Side, number: int) -> float:
    before = cpu(side.bot)
    for game in side.games[number * _A_ROUND :][:_A_ROUND]:
        await side.crowd.play_line(game, None)
    await asyncio.sleep(0.1)  # For the last edit.
    return (cpu(side.bot) - before) / _A_ROUND


async def _lists(side: Side, number: int) -> float:
    """For a player who is in ten games."""
    before = cpu(side.bot)
    for _ in range(_A_ROUND):
        await _list(side, side.games[number * _A_ROUND])
    return (cpu(side.bot) - before) / _A_ROUND


async def _list(side: Side, game: Game) -> None:
    await (await side.crowd.act(side.crowd.discord.slash(game.users[0], game.channel, "games"))).finished


async def _sweeps(side: Side, _: int) -> float:
    """An idle bot only sleeps until its next alarm, so the two queries that it then makes are timed here."""
    db = await Database.open(side.bot.database)
    before = time.process_time()
    for _ in range(100):
        lists.due(db, time.time(), 200)
        lists.next_due(db, time.time())
    used = time.process_time() - before
    await db.close()
    return used / 100


if __name__ == "__main__":
    raise SystemExit(not main(None))
