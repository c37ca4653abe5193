"""The time of every slash command, control and operator's command, small and large, worst first.

Small is two players early in a game, on a quiet server. Large is a full table late in its longest game, with
32-letter names, a player who is in 20 games, a server with hundreds of games, and a tournament of 64.
CPU includes the posts that a press causes. Each figure is the worst use, and the first use counts.
"""

import argparse
import asyncio
import inspect
import resource
import time
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import median

from benchmarks.rig.meters import UNLIMITED, cpu, stocked
from benchmarks.rig.scripts import Script, record
from benchmarks.rig.stock import Stock
from benchmarks.rig.tour import Cast, Timing, Tour
from benchmarks.views import full_table, report
from cli.main import COMMANDS
from cogs.app.client import COMMANDS as COGS
from engine.registry import GAMES
from tests.loopback.payloads import User
from tests.loopback.process import Bot, paddock

_LONGEST = {"derby": {"fees": "flat", "budget": "0", "weeks": "52"}}
_SEEDS = 6  # Games tried, to find a long one.


@dataclass(frozen=True)
class Size:
    name: str
    letters: int
    progress: float  # Through the game.
    mine: int  # Open games of the player, for each tour.
    finished: int  # Of that player too.
    others: int  # Open games of other members.
    field: int  # In a tournament.


SMALL, LARGE = Size("small", 6, 0.1, 2, 1, 0, 5), Size("large", 32, 0.8, 20, 100, 120, 65)


def main(arguments: Sequence[str] | None = ()) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="tours of each game at each size, 3 at most")
    rounds = parser.parse_args(arguments).rounds
    (small, _), (large, known) = (asyncio.run(_measure(size, rounds)) for size in (SMALL, LARGE))

    def cells(timings: list[Timing] | None) -> str:
        if not timings:
            return " " * 21
        used = [timing.cpu for timing in timings]
        figures = (median(used), max(used), max(timing.answer for timing in timings))
        return "".join(f"{1e3 * figure:7.0f}" for figure in figures)

    print(f"  {'ms':24}{'small':>21}{'large':>21}\n  {'':24}{'    CPU  worst answer' * 2}")
    either = small | large
    for name in sorted(either, key=lambda name: -max(timing.cpu for timing in either[name])):
        said = " ".join(either[name][-1].said.split())[:40]  # So that a refusal cannot pass for the work.
        print(f"  {name:24}{cells(small.get(name))}{cells(large.get(name))}  {said}")
    print(f"  not timed: {', '.join(sorted(known - set(either))) or 'nothing'}")
    answers = [t.answer for name in either if not name.startswith("paddock") for t in either[name]]
    return report("the slowest answer", 1e3 * max(answers), 3000, " ms")


async def _measure(size: Size, rounds: int) -> tuple[dict[str, list[Timing]], set[str]]:
    """The timings, and the name of all that there is to time."""
    async with stocked(None) as stock:
        scripts = [_script(key, size) for key in GAMES]
        print(f"commands, {size.name}: {', '.join(f'{s.key} of {len(s.turns)} turns' for s in scripts)}")
        casts = [await _cast(stock, script, size) for _ in range(rounds) for script in scripts]
        limits = {"requests_per_second": UNLIMITED, "presses_per_second": UNLIMITED}
        began = time.perf_counter()
        async with Bot.running(stock.discord, stock.database, **limits) as bot:
            tour = Tour(bot)
            tour.timings["paddock run"].append(Timing(cpu(bot), time.perf_counter() - began, ""))
            for cast in casts:
                await tour.go(cast)
            await bot.stop()
        if " ERROR " in bot.log:
            raise RuntimeError(bot.log)
        await _operate(stock, tour)
        return tour.timings, _everything(stock)


def _script(key: str, size: Size) -> Script:
    if size is SMALL:
        return record(key, 2, 0, "small", {})
    tried = (record(key, full_table(key), 0, f"large {n}", _LONGEST.get(key, {})) for n in range(_SEEDS))
    return max(tried, key=lambda script: len(script.turns))


async def _cast(stock: Stock, script: Script, size: Size) -> Cast:
    rng = Random(len(stock.games))

    def people(count: int) -> list[User]:
        names = ("".join(rng.choices("abcdefghimnorsw", k=size.letters)).title() for _ in range(count))
        return [User(next(stock.discord.messages.ids), name) for name in names]

    table, members = people(6), people(50)
    start = (script, script.rests[int(size.progress * len(script.rests))])
    clubs = [[table[0], *rng.sample(members, 5)] for _ in range(size.finished)]
    finished = await stock.add_finished(script, clubs)
    mine = await stock.add([start] * size.mine, club=table)
    for _ in range(size.others // size.mine):
        await stock.add([start] * size.mine, club=people(6))
    free = [stock.discord.add_channel() for _ in range(5)]
    return Cast(mine[0], mine[1], finished[0], people(1)[0], free, people(size.field))


async def _operate(stock: Stock, tour: Tour) -> None:
    saved, exported = stock.database.with_name("saved.db"), stock.database.with_name("game.json")
    exported.write_bytes(tour.exported)
    uses = [("--help",), ("doctor",), ("backup", saved), ("restore", saved), ("verify", exported)]
    for use in (*uses, *(("simulate", key, "--games", 10) for key in GAMES)):
        used, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
        said = await paddock(stock.database, *use)
        used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
        tour.timings[f"paddock {use[0]}"].append(Timing(used, time.perf_counter() - began, said))


def _everything(stock: Stock) -> set[str]:
    methods = [method for cog in COGS for _, method in inspect.getmembers(cog, inspect.isfunction)]
    names = {action for method in methods for action in getattr(method, "actions", ())}
    for command in stock.discord.commands:
        subcommands = [option["name"] for option in command["options"] if "options" in option]
        names |= {f"/{command['name']} {sub}".strip() for sub in subcommands or [""]}
    return names | {f"paddock {command}" for command in COMMANDS}


if __name__ == "__main__":
    raise SystemExit(not main(None))
