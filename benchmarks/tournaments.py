"""Pairing 256 players, and opening their 64 tables on a loopback Discord while other games are played."""

import asyncio
import os
import time
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks.rig.crowd import Crowd
from benchmarks.rig.meters import milliseconds, spread, stocked
from benchmarks.rig.scripts import library
from benchmarks.views import report
from engine.club.tournaments.model import MOST_PLAYERS
from engine.club.tournaments.pairing import pair_swiss, plan_league
from engine.club.tournaments.tables import table_sizes
from engine.club.tournaments.terms import MOST_ROUNDS
from tests.loopback.cups import Field
from tests.loopback.process import Bot, until

GAMES, OPENINGS = 1000, 3
TURNS_A_SECOND = float(os.environ.get("RATE", 10))
_LIMIT = 50  # Discord's, in requests a second.
_CALM = 12  # Seconds of ordinary play before each opening.


def main() -> bool:
    return all([_pair(), asyncio.run(_open_tables())])


def _pair() -> bool:
    print(f"tournaments: pairing {MOST_PLAYERS} players for {MOST_ROUNDS} rounds, at the slowest table size")
    players, league, swiss = range(MOST_PLAYERS), [], []
    for size in range(2, 7):
        sizes = table_sizes(MOST_PLAYERS, size, range(2, 7))
        plan = partial(plan_league, players, sizes, MOST_ROUNDS, [], Random(0))
        league.append(_cpu(plan))
        swiss.append(_cpu(partial(pair_swiss, players, sizes, plan()[1:], Random(0))))
    return report("a league's plan", max(league), 1, " s") & report("a last Swiss round", max(swiss), 1, " s")


def _cpu(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


async def _open_tables() -> bool:
    print(
        f"tournaments: 64 tables, {OPENINGS} times, beside {TURNS_A_SECOND:g} turns a second in {GAMES} games"
    )
    scripts = library(10)
    async with stocked(_LIMIT) as stock:
        discord, crowd = stock.discord, Crowd(stock.discord)
        await stock.fill(scripts, GAMES)
        fields = [Field.gather(discord, MOST_PLAYERS) for _ in range(OPENINGS)]
        async with Bot.running(discord, stock.database), asyncio.TaskGroup() as group:
            for number, field in enumerate(fields):
                await field.create(name=f"Cup {number}", game=("rally", "derby")[number % 2])
                await until(lambda field=field: field.open_card)  # type: ignore[misc]
                await field.sign_up()
            group.create_task(crowd.arrive(stock.games, TURNS_A_SECOND, 3600))
            spans = [await _open(field) for field in fields]
            crowd.leaving = True

    def during(samples: list[tuple[float, float]]) -> list[tuple[float, float]]:
        return [sample for sample in samples if any(began <= sample[0] <= ended for began, ended in spans)]

    answers, boards = during(crowd.answers), during(crowd.boards)
    print(
        f"  all tables had a board after {', '.join(f'{ended - began:.1f}' for began, ended in spans)} s",
        f"other games' {len(answers)} answers meanwhile: {spread(answers, 0)}",
        f"their answers at other times: {spread(list(set(crowd.answers) - set(answers)), 0)}",
        f"their boards meanwhile: {spread(boards, 0)}",
        f"their boards at other times: {spread(list(set(crowd.boards) - set(boards)), 0)}",
        sep="\n  ",
    )
    met = [
        report("answer, p99", milliseconds(answers, 0, 0.99), 100, " ms"),
        report("board, p99", milliseconds(boards, 0, 0.99), 500, " ms"),
        report("requests refused by the limit", discord.limit.refusals, 0, ""),
        report("turns that could not be finished", crowd.troubles.total(), 0, ""),
    ]
    return all(met)


async def _open(field: Field) -> tuple[float, float]:
    await asyncio.sleep(_CALM)
    began, boards = time.perf_counter(), field.discord.messages.boards
    await field.start()
    await until(lambda: sum(bool(boards(thread.id)) for thread in field.threads) == 64)
    return began, time.perf_counter()


if __name__ == "__main__":
    raise SystemExit(not main())
