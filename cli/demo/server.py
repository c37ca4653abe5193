"""The demo's simulated server: its channels, its members and a welcome."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from typing import Any
from unittest import mock

import discord
import simcord
from simcord import _settlement

import bot
from cli.demo.clock import Clock
from cli.demo.mentions import named_in_dms
from cli.demo.stage import Stage
from cogs.runtime.config import Config
from engine.core.errors import Refused

ORGANISER = "Ann"
OTHERS = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu", "Mo", "Ned", "Ola", "Pia")

_TOPIC = "Type /practice to learn a game, /play to open one, or skip 24 to jump a day ahead."
_WELCOME = f"""\
## Welcome to Paddock
This is the real bot on a simulated Discord. You are {ORGANISER}, who manages this server.
### Start here
1. Type `/practice` below and press Enter.
2. Pick a game, and click the arrow at the right to send the command.
3. Press **Take turn**. When in doubt, press **Suggest**.
### Then try
- `/play` opens a lobby. To join it as one of {len(OTHERS)} other members, change **Viewing as** at the top.
- **Channels** lists the server's channels and threads, and your DMs with the bot.
- Send `skip 10m`, `skip 24h` or `skip 3d` to jump ahead, and see reminders and stand-ins at work.
- As Ann, try `/admin hub`. As anybody, `/find` takes a seat.
- `/help` lists every command.

-# The demo shows only the newest board in each place. Its games are gone when you stop it."""


def _no_waiting_for_timers() -> AbstractContextManager[object]:
    """simcord would freeze the page until any timer of the next minute had rung. Our clock rings them."""
    is_parked = _settlement._callback_is_parked

    def is_parked_unless_imminent(state: Any, timer: Any, deadline: float) -> bool:
        return is_parked(state, timer, min(deadline, asyncio.get_running_loop().time() + 1))

    return mock.patch("simcord.env._callback_is_parked", is_parked_unless_imminent)


@asynccontextmanager
async def open_server(config: Config, port: int) -> AsyncIterator[tuple[str, Clock]]:
    """Gives the demo's address, and the clock that must run while it is open."""
    client = bot.create_bot(config)
    env = simcord.Env(client, settle_timeout=60)
    env.backend.clock._epoch = datetime.now(UTC)
    env.backend.bot_user.name = "Paddock"
    async with AsyncExitStack() as stack:
        await env.start()
        stack.push_async_callback(env.shutdown)
        # simcord does not close the bot, and an open database would keep the process alive.
        stack.push_async_callback(client.remove_cog, "Lifecycle")
        stack.enter_context(named_in_dms())
        stack.enter_context(_no_waiting_for_timers())
        guild = env.create_guild("Paddock demo")
        home = guild.create_text_channel("games", topic=_TOPIC)
        guild.create_text_channel("lounge")
        guild.create_forum_channel("forum")
        powers = discord.Permissions(manage_guild=True, manage_roles=True)
        organisers = guild.create_role("Organisers", permissions=powers)
        guild.create_role("Players", mentionable=True)
        members = [guild.add_member(env.create_user(ORGANISER), roles=[organisers])]
        members += [guild.add_member(env.create_user(name)) for name in OTHERS]
        await guild.create_webhook(home, "Demo guide").send(_WELCOME)
        stage = Stage(env, home, members, port)
        try:
            await stack.enter_async_context(stage)
        except (OSError, simcord.SetupError) as error:
            raise Refused(f"Cannot serve the demo: {error}") from None
        yield stage.url, Clock(stage)
