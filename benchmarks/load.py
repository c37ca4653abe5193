"""The real process on a loopback Discord, with thousands of open games and turns arriving at random.

A finished turn is one that posts a board. All that leads to it is played too: Take turn, every menu, each
player of a simultaneous turn, and now and then Suggest, /board, /games or /log. Half of the games are of
each kind, and each server has a hub. A backup is taken halfway, and afterwards restored and played on.
"""

import argparse
import asyncio
import json
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from benchmarks.rig import probe
from benchmarks.rig.crowd import Crowd
from benchmarks.rig.meters import UNLIMITED, cpu, megabytes, milliseconds, spread, stocked
from benchmarks.rig.scripts import Script, library
from benchmarks.rig.stock import Stock
from benchmarks.views import report
from tests.loopback import audit
from tests.loopback.process import Bot, paddock, until

RUNS = {"limited": (20, 50), "lifted": (50, None)}  # Turns a second, and Discord's limit on requests.
_WARM_UP = 10  # Seconds that are not counted, while the first turns get under way.
_PLAYED_ON = 20
_FLAT = 1.03
_BACKUP = "saved.db"


def main(arguments: Sequence[str] | None = ()) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--tables", type=int, default=60, help="different games of each kind to record")
    parser.add_argument("--only", choices=RUNS)
    parser.add_argument("--rate", type=float, help="turns a second, in place of the target's")
    parser.add_argument("--no-backup", action="store_true")
    flags = parser.parse_args(arguments)
    runs = [RUNS[flags.only]] if flags.only else RUNS.values()
    scripts = library(flags.tables)
    met = [asyncio.run(_run(flags, scripts, flags.rate or rate, limit)) for rate, limit in runs]
    return all(met)


@dataclass
class Readings:
    began: float
    ended: float
    cores: float
    our_cores: float  # Discord's and the players'.
    requests: int  # That count towards the limit.
    memory: list[float]  # Each second.


async def _run(flags: argparse.Namespace, scripts: list[Script], rate: float, limit: int | None) -> bool:
    async with stocked(limit) as stock:
        discord, database = stock.discord, stock.database
        await stock.fill(scripts, flags.games)
        await stock.add_hubs()
        os.sync()  # Or the first commits would wait for the stock to reach the disk.
        size = database.stat().st_size / 1e6
        print(
            f"load: {flags.games:,} open games ({size:.0f} MB) for {flags.seconds} s,",
            f"{rate:g} turns a second, {f'{limit} requests a second' if limit else 'no limit on requests'}",
        )
        settings = {"log_level": "debug"} | ({} if limit else {"requests_per_second": UNLIMITED})
        crowd = Crowd(discord)
        async with Bot.running(discord, database, probe.__name__, **settings) as bot:
            async with asyncio.TaskGroup() as group:
                group.create_task(crowd.arrive(stock.games, rate, _WARM_UP + flags.seconds))
                await asyncio.sleep(_WARM_UP)
                if not flags.no_backup:
                    group.create_task(_back_up(database, after=flags.seconds / 2))
                readings = await _watch(bot, flags.seconds)
            await bot.stop()
        met = _judge(bot, crowd, readings)
        return (flags.no_backup or await _restore(stock)) and met


async def _back_up(database: Path, after: float) -> None:
    await asyncio.sleep(after)
    await paddock(database, "backup", _BACKUP)


async def _watch(bot: Bot, seconds: int) -> Readings:
    began, used, ours, memory = time.perf_counter(), cpu(bot), time.process_time(), []
    bot.discord.requests.clear()
    for second in range(seconds):
        await asyncio.sleep(began + second + 1 - time.perf_counter())
        memory.append(megabytes(bot))
    requests = sum(count for route, count in bot.discord.requests.items() if "channels" in route)
    cores = (cpu(bot) - used) / seconds, (time.process_time() - ours) / seconds
    return Readings(began, began + seconds, *cores, requests, memory)


def _judge(bot: Bot, crowd: Crowd, readings: Readings) -> bool:
    began, ended, memory = readings.began, readings.ended, readings.memory
    seconds = len(memory)
    lags = [tick for tick in json.loads(bot.database.with_name(probe.FILE).read_text()) if tick[0] < ended]
    turns = sum(began <= moment < ended for moment in crowd.finished) / seconds
    presses = sum(began <= moment < ended for moment, _ in crowd.answers) / seconds
    quarters = [mean(memory[n * seconds // 4 : (n + 1) * seconds // 4]) for n in range(4)]
    print(
        f"  a second: {turns:.1f} turns, {presses:.0f} presses, {readings.requests / seconds:.0f} requests",
        f"cores: {readings.cores:.2f} for the bot, {readings.our_cores:.2f} for Discord and the players",
        f"answers: {spread(crowd.answers, began)}",
        f"boards: {spread(crowd.boards, began)}",
        f"event-loop lag: {spread(lags, began)}",
        f"memory by quarter: {', '.join(f'{quarter:.0f}' for quarter in quarters)} MB",
        f"429s: {bot.discord.limit.refusals}; errors logged: {bot.log.count(' ERROR ')}",
        f"panels that went without their picture: {bot.log.count('Too busy to draw')}",
        *(f"{count} times {trouble}" for trouble, count in crowd.troubles.items()),
        sep="\n  ",
    )
    met = [
        report("turns that could not be finished", crowd.troubles.total(), 0, ""),
        report("answer, p99", milliseconds(crowd.answers, began, 0.99), 100, " ms"),
        report("board, p99", milliseconds(crowd.boards, began, 0.99), 500, " ms"),
        report("event-loop lag, p99", milliseconds(lags, began, 0.99), 20, " ms"),
        report("most memory", max(memory), 250, " MB"),
        report("memory, last quarter against the one before", quarters[3] / quarters[2], _FLAT, "×"),
    ]
    return all(met)


async def _restore(stock: Stock) -> bool:
    """Plays on in the games that had moved last before the backup, some of them in mid-turn."""
    discord, database = stock.discord, stock.database
    database.unlink()  # Or every table would be told of a shown seed, since these games share theirs.
    await paddock(database, "restore", _BACKUP, "--no-repost")  # Posting every board would take minutes.
    sound = audit.query(database, "PRAGMA integrity_check") == [("ok",)]
    by_id, busy = {game.id: game for game in stock.games}, []
    for number, logged in audit.query(
        database,
        "SELECT game, number + 1 FROM moves WHERE rowid IN (SELECT max(rowid) FROM moves GROUP BY game)"
        f" ORDER BY rowid DESC LIMIT {_PLAYED_ON}",
    ):
        game = by_id[number]
        game.at = next(
            (n for n, line in enumerate(game.script.lines) if line.logged >= logged), len(game.script.lines)
        )
        busy += [] if game.is_over else [game]
    async with Bot.running(discord, database):
        await until(lambda: not audit.backlog(database))
        crowd = Crowd(discord)
        played = await asyncio.gather(*map(crowd.play_turn, busy))
    print(f"  the backup was restored, {'sound' if sound else 'DAMAGED'}, and {sum(played)} games played on")
    return report("restored games that could not go on", played.count(False), 0, "") and sound and any(played)


if __name__ == "__main__":
    raise SystemExit(not main(None))
