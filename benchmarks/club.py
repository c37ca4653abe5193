"""What /find, /tables and /games cost in a server with 1,000 open games, against one with 100.

Each server has a hub. A tenth of its games are lobbies, and the rest are running, each in a thread. Both
are in one process, and take turns, so that a busy machine weighs on them alike. The CPU of a /find includes
the threads, lobbies and boards that it leads to.
"""

import argparse
import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.rig.meters import UNLIMITED, cpu, stocked
from benchmarks.rig.stock import Stock
from benchmarks.views import report
from cogs.runtime.host import new_game
from data import games, hubs
from data.database import Database
from engine.host import lobby, schedule, start
from engine.host.people import Person, Place
from engine.host.seats import Seat
from engine.host.terms import Terms
from engine.registry import GAMES
from tests.loopback.finders import told
from tests.loopback.payloads import Channel, User
from tests.loopback.process import Bot

SIZES = (100, 1000)
_OWN_GAMES = 6  # Of the member who asks for /games.
_A_ROUND = 4  # Uses of each command, which for /find is one whole table.
_ANSWERS = {"find": "You have a seat", "tables": "Open tables", "games": "Your games"}


@dataclass
class Server:
    size: int
    hub: Channel
    regular: User


def main(arguments: Sequence[str] | None = ()) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="tables to fill in each server, 50 at most")
    costs = asyncio.run(_measure(min(50, parser.parse_args(arguments).rounds)))
    met = []
    for name in _ANSWERS:
        small, large = (1e3 * median(costs[name, size]) for size in SIZES)
        print(f"/{name}: {small:.1f} ms of CPU with {SIZES[0]} games, {large:.1f} ms with {SIZES[1]}")
        met.append(report("the ratio", large / small, 1.5, "×"))
    return all(met)


async def _measure(rounds: int) -> dict[tuple[str, int], list[float]]:
    costs = defaultdict(list)
    async with stocked(None) as stock:
        # The tables that /find opens bring each server up to its size, since 1,000 is the limit.
        servers = [await _stock(stock, size, size - rounds) for size in SIZES]
        limits = {"requests_per_second": UNLIMITED, "presses_per_second": UNLIMITED, "animations": "off"}
        async with Bot.running(stock.discord, stock.database, **limits) as bot:
            for _ in range(rounds):
                for name in _ANSWERS:
                    for server in servers:
                        costs[name, server.size].append(await _cost(bot, server, name))
        if " ERROR " in bot.log:
            raise RuntimeError(bot.log)
    return costs


async def _cost(bot: Bot, server: Server, name: str) -> float:
    discord, began = bot.discord, await _cpu_when_idle(bot)
    for _ in range(_A_ROUND):
        user = User(next(discord.messages.ids), "Gil") if name == "find" else server.regular
        options = {"game": "derby"} if name == "find" else {}
        if _ANSWERS[name] not in (said := await told(discord.slash(user, server.hub, name, **options), 60)):
            raise RuntimeError(f"/{name} answered: {said}")
    return (await _cpu_when_idle(bot) - began) / _A_ROUND


async def _cpu_when_idle(bot: Bot) -> float:
    before = -1.0
    while (used := cpu(bot)) - before > 1e-4:
        before = used
        await asyncio.sleep(0.1)
    return used


async def _stock(stock: Stock, size: int, count: int) -> Server:
    discord, terms = stock.discord, Terms.standard(GAMES["derby"])
    server = Server(size, discord.add_channel(size << 41), User(next(discord.messages.ids), "Ann"))
    db = await Database.open(stock.database)
    try:
        async with db.transaction() as tx:
            for number in range(count):
                users = [server.regular.id if number < _OWN_GAMES else next(discord.messages.ids)]
                seats = [Seat(Person(user, "Bo", "bo")) for user in (*users, next(discord.messages.ids))]
                thread = discord.channels.add_thread(server.hub)
                edit = new_game(terms, seats, Place(server.hub.guild, thread.id, server.hub.id))
                if number % 10 == 9:
                    lobby.open_lobby(edit)
                else:
                    start.start(edit, str(number))
                edit.post_board()
                edit.delivery.outbox, edit.delivery.calls = [], []
                schedule.settle(edit)
                await games.insert(tx, edit)
        await hubs.choose(db, server.hub.guild, hubs.Choice(server.hub.id))
    finally:
        await db.close()
    return server


if __name__ == "__main__":
    raise SystemExit(not main(None))
