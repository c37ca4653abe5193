"""Erasing a player who asks for it, and a server some time after it removes the bot."""

import logging

from cogs.runtime.actors import BOT
from cogs.runtime.host import Host
from cogs.runtime.tasks import now
from data import games, invitations, privacy
from data.database import StorageError
from data.standings import members
from engine.host import forgetting
from engine.host.clocks import DAY

log = logging.getLogger(__name__)

KEPT_DAYS = 30  # So that removing the bot by mistake, or to mend its role, loses nothing.


async def forget(host: Host, user: int) -> bool:
    """Returns whether it finished. It is safe to repeat, and is repeated until it has."""
    await host.tournaments.forget(user)  # First, so that no new table seats them.
    await privacy.erase_games_in_dms(host.db, user)
    is_done = True
    async for game in privacy.games_naming(host.db, user):
        if host.tasks.closing:
            return False
        try:
            await _forget_in(host, game, user)
        except games.Damaged:
            log.warning(
                "Game %d is damaged and names a player who is being forgotten, so it is erased.", game
            )
            await games.write_off(host.db, game, now(), erase=True)
        except StorageError:
            raise
        except Exception:
            log.exception("Game %d failed to forget a player, and will be tried again in an hour.", game)
            is_done = False
    if not is_done:
        return False
    await privacy.finish_forgetting(host.db, user, now())
    host.client.dispatch("hub_changed")
    return True


async def _forget_in(host: Host, number: int, user: int) -> None:
    async with host.edit(number, BOT) as edit:
        game, member = edit.game, None
        if game.phase == "running" and any(seat.starter.user == user for seat in game.seats):
            async with host.db.transaction() as tx:
                member = await members.enrol(tx, game.place.guild, user)
        forgetting.forget(edit, user, member)


async def finish_forgetting(host: Host) -> None:
    for user in await privacy.being_forgotten(host.db):
        await forget(host, user)


async def drop_old_invitations(host: Host) -> None:
    await invitations.drop_expired(host.db, now())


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
            while not host.tasks.closing and await privacy.erase_server(host.db, guild):
                pass
