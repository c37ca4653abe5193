"""What standings cost in a large server, beside one a tenth of its size.

Every game goes through the bot's own storage. Commands are timed whole on simcord, picture included, and so
are their queries alone. The large server takes several minutes to fill.
"""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

import simcord

import bot
from benchmarks.server import FIRST_USER, GUILD, finished_game, store
from benchmarks.views import report
from cogs.runtime import erasure
from cogs.runtime.config import Config
from cogs.runtime.host import Host
from data import results
from data.database import Database
from data.privacy import erase_server
from data.standings import ladders, profiles, ratings
from data.standings.ladders import Ladder

SIZES = ((10_000, 1_000), (100_000, 10_000))  # Games and players.
RUNS = 41
LONGEST_WAIT = 500  # Milliseconds. A press needs the database a few times in its three seconds.


def main() -> bool:
    """Returns whether every target was met."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{count}.db") for count, _ in SIZES]
        for path, size in zip(paths, SIZES, strict=True):
            asyncio.run(fill(path, *size))
        return measure(*paths)


def measure(small: Path, large: Path) -> bool:
    before, after = (asyncio.run(_commands(path)) for path in (small, large))
    met = []
    for name, cost in after.items():
        print(f"{name}: {before[name]:.2f} ms of CPU in the small server, {cost:.2f} ms in the large")
        if name.startswith("/"):
            met.append(report("growth", cost / before[name], 2, "x"))
    return all([*met, asyncio.run(_long_jobs(large))])


async def fill(path: Path, count: int, players: int) -> None:
    db, rng, start = await Database.open(path), Random(count), process_time()
    try:
        await db.write("PRAGMA synchronous = OFF")
        for number in range(count):
            await store(db, finished_game(rng, players, number))
    finally:
        await db.close()
    each = (process_time() - start) / count * 1000
    print(f"{count:,} games, {players:,} players: {each:.1f} ms of CPU to store and rate each")


async def _cpu(work: Callable[[], Awaitable[object]]) -> float:
    costs = []
    for _ in range(RUNS):
        start = process_time()
        await work()
        costs.append(1000 * (process_time() - start))
    return median(costs)


async def _commands(path: Path) -> dict[str, float]:
    """Asked by the keenest player, moved to last place: the longest past, and the most ranks to count."""
    config = Config(path, presses_per_second=10**6, backups=0)
    async with simcord.run(bot.create_bot(config)) as env:
        guild, db = env.create_guild(id=GUILD), env.bot.host.db
        channel, asker = guild.create_text_channel("games"), guild.add_member(env.create_user("Asker"))
        await db.write("UPDATE members SET user = ? WHERE username = 'player0'", asker.id)
        await db.write(
            "UPDATE ratings SET merit = 0 WHERE member = (SELECT id FROM members WHERE user = ?)", asker.id
        )
        costs = {
            "/leaderboard": await _cpu(lambda: asker.slash(channel, "leaderboard")),
            "/profile": await _cpu(lambda: asker.slash(channel, "profile")),
            "/leaderboard text": await _cpu(lambda: asker.slash(channel, "leaderboard", text=True)),
            "/profile text": await _cpu(lambda: asker.slash(channel, "profile", text=True)),
            "/records": await _cpu(lambda: asker.slash(channel, "records")),
            "Leaderboard queries": await _cpu(
                lambda: ladders.page(db, Ladder(GUILD, 1, ""), 0, 10, asker.id)
            ),
            "Profile queries": await _cpu(lambda: profiles.profile(db, GUILD, asker.id, 60, 5)),
        }
        await db.write("UPDATE members SET user = ? WHERE user = ?", FIRST_USER, asker.id)
        await env.bot.remove_cog("Lifecycle")  # It closes the database.
    return costs


async def _long_jobs(path: Path) -> bool:
    """The worst of each, with the longest that a move beside it had to wait."""
    host = Host(bot.create_bot(Config(path)), await Database.open(path), Config(path))

    async def void() -> None:
        await results.void(host.db, GUILD, 1)
        while await ratings.recount(host.db, GUILD):
            pass

    async def erase() -> None:
        while await erase_server(host.db, GUILD):
            pass

    jobs = {
        "Voiding the oldest game": void,
        "Forgetting the keenest player": lambda: erasure.forget(host, FIRST_USER),
        "Erasing the server": erase,
    }
    met = []
    try:
        for title, job in jobs.items():
            start, cpu, longest = perf_counter(), process_time(), 0.0
            running = asyncio.ensure_future(job())
            while not running.done():
                asked = perf_counter()
                await asyncio.sleep(0.005)
                await host.db.write("SELECT 1")
                longest = max(longest, perf_counter() - asked)
            running.result()
            print(f"{title}: {perf_counter() - start:.0f} s, {process_time() - cpu:.0f} s of CPU")
            met.append(report("longest wait beside it", 1000 * longest, LONGEST_WAIT, " ms"))
    finally:
        await host.db.close()
    return all(met)


if __name__ == "__main__":
    raise SystemExit(not main())
