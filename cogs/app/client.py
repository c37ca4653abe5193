"""The Discord client, with its cogs."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

import discord
from discord import app_commands
from discord.ext import commands

from cogs.app.router import Router, on_command_error
from cogs.commands.admin import Admin
from cogs.commands.base import HostCog
from cogs.commands.help import Help
from cogs.commands.history import History
from cogs.commands.inbox import Inbox
from cogs.commands.leaving import Leaving
from cogs.commands.lobby import Lobby
from cogs.commands.lookup import Lookup
from cogs.commands.practice import Practice
from cogs.commands.presence import Presence
from cogs.commands.privacy import Privacy
from cogs.commands.seating import Seating
from cogs.commands.standings import Standings
from cogs.commands.tables import Tables
from cogs.commands.tournaments import Tournaments
from cogs.commands.turns import Turns
from cogs.runtime import erasure
from cogs.runtime.channels import Channels
from cogs.runtime.config import Config
from cogs.runtime.host import Host
from cogs.runtime.hubs import Hubs
from cogs.runtime.lifecycle import Lifecycle
from cogs.runtime.maintenance import Maintenance
from cogs.runtime.tournaments.director import Director
from data import settings
from data.database import Database

COMMANDS: list[type[HostCog]] = [
    Tables,
    Lobby,
    Practice,
    Seating,
    Turns,
    Inbox,
    Lookup,
    Help,
    Presence,
    Leaving,
    Standings,
    Tournaments,
    History,
    Privacy,
    Admin,
]
RUNTIME: list[Callable[[Host], commands.Cog]] = [
    Lifecycle,
    Channels,
    Hubs,
    Maintenance,
    Director,
]


class Paddock(commands.AutoShardedBot):
    host: Host

    def __init__(self, config: Config) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            shard_count=config.shard_count or 1,
        )
        self.shard_ids = config.shard_ids
        self.config = config
        self.tree.error(on_command_error)

    async def setup_hook(self) -> None:
        self.host = Host(self, await Database.open(self.config.database), self.config)
        cogs = [kind(self.host) for kind in COMMANDS]
        for cog in (*(kind(self.host) for kind in RUNTIME), *cogs, Router(self.host, cogs)):
            await self.add_cog(cog)
        await erasure.finish_forgetting(self.host)  # Before anything is posted that could name them.
        await self._upload_commands()

    async def _upload_commands(self) -> None:
        """Only when they have changed, or when Discord no longer has them."""
        mine = self.tree.get_commands()
        payload = json.dumps([self.application_id, [command.to_dict(self.tree) for command in mine]])
        digest = sha256(payload.encode()).hexdigest()
        if (await settings.facts(self.host.db)).get("commands") == digest:
            with suppress(discord.HTTPException):
                if {command.name for command in await self.tree.fetch_commands()} == {
                    command.name for command in mine
                }:
                    return
        await self.tree.sync()
        await settings.set_facts(self.host.db, commands=digest)
