import logging

import pytest
import simcord

import bot
from data.database import migrate
from engine.core.match import Match
from engine.registry import GAMES
from render.boards import board_png
from tests.cogs.club import Club
from tests.cogs.conftest import club, config, pebbles  # noqa: F401
from tests.released import stock


class OldClub(Club):
    """The first release's server, just after its operator has upgraded."""

    def __init__(self, env, config):  # noqa: F811
        self.env, self.config, self.server = env, config, stock.rebuild(env)
        self.guild, self.named, self.channels = self.server.guild, self.server.members, self.server.channels
        self.channel, self.admin = self.channels["games"], self.named[stock.MANIFEST["admin"]]
        self.members = list(self.named.values())

    def saved(self, label):
        with self.env.time_context():
            return self.host.store.look(stock.MANIFEST["games"][label]["id"])

    async def press_old(self, name, label, button):
        """On the newest of that game's old posts that had the button."""
        posts = stock.MANIFEST["games"][label]["posts"]
        return await self.server.press(name, [p for p in posts if button in p["controls"]][-1], button)


@pytest.fixture
async def old(config, caplog):  # noqa: F811
    migrate(stock.unpack(config.database))
    env = simcord.Env(bot.create_bot(config), settle_timeout=12)
    stock.set_clock(env)
    opened = OldClub(env, config)
    for game in GAMES.values():  # simcord gives a start five seconds, and a game's first picture is slow.
        board_png(game.key, Match.begin(game, 2, {}, "seed")[0].view(), ["Ann", "Bo"])
    await env.start()
    try:
        await env.settle(idle=0.001)
        yield opened
    finally:
        await env.shutdown()
    env.raise_errors()
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record for record in records if record.levelno >= logging.ERROR], caplog.text
