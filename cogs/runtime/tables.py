"""Which of a server's tables somebody may see."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import discord

from cogs.runtime.store import Store
from data import games, tables
from engine.host.hosted import HostedGame


def seen_by(member: discord.Member) -> Callable[[int], bool]:
    """Whether they see a channel. It remembers its answers, so it serves one request."""
    known: dict[int, bool] = {}

    def sees(home: int) -> bool:
        if home not in known:
            channel = member.guild.get_channel(home)
            known[home] = channel is not None and channel.permissions_for(member).view_channel
        return known[home]

    return sees


def shown_in(hub: discord.abc.GuildChannel) -> Callable[[int], bool]:
    """Whether a hub may tell of a channel's games: nobody who sees the hub is shut out of that channel."""

    def viewers(channel: discord.abc.GuildChannel) -> dict[int, bool]:
        said = ((target.id, overwrite.view_channel) for target, overwrite in channel.overwrites.items())
        return {target: may for target, may in said if may is not None}

    def sees(home: int) -> bool:
        if (channel := hub.guild.get_channel(home)) is None:
            return False
        rules = viewers(channel)
        is_open = all(rules.values()) and channel.permissions_for(hub.guild.default_role).view_channel
        return is_open or rules == viewers(hub)

    return sees


def listed(
    store: Store, guild: int, sees: Callable[[int], bool], *, lobbies: bool, before: int = tables.NEWEST
) -> Iterator[HostedGame]:
    """The newest first. Each is loaded only when it is reached."""
    for number, home in tables.newest_first(store.db, guild, lobbies=lobbies, before=before):
        if sees(home):
            with suppress(games.Damaged):
                yield store.look(number).game
