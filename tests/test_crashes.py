"""The real process is killed at random moments in play, while Discord fails requests.

`KILLS=200 pytest -s tests/test_crashes.py` is the long form, and `SEED` varies it.
"""

import asyncio
import os
import signal
from collections import Counter
from copy import deepcopy
from random import Random
from types import SimpleNamespace

import pytest

from engine.registry import GAMES
from tests.loopback import audit
from tests.loopback.faults import Faults
from tests.loopback.finders import Finders
from tests.loopback.finders import tables as tables_in
from tests.loopback.interactions import ANSWER
from tests.loopback.players import Table
from tests.loopback.process import Bot, until
from tests.loopback.routes import EDIT, OPEN_THREAD, POST
from tests.loopback.server import Discord

KILLS, SEED = int(os.environ.get("KILLS", 4)), int(os.environ.get("SEED", 0))
TABLES_A_GAME, FINDERS = 6, 4
LONGEST_LIFE = 120  # Requests before a kill. Seconds would give a busy machine little play.
STREAK = 1 if KILLS < 20 else 2  # After two failures running, a post waits too long for the short form.


async def _wait_for_requests(discord, count):
    enough = discord.requests.total() + count
    await until(lambda: discord.requests.total() >= enough)


async def _play_through_kills(database):
    rng = Random(SEED)
    async with Discord.open() as discord:
        tables = [
            Table.lay(discord, 2, rng.random(), game=game, computers=number % 2)
            for game in GAMES
            for number in range(TABLES_A_GAME)
        ]
        finders = Finders(discord, hub := discord.add_channel(1 << 42))
        async with Bot.running(discord, database) as bot:
            await discord.slash(tables[0].users[0], hub, "admin hub", channel=hub)
            await until(lambda: discord.messages.public[hub.id])  # A failed try would outwait the short form.
            playing = [asyncio.create_task(table.play(visits=2000 * KILLS)) for table in tables]
            await until(lambda: all(table.attempts for table in tables))
            playing += [asyncio.create_task(finders.arrive()) for _ in range(FINDERS)]
            shares = {POST: 0.3, EDIT: 0.1, ANSWER: 0.02, OPEN_THREAD: 0.3}
            discord.faults = faults = Faults(shares, STREAK, SEED, delay=0.1)
            for _ in range(KILLS):
                await finders.seat(1)
                await _wait_for_requests(discord, rng.randrange(LONGEST_LIFE))
                await asyncio.sleep(rng.uniform(0, 0.05))
                assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL, bot.log
                await bot.start()
            faults.shares.clear()
            for task in playing:
                task.cancel()
            ends = await asyncio.gather(*playing, return_exceptions=True)
            assert not [end for end in ends if isinstance(end, Exception)]
            await until(lambda: not audit.backlog(database))
            assert await bot.stop() == 0, bot.log
    channels = [*(table.channel for table in tables), *discord.channels.threads(hub.guild)]
    boards = {channel.id: discord.messages.boards(channel.id) for channel in channels}
    return SimpleNamespace(
        finders=finders,
        found=tables_in(database, hub.guild),
        hub_posts=[post for post in discord.messages.public[hub.id].values() if not post.is_echo],
        database=database,
        records=await audit.records(database),
        attempts=[attempt for table in tables for attempt in table.attempts],
        boards={channel: [b.text for b in shown if not b.is_echo] for channel, shown in boards.items()},
        echoes=sum(board.is_echo for shown in boards.values() for board in shown),
        injected=faults.injected,
        repeats=discord.messages.repeats,
    )


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return asyncio.run(_play_through_kills(tmp_path_factory.mktemp("crashes") / "paddock.db"))


def test_no_move_or_board_is_lost_or_repeated(run):
    keys = {record.game.id: record.game.terms.key for record in run.records}
    confirmed = Counter(keys.get(attempt.game) for attempt in run.attempts if attempt.confirmed)
    print(
        f"\n{KILLS} kills, {len(run.records)} games, {sum(map(len, run.boards.values()))} boards",
        f"moves confirmed: {dict(confirmed)}; never confirmed: {len(run.attempts) - confirmed.total()}",
        f"faults: {dict(run.injected)}",
        f"posts that their nonce kept from repeating: {run.repeats}; repeated after its window: {run.echoes}",
        sep="\n",
    )
    assert audit.faults(run.records, run.attempts, run.boards) == []
    assert set(confirmed) == set(GAMES)
    assert run.injected


def test_nobody_is_seated_twice_and_no_table_or_thread_is_lost_or_doubled(run):
    print(f"\n{len(run.finders.promised)} seats promised at {len(run.found)} tables")
    assert len(run.finders.promised) >= KILLS
    assert run.finders.faults(run.found) == []
    assert len(run.hub_posts) == 1
    assert "somebody is seated twice" in run.finders.faults([*run.found, run.found[0]])
    assert "threads and tables do not pair up" in run.finders.faults(run.found[1:])


def test_the_database_is_sound(run):
    assert audit.query(run.database, "PRAGMA integrity_check") == [("ok",)]
    assert audit.query(run.database, "PRAGMA foreign_key_check") == []


@pytest.mark.parametrize(
    ("harm", "verdict"),
    [
        (lambda moves, boards: moves.__delitem__(slice(1, None)), "a confirmed move is lost"),
        (lambda moves, boards: moves.extend(moves[1:] * 9), "a move was applied twice"),
        (lambda moves, boards: moves.append(moves[1]), "does not lead to the snapshot"),
        (lambda moves, boards: boards.pop(), "a board is missing"),
        (lambda moves, boards: boards.append(boards[-1]), "a board is repeated"),
    ],
)
def test_the_audit_notices_harm(run, harm, verdict):
    records, boards = deepcopy((run.records, run.boards))
    game = next(attempt.game for attempt in run.attempts if attempt.confirmed)
    record = next(record for record in records if record.game.id == game)
    harm(record.moves, boards[record.game.place.channel])
    assert verdict in "".join(audit.faults(records, run.attempts, boards))
