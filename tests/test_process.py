"""The real process, as an operator and a service manager meet it."""

import asyncio
import re
import signal

import psutil
import pytest

from tests.loopback import audit
from tests.loopback.players import Table
from tests.loopback.process import PATIENCE, Bot, until
from tests.loopback.routes import POST
from tests.loopback.server import UPLOAD, Discord


@pytest.fixture
async def discord():
    async with Discord.open(patience=PATIENCE) as opened:
        yield opened


@pytest.fixture
def table(discord):
    return Table.lay(discord, 2, game="derby")


@pytest.fixture
async def bot(discord, table, tmp_path):
    async with Bot.running(discord, tmp_path / "paddock.db") as running:
        yield running


async def test_sigterm_finishes_the_post_in_hand_and_closes_the_database(discord, table, bot):
    discord.posting.clear()
    await table.open()
    await until(lambda: discord.requests[POST])
    stopping = asyncio.create_task(bot.stop())
    for _ in range(100):
        refusal = await discord.slash(table.users[0], table.channel, "games")
        if "restarting" in refusal.message.text:
            break
    discord.posting.set()
    assert "restarting" in refusal.message.text
    assert await stopping == 0
    assert not bot.database.with_suffix(".db-wal").exists()
    assert len(table.boards) == 1
    assert audit.backlog(bot.database) == 0


async def test_a_second_process_is_refused_and_the_first_plays_on(discord, table, bot):
    second = Bot(discord, bot.database)
    await second.spawn()
    assert await asyncio.wait_for(second.process.wait(), PATIENCE) != 0
    assert "Another Paddock" in second.log
    assert discord.requests["GET users/@me"] == 1
    await table.open()
    await until(table.called)


async def test_time_without_the_gateway_is_given_back(discord, table, bot):
    async def deadline():
        listed = await discord.slash(table.users[0], table.channel, "games")
        return int(re.search(r"<t:(\d+)", listed.message.text)[1])

    await table.open()
    await until(table.called)
    before = await deadline()
    await discord.gateway.drop(2.5)
    await until(discord.gateway.ready.is_set)
    assert await deadline() > before


async def test_commands_are_uploaded_only_when_discord_has_others(discord, bot):
    await bot.stop()
    await bot.start()
    assert discord.requests[UPLOAD] == 1
    await bot.stop()
    discord.commands.pop()
    await bot.start()
    assert discord.requests[UPLOAD] == 2


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
async def test_no_worker_outlives_the_bot(discord, table, bot, how):
    table.options |= {"computers": 1, "options": "level=hard"}
    await table.open()
    await until(table.called)
    workers = bot.workers
    assert workers
    await bot.stop(how)
    await until(lambda: not any(map(_is_alive, workers)))


async def test_a_hung_worker_and_a_hung_painter_do_not_hold_up_a_shutdown(discord, table, tmp_path):
    thinking = Table.lay(discord, 2, game="derby", computers=1, options="level=hard")
    async with Bot.running(discord, tmp_path / "paddock.db", launcher="tests.hang") as bot:
        await thinking.open()
        await until((tmp_path / "hung-worker").exists)
        await table.open()
        await until((tmp_path / "hung-painter").exists)
        workers = bot.workers
        assert await bot.stop() == 0, bot.log
    await until(lambda: not any(map(_is_alive, workers)))
    assert not bot.database.with_suffix(".db-wal").exists()


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
