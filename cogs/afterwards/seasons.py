"""Work on the standings that outlives a command: recomputing ratings, and announcing champions."""

import logging

from cogs.hosting import postman
from cogs.hosting.host import Host, now
from cogs.ui import standings, words
from data.standings import ladders, ratings, seasons
from data.standings.ladders import Ladder
from data.standings.ratings import ALL_GAMES
from engine.registry import GAMES

log = logging.getLogger(__name__)


async def recount(host: Host, guild: int) -> bool:
    """Returns whether it finished. After a shutdown it goes on from where it stopped."""
    while not host.closing:
        if not await ratings.recount(host.db, guild):
            return True
    return False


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
    await host.pacer.wait()
    try:
        await channel.send(words.clip(text, 2000), nonce=f"{season.guild:x}s{season.number}")
    except postman.TROUBLE as error:
        log.warning("Could not announce season %d of server %d: %s", season.number, season.guild, error)
        if not postman.is_refusal(error):
            return
    await seasons.announced(host.db, season)


async def announce_all(host: Host, guild: int | None = None) -> None:
    for season in await seasons.to_announce(host.db, now()):
        if guild in (None, season.guild) and host.client.get_guild(season.guild) and not host.closing:
            await announce(host, season)
