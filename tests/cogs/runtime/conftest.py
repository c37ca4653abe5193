"""The bot on the loopback Discord, in the test's own process, so that a test can scale its limits down."""

import asyncio
import logging

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

import bot
from tests.cogs.runtime.pebbles import PATIENCE, Pebbles, soon
from tests.loopback.server import Discord


@pytest.fixture
async def discord(monkeypatch):
    async with Discord.open(limit=None, patience=PATIENCE) as opened:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{opened.port}/api")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(opened.gateway.url))
        yield opened


@pytest.fixture
async def paddock(discord, config, pebbles, caplog):
    """The client. An error that it logs fails the test, unless the test clears it."""
    guild = discord.add_channel().guild
    async with bot.create_bot(config) as client:
        running = asyncio.create_task(client.start("token"))
        await soon(lambda: (known := client.get_guild(guild)) and known.channels)
        yield client
    await running
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR], caplog.text


@pytest.fixture
def lay(discord, paddock):
    return lambda **options: Pebbles.lay(discord, 2, **{"game": "pebbles", **options})


@pytest.fixture
async def table(lay):
    """A game that has begun, with Ann to play."""
    await (laid := lay()).start()
    return laid
