"""What every cog shares: one guard around commands and controls, and what a press brings."""

import asyncio
import functools
import logging
import re
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.replies import whisper
from cogs.runtime.actors import Asker
from cogs.runtime.host import Host
from cogs.runtime.tasks import now
from data import lists
from data.database import StorageError
from data.lists import Which
from engine.core.errors import Refused
from engine.core.options import Option
from engine.host.clocks import HOUR
from engine.host.edit import GameEdit
from engine.registry import GAMES

log = logging.getLogger(__name__)

P = ParamSpec("P")
C = TypeVar("C", bound="HostCog")
F = TypeVar("F", bound=Callable[..., Any])

GAME_CHOICES = [app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]
Number = app_commands.Range[int, 1, 2**53 - 1]
Typed = app_commands.Range[str, 1, 200]  # Longer text is refused by Discord before it reaches the bot.

CAPTION = " — "  # Parts an autocomplete's value from what is said about it.

_BROKEN = (aiohttp.ClientError, ConnectionError)
_EXPIRED = 10062  # The answer took more than Discord's three seconds.
_LOST = "Discord lost the answer, but that may have counted. Look before you repeat it."
OLD_CONTROL = "That control is out of date. `/board` has the current ones."


def without_caption(typed: str) -> str:
    """After a paste, Discord sends what an autocomplete showed, and not its value."""
    return typed.partition(CAPTION)[0]


def choices_of(known: Option) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=f"{value}: {meaning}", value=value)
        for value, meaning in known.values.items()
    ]


class HostCog(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host

    async def admit(self, interaction: discord.Interaction) -> None:
        """A cog's own condition for its commands. Raises Refused."""

    def game_here(self, interaction: discord.Interaction, which: Which = "current") -> int:
        """This channel's game. In a DM that has not lately had one of its own, the player's only game."""
        db, channel = self.host.db, interaction.channel_id or 0
        if interaction.guild_id or lists.has_game_since(db, channel, now() - HOUR):
            return self.host.game_in(channel, which)
        if which != "finished" and len(mine := lists.of_player(db, interaction.user.id)) == 1:
            return mine[0]
        if which != "current" and (past := lists.in_channel(db, channel, which)):
            return past
        raise Refused(
            "This DM has no game of its own. `/games` opens any of yours, and `/practice` starts one."
        )

    async def look_here(self, interaction: discord.Interaction, which: Which = "current") -> GameEdit:
        return await self.host.look(self.game_here(interaction, which), Asker.of(interaction))

    def edit_here(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[GameEdit]:
        return self.host.edit(self.game_here(interaction), Asker.of(interaction))


@dataclass(frozen=True)
class Press:
    """A used control. Its id is untrusted: the seat is the presser's, and the host checks their access."""

    host: Host
    interaction: discord.Interaction
    game: int  # 0 if it is about none.
    argument: str
    value: str  # What was picked from a drop-down, or typed in a form.

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def number(self) -> int:
        return whole_number(self.argument)

    async def look(self) -> GameEdit:
        return await self.host.look(self.game, Asker.of(self.interaction))

    def edit(self) -> AbstractAsyncContextManager[GameEdit]:
        return self.host.edit(self.game, Asker.of(self.interaction))


def whole_number(text: str) -> int:
    """From a control. It has room for any of Discord's ids, and fits SQLite's integers."""
    if not re.fullmatch(r"[1-8]?[0-9]{1,18}", text):
        raise Refused(OLD_CONTROL)
    return int(text)


def control(*actions: str) -> Callable[[F], F]:
    """Marks a cog's method, which takes a Press, as the handler of these actions."""

    def mark(method: F) -> F:
        method.__dict__["actions"] = actions
        return method

    return mark


async def guard(host: Host, interaction: discord.Interaction, work: Callable[[], Awaitable[None]]) -> None:
    """Whatever happens, the player gets a private answer."""
    try:
        if host.tasks.closing:
            raise Refused("Paddock is restarting. Nothing was changed: try again in a minute.")
        if task := asyncio.current_task():
            host.tasks.hold(task)
        host.presses.count(interaction.user.id)
        await work()
    except Refused as refusal:
        await whisper(interaction, str(refusal))
    except StorageError as error:
        log.error("Could not use the database: %s. %s", error, " ".join(getattr(error, "__notes__", [])))
        await whisper(
            interaction, f"Paddock could not save that ({error}). The game is as it was: try again soon."
        )
    except Exception as error:
        reference = secrets.token_hex(4)
        error.add_note(f"Reference {reference}, in channel {interaction.channel_id}.")
        is_lost = isinstance(error, _BROKEN) or (
            isinstance(error, discord.HTTPException) and (error.status >= 500 or error.code == _EXPIRED)
        )
        bug = f"Something went wrong. Give the bot's operator this reference: `{reference}`."
        with suppress(discord.DiscordException, *_BROKEN):
            await whisper(interaction, _LOST if is_lost else bug)
        if not is_lost:
            raise  # For discord.py to log.
        log.warning("An answer in channel %s did not reach Discord: %r", interaction.channel_id, error)


def guarded(
    method: Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """For every slash command, directly above its `def`."""

    @functools.wraps(method)
    async def run(cog: C, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        async def work() -> None:
            await cog.admit(interaction)
            await method(cog, interaction, *args, **kwargs)

        await guard(cog.host, interaction, work)

    return run
