"""Who is asking, and which games they may reach."""

from dataclasses import dataclass
from enum import Enum

import discord

from cogs.runtime.link import Link
from engine.host.hosted import HostedGame
from engine.host.people import NO_SERVER, Place


@dataclass(frozen=True)
class Asker:
    """A member of a server, or a user in a DM."""

    user: discord.User | discord.Member
    guild: int  # NO_SERVER in a DM.
    channel: int
    as_admin: bool = False  # Set by /admin alone, once it has checked their permission.

    @classmethod
    def of(cls, interaction: discord.Interaction, *, as_admin: bool = False) -> "Asker":
        return cls(interaction.user, interaction.guild_id or NO_SERVER, interaction.channel_id or 0, as_admin)


class Bot(Enum):
    ITSELF = "the bot"


BOT = Bot.ITSELF
Actor = Asker | Bot


class Sight:
    """Which games somebody may see from where they ask. It keeps Discord's answers for one request."""

    def __init__(self, link: Link, asker: Asker) -> None:
        self._link, self._asker = link, asker
        self._members: dict[int, discord.Member | None] = {}
        self._places: dict[Place, bool] = {}
        self.requests = 0

    async def covers(self, game: HostedGame) -> bool:
        """A member sees the games of channels that they can see. From elsewhere it takes a seat too."""
        asker, place = self._asker, game.place
        has_played = any(seat.has_held(asker.user.id) for seat in game.seats)
        if place.channel == asker.channel:
            return True
        if place.guild == NO_SERVER:
            return has_played
        if place.guild != asker.guild and not has_played:
            return False
        if (member := await self._member_of(place.guild)) is None:
            return False
        if place.channel is None and has_played:  # Its thread is about to be opened.
            place = Place(place.guild, place.parent)
        if member.guild.get_channel(place.parent or place.channel or 0) is None:
            return has_played  # Nobody knows who else could see a deleted channel.
        if place not in self._places:
            self.requests += place.private
            self._places[place] = await can_see(self._link, member, place)
        return self._places[place]

    async def _member_of(self, guild_id: int) -> discord.Member | None:
        user = self._asker.user
        if guild_id == self._asker.guild and isinstance(user, discord.Member):
            return user
        if guild_id not in self._members:
            self._members[guild_id] = None
            if guild := self._link.client.get_guild(guild_id):
                self.requests += 1
                self._members[guild_id] = await self._link.find(guild.fetch_member(user.id))
        return self._members[guild_id]


async def can_see(link: Link, member: discord.Member, place: Place) -> bool:
    channel = member.guild.get_channel(place.parent or place.channel or 0)
    if channel is None or not (granted := channel.permissions_for(member)).view_channel:
        return False
    if not place.private or granted.manage_threads:
        return True
    return place.channel is not None and await is_in_thread(link, place.channel, member.id)


async def is_in_thread(link: Link, thread: int, user: int) -> bool:
    return await link.find(link.client.http.get_thread_member(thread, user)) is not None
