"""/forget-me, and erasing a server after the bot is removed from it."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from cogs.base import HostCog, Press, control, guarded
from cogs.hosting.host import Host, now
from cogs.ui.controls import button, card, row, show
from data import games, privacy
from data.database import StorageError
from data.standings import members
from engine.core.errors import Refused
from engine.host import forgetting
from engine.host.clocks import DAY
from engine.host.sitting import Sitting

log = logging.getLogger(__name__)

KEPT_DAYS = 30  # So that removing the bot by mistake, or to mend its role, loses nothing.

_WARNING = f"""### Forget you, in every server?
- Your name, Discord id and settings are erased, and you leave the leaderboards.
- You resign from the games that you are playing.
- Past games stay for the other players, with you as "{forgetting.FORMER_PLAYER}".
- Messages already posted in Discord stay as they are.

**This cannot be undone.** If you play again, you start as a newcomer."""


async def forget(host: Host, user: int) -> bool:
    """Returns whether it finished. It is safe to repeat, and is repeated after a shutdown."""
    async for game in privacy.games_naming(host.db, user):
        if host.closing:
            return False
        await _forget_in(host, game, user)
    await privacy.finish_forgetting(host.db, user, now())
    return True


async def _forget_in(host: Host, game: int, user: int) -> None:
    try:
        async with host.edit(game, None) as room:
            forgetting.withdraw(room, user)
            await _erase(host, room.sitting, user)
    except StorageError:
        raise
    except Exception:
        log.exception("Game %d cannot be played, so a player is erased from it without resigning.", game)
        saved = await games.load(host.db, game)
        room = saved.open(now())
        await _erase(host, room.sitting, user)
        await games.save(host.db, room, saved)


async def _erase(host: Host, sitting: Sitting, user: int) -> None:
    alias = None
    if sitting.phase == "running" and any(seat.starter == user for seat in sitting.seats):
        async with host.db.transaction() as tx:
            alias = await members.alias(tx, sitting.place.guild, user)
    forgetting.erase(sitting, user, alias)


async def erase_departed(host: Host) -> None:
    """Also finds the servers that removed the bot while it was down. One in an outage is still listed."""
    client, config = host.client, host.config
    if not client.is_ready():
        return
    known = await privacy.servers(host.db)
    if config.shard_ids is not None and config.shard_count:  # The rest belong to other processes.
        known = [guild for guild in known if (guild >> 22) % config.shard_count in config.shard_ids]
    await privacy.note_departures(host.db, [guild for guild in known if not client.get_guild(guild)], now())
    ours = frozenset(known)
    for guild, noticed in (await privacy.departures(host.db)).items():
        if client.get_guild(guild):
            await privacy.note_return(host.db, guild)
        elif guild in ours and noticed + KEPT_DAYS * DAY <= now():
            log.info("Erasing server %d, which removed the bot %d days ago.", guild, KEPT_DAYS)
            while not host.closing and await privacy.erase_server(host.db, guild):
                pass


class Privacy(HostCog):
    @app_commands.command(
        name="forget-me", description="Erase your name and id from Paddock, in every server"
    )
    @guarded
    async def forget_me(self, interaction: discord.Interaction) -> None:
        confirm = button("Forget me", "forget", tone="danger")
        await show(interaction, card(_WARNING, row(confirm, button("Cancel", "keepme"))))

    @control("keepme")
    async def cancel(self, press: Press) -> None:
        await show(press.interaction, card("Nothing was erased."))

    @control("forget")
    async def confirm(self, press: Press) -> None:
        if not await privacy.begin_forgetting(self.host.db, press.user):
            raise Refused("Paddock is already erasing you, and will finish by itself.")
        await show(press.interaction, card("Erasing…"))
        done = await forget(self.host, press.user)
        text = (
            "Paddock has forgotten you."
            if done
            else "Paddock is restarting, and will finish when it is back."
        )
        await show(press.interaction, card(text))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await privacy.note_departures(self.host.db, [guild.id], now())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.note_return(self.host.db, guild.id)
