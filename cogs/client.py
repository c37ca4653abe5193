"""The Discord client, with its cogs."""

import json
from contextlib import suppress
from hashlib import sha256

import discord
from discord.ext import commands

from cogs.admin import Admin
from cogs.afterwards.chores import Chores
from cogs.afterwards.history import History
from cogs.afterwards.privacy import Privacy
from cogs.afterwards.standings import Standings
from cogs.backups import Backups
from cogs.base import HostCog, Router
from cogs.channels import Channels
from cogs.config import Config
from cogs.exits import Exits
from cogs.hosting.host import Host
from cogs.hosting.keeper import Keeper
from cogs.lobby import Lobby
from cogs.lookup import Lookup
from cogs.manual import Manual
from cogs.presence import Presence
from cogs.turns import Turns
from data import settings
from data.database import Database

COGS: list[type[HostCog]] = [
    Lobby,
    Turns,
    Lookup,
    Manual,
    Presence,
    Exits,
    Channels,
    Standings,
    History,
    Privacy,
    Chores,
    Admin,
    Backups,
]


class Paddock(commands.AutoShardedBot):
    host: Host

    def __init__(self, config: Config) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=config.shard_count or 1,
        )
        self.shard_ids = config.shard_ids
        self.config = config

    async def setup_hook(self) -> None:
        self.host = Host(self, await Database.open(self.config.database), self.config)
        await self.add_cog(Keeper(self.host))
        cogs = [kind(self.host) for kind in COGS]
        for cog in (*cogs, Router(self.host, cogs)):
            await self.add_cog(cog)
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
