"""Hands each press to the method that is marked with its action."""

import inspect
import logging
import re
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.base import OLD_CONTROL, HostCog, Press, guard
from cogs.commands.replies import whisper
from cogs.runtime.host import Host
from engine.core.errors import Refused

log = logging.getLogger(__name__)


class Router(HostCog):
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
            await guard(self.host, interaction, lambda: self._route(interaction))

    async def _route(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        parts = re.fullmatch(r"(\w+):([0-9]{1,18}):(.*)", data["custom_id"])
        if parts is None or parts[1] not in self._handlers:
            raise Refused(OLD_CONTROL)
        typed = [label["component"]["value"] for label in data.get("components", [])]
        value = next(iter(data.get("values") or typed), "")
        await self._handlers[parts[1]](Press(self.host, interaction, int(parts[2]), parts[3], value))


async def on_command_error(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    """An option that cannot be read fails before the command's own guard is reached."""
    if isinstance(error, app_commands.TransformerError) and isinstance(
        error.value, app_commands.AppCommandThread
    ):
        await whisper(
            interaction,
            "Paddock is not in that thread, or it is archived, so nothing was changed. "
            f"Mention <@{interaction.application_id}> there, then try again.",
        )
    elif isinstance(error, app_commands.TransformerError):
        kind = "a member of this server" if error.type is discord.AppCommandOptionType.user else "usable here"
        await whisper(
            interaction, f"One of those options is not {kind}, so nothing was changed. Pick it from the list."
        )
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        await whisper(interaction, "That command has changed. Reload Discord, and try it again.")
    else:
        log.error("A command failed.", exc_info=error)
