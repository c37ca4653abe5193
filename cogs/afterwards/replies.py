"""What the commands about past games share."""

import discord

from cogs.hosting import places
from cogs.hosting.host import Host
from cogs.ui.controls import is_on_a_card
from engine.core.errors import Refused
from engine.host.sitting import Place, Room, Sitting

WHICH_GAME = "The game's number, from /history. By default, this channel's"
AS_TEXT = "Use words instead of a picture"
SHARE = "Show it to everyone in this channel"


async def acknowledge(interaction: discord.Interaction, share: bool = False) -> None:
    """Buys time for `controls.show`, which then fills the private card that was pressed, or a new one."""
    await interaction.response.defer(ephemeral=not share, thinking=not is_on_a_card(interaction))


class Sight:
    """Which past games the asker may see: those of channels that they can see now."""

    def __init__(self, host: Host, interaction: discord.Interaction) -> None:
        self._host, self._interaction = host, interaction
        self._seen: dict[Place, bool] = {}
        self.requests = 0  # Only Discord knows who is in a private thread.

    async def covers(self, sitting: Sitting) -> bool:
        member, place = self._interaction.user, sitting.place
        if not isinstance(member, discord.Member):
            return False
        if member.guild.get_channel(place.parent or place.channel) is None:
            # Nobody knows who could see a deleted channel, apart from those who played there.
            return any(member.id in (seat.user, seat.starter) for seat in sitting.seats)
        if place not in self._seen:
            if place.private:
                self.requests += 1
                await self._host.pacer.wait()
            self._seen[place] = await places.can_see(self._host.client, member, place)
        return self._seen[place]


async def visible_game(host: Host, interaction: discord.Interaction, game: int | None) -> Room:
    """A game that has begun: this channel's, unless a number is given."""
    room = await host.look(game or await host.game_in(interaction.channel_id), interaction.guild_id or 0)
    here = room.sitting.place.channel == interaction.channel_id
    if not (here or await Sight(host, interaction).covers(room.sitting)):
        raise Refused("That game was played in a channel that you cannot see.")
    if not room.sitting.turns:
        raise Refused("That game has not begun. `/history` lists past games.")
    if room.started is None:
        raise Refused("This version of Paddock cannot read that game.")
    return room
