"""The demo's simulated server: one channel, a few members and a welcome."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

import discord
import simcord

import bot
from cli.demo.stage import Stage
from cogs.config import Config
from engine.core.errors import Refused

MEMBERS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")

_TOPIC = "Type /practice to learn a game, /play to open one, or skip 24 to jump a day ahead."
_WELCOME = f"""\
## Welcome to Paddock
This is the real bot on a simulated Discord. You are {MEMBERS[0]}.
### Start here
1. Type `/practice` below and press Enter.
2. Pick a game, and click the arrow at the right to send the command.
3. Press **Take turn**. When in doubt, press **Suggest**.
### Then try
- `/play` opens a lobby. To join it as a friend, change **Viewing as** at the top.
- Send `skip 24` to jump 24 hours ahead, and see reminders and stand-ins at work.
- `/help` lists every command.

-# The demo shows one channel and only the newest board. Its games are gone when you stop it."""


@asynccontextmanager
async def open_server(config: Config, port: int) -> AsyncIterator[Stage]:
    env = simcord.Env(bot.create_bot(config), settle_timeout=60)
    env.backend.clock._epoch = datetime.now(UTC)
    env.backend.bot_user.name = "Paddock"
    async with AsyncExitStack() as stack:
        await env.start()
        stack.push_async_callback(env.shutdown)
        guild = env.create_guild("Paddock demo")
        channel = guild.create_text_channel("games", topic=_TOPIC)
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        members = [guild.add_member(env.create_user(name), roles=[admins]) for name in MEMBERS]
        await guild.create_webhook(channel, "Demo guide").send(_WELCOME)
        preview = env.preview(channel, viewers=members, layout="channel", port=port)
        stage = Stage(env, preview)
        try:
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise Refused(f"Cannot serve the demo: {error}") from None
        yield stage
