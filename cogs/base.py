"""What every cog shares: one guard around commands and controls, and routing by a control's id."""

import asyncio
import functools
import inspect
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

from cogs.hosting.host import Host
from cogs.ui.controls import whisper
from data.database import StorageError
from engine.core.errors import Refused
from engine.core.options import Option
from engine.host.sitting import Room
from engine.registry import GAMES

log = logging.getLogger(__name__)

P = ParamSpec("P")
C = TypeVar("C", bound="HostCog")
F = TypeVar("F", bound=Callable[..., Any])

GAME_CHOICES = [app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]
Number = app_commands.Range[int, 1, 2**53 - 1]
Typed = app_commands.Range[str, 1, 200]  # Longer text is refused by Discord before it reaches the bot.

_BROKEN = (aiohttp.ClientError, ConnectionError)
_LOST = "Discord lost the answer, but that may have counted. Look before you repeat it."
_OLD_CONTROL = "That control is out of date. `/board` has the current ones."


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

    async def look_here(self, interaction: discord.Interaction) -> Room:
        return await self.host.look(await self.host.game_in(interaction.channel_id), interaction.guild_id)


@dataclass(frozen=True)
class Press:
    """A used control. Its id is untrusted: the seat is the presser's, and the game must be this server's."""

    host: Host
    interaction: discord.Interaction
    game: int
    argument: str
    value: str  # What was picked from a drop-down, or typed in a form.

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def number(self) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", self.argument):
            raise Refused(_OLD_CONTROL)
        return int(self.argument)

    async def look(self) -> Room:
        return await self.host.look(self.game, self.interaction.guild_id or 0)

    def edit(self) -> AbstractAsyncContextManager[Room]:
        return self.host.edit(self.game, self.interaction.guild_id or 0)


def control(*actions: str) -> Callable[[F], F]:
    """Marks a cog's method, which takes a Press, as the handler of these actions."""

    def mark(method: F) -> F:
        method.__dict__["actions"] = actions
        return method

    return mark


async def _guard(host: Host, interaction: discord.Interaction, work: Callable[[], Awaitable[None]]) -> None:
    """Whatever happens, the player gets a private answer."""
    try:
        if host.closing:
            raise Refused("Paddock is restarting. Nothing was changed: try again in a minute.")
        if task := asyncio.current_task():
            host.hold(task)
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
            isinstance(error, discord.HTTPException) and error.status >= 500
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

        await _guard(cog.host, interaction, work)

    return run


class Router(HostCog):
    """Hands each press to the method that is marked with its action."""

    def __init__(self, host: Host, cogs: list[HostCog]) -> None:
        super().__init__(host)
        self._handlers: dict[str, Callable[[Press], Awaitable[None]]] = {
            action: getattr(cog, name)
            for cog in cogs
            for name, method in inspect.getmembers(type(cog), inspect.isfunction)
            for action in getattr(method, "actions", ())
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await _guard(self.host, interaction, lambda: self._route(interaction))

    async def _route(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        parts = re.fullmatch(r"(\w+):([0-9]{1,18}):(.*)", data["custom_id"])
        if parts is None or parts[1] not in self._handlers:
            raise Refused(_OLD_CONTROL)
        typed = [label["component"]["value"] for label in data.get("components", [])]
        value = next(iter(data.get("values") or typed), "")
        await self._handlers[parts[1]](Press(self.host, interaction, int(parts[2]), parts[3], value))
