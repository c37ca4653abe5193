"""Who is asking, and which games they may reach."""

from collections.abc import Coroutine
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

import discord

from cogs.runtime.answering import in_time
from cogs.runtime.link import TROUBLE, Link
from engine.core.errors import Refused
from engine.host.hosted import HostedGame
from engine.host.people import NO_SERVER, Place

T = TypeVar("T")


@dataclass(frozen=True)
class Asker:
    """A member of a server, or a user in a DM."""

    user: discord.User | discord.Member
    guild: int  # NO_SERVER in a DM.
    channel: int
    interaction: discord.Interaction
    as_admin: bool = False  # Set by /admin alone, once it has checked their permission.

    @classmethod
    def of(cls, interaction: discord.Interaction, *, as_admin: bool = False) -> "Asker":
        guild, channel = interaction.guild_id or NO_SERVER, interaction.channel_id or 0
        return cls(interaction.user, guild, channel, interaction, as_admin)


class Bot(Enum):
    ITSELF = "the bot"


BOT = Bot.ITSELF
Actor = Asker | Bot


class Hidden(Refused):
    """They may not see that game."""


class Unchecked(Refused):
    def __init__(self) -> None:
        super().__init__(
            "Discord did not say whether you can see that game's channel, so nothing was changed. "
            "Try again soon, or in the channel itself."
        )


class Access:
    """Which channels a user can see. It keeps Discord's answers, so it serves one request only."""

    def __init__(self, link: Link, user: int) -> None:
        self._link, self._user = link, user
        self._members: dict[int, discord.Member | None] = {}
        self._places: dict[Place, bool] = {}
        self._silent: set[int] = set()  # Servers about which Discord has failed to answer.
        self.requests = 0

    async def reaches(self, game: HostedGame) -> bool:
        """Raises Unchecked if Discord does not say."""
        place, has_played = game.place, self._has_played(game)
        if place.guild == NO_SERVER:
            return has_played
        if (member := await self._member_of(place.guild)) is None:
            return False
        if place.channel is None and has_played:  # Its thread is about to be opened.
            place = Place(place.guild, place.parent)
        if member.guild.get_channel(place.parent or place.channel or 0) is None:
            return has_played  # Nobody knows who else could see a deleted channel.
        if place not in self._places:
            self.requests += place.private
            seeing = can_see(self._link, member, place)
            self._places[place] = await (self._ask(place.guild, seeing) if place.private else seeing)
        return self._places[place]

    def _has_played(self, game: HostedGame) -> bool:
        return any(seat.has_held(self._user) for seat in game.seats)

    async def _member_of(self, guild_id: int) -> discord.Member | None:
        if guild_id not in self._members:
            if (guild := self._link.client.get_guild(guild_id)) is None:
                return None
            if guild.unavailable or guild_id in self._silent:
                raise Unchecked
            self.requests += 1
            self._members[guild_id] = await self._ask(
                guild_id, self._link.find(guild.fetch_member(self._user))
            )
        return self._members[guild_id]

    async def _ask(self, guild: int, question: Coroutine[Any, Any, T]) -> T:
        try:
            return await self._wait_for(question)
        except TROUBLE:
            self._silent.add(guild)
            raise Unchecked from None

    async def _wait_for(self, question: Coroutine[Any, Any, T]) -> T:
        return await question


class Sight(Access):
    """Which games somebody may see from where they ask. If Discord is slow, it acknowledges them."""

    def __init__(self, link: Link, asker: Asker) -> None:
        super().__init__(link, asker.user.id)
        self._asker = asker
        if isinstance(asker.user, discord.Member):
            self._members[asker.guild] = asker.user

    async def covers(self, game: HostedGame) -> bool:
        """A member sees the games of channels that they can see. From elsewhere it takes a seat too."""
        if game.place.channel == self._asker.channel:
            return True
        return (game.place.guild == self._asker.guild or self._has_played(game)) and await self.reaches(game)

    async def _wait_for(self, question: Coroutine[Any, Any, T]) -> T:
        return await in_time(self._asker.interaction, question)


async def can_see(link: Link, member: discord.Member, place: Place) -> bool:
    channel = member.guild.get_channel(place.parent or place.channel or 0)
    if channel is None or not (granted := channel.permissions_for(member)).view_channel:
        return False
    if not place.private or granted.manage_threads:
        return True
    return place.channel is not None and await is_in_thread(link, place.channel, member.id)


async def is_in_thread(link: Link, thread: int, user: int) -> bool:
    return await link.find(link.client.http.get_thread_member(thread, user)) is not None
