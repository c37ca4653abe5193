"""Work on the standings that outlives a command: recomputing ratings, and announcing champions."""

import logging

from cogs.runtime.host import Host
from cogs.runtime.link import TROUBLE, failure_of
from cogs.runtime.tasks import now
from cogs.ui import standings, words
from data.standings import ladders, ratings, seasons
from data.standings.ladders import Ladder
from data.standings.ratings import ALL_GAMES
from engine.registry import GAMES

log = logging.getLogger(__name__)


async def recount(host: Host, guild: int) -> bool:
    """Returns whether it finished. After a shutdown it goes on from where it stopped."""
    while not host.tasks.closing:
        if not await ratings.recount(host.db, guild):
            return True
    return False


async def recount_all(host: Host) -> None:
    for guild in await ratings.recounting(host.db):
        await recount(host, guild)


async def champions(host: Host, season: seasons.Season) -> str:
    leaders = {
        key: await ladders.leaders(host.db, Ladder(season.guild, season.number, key))
        for key in (ALL_GAMES, *GAMES)
    }
    return standings.champions(season, leaders)


async def announce(host: Host, season: seasons.Season) -> None:
    """If Discord is in trouble, this is tried again. If it refuses, `/champions` still has them."""
    text = (
        f"{await champions(host, season)}\nSeason {season.number + 1} has begun, and everybody starts level."
    )
    channel = host.client.get_partial_messageable(season.channel or 0, guild_id=season.guild)
    try:
        await host.link.request(
            channel.send(words.clip(text, 2000), nonce=f"{season.guild:x}s{season.number}")
        )
    except TROUBLE as error:
        log.warning("Could not announce season %d of server %d: %s", season.number, season.guild, error)
        if failure_of(error) == "passing":
            return
    await seasons.announced(host.db, season)


async def announce_all(host: Host, guild: int | None = None) -> None:
    for season in await seasons.to_announce(host.db, now()):
        if guild in (None, season.guild) and host.client.get_guild(season.guild) and not host.tasks.closing:
            await announce(host, season)
