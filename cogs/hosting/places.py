"""Channels: what the bot needs in them, and who may see into them."""

import discord

from engine.core.errors import Refused
from engine.host import outbox
from engine.host.sitting import Place, Room

INVITE_PERMISSIONS = 309237763072

# Why a game is parked.
GONE, LOCKED, FORBIDDEN = "the channel was deleted", "the thread is locked", "it lacks a permission"

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
}


def place_of(channel: object) -> Place:
    if isinstance(channel, discord.Thread):
        return Place(channel.guild.id, channel.id, channel.parent_id, channel.is_private())
    if isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.StageChannel):
        return Place(channel.guild.id, channel.id)
    raise Refused("Games are played in a server's text channels and threads.")


def missing(granted: discord.Permissions, in_thread: bool, *more: str) -> list[str]:
    needed = [
        "view_channel",
        "send_messages_in_threads" if in_thread else "send_messages",
        "attach_files",
        *more,
    ]
    return [_NAMES[name] for name in needed if not (granted.administrator or getattr(granted, name))]


def require(granted: discord.Permissions, in_thread: bool, *more: str) -> None:
    if lacking := missing(granted, in_thread, *more):
        raise Refused(f"Paddock needs these permissions there first: **{', '.join(lacking)}**. Ask an admin.")


def review(room: Room, channel: object, granted: discord.Permissions) -> None:
    """Parks a game if its channel plainly takes no posts. Otherwise, a parked game gets another try."""
    is_thread = isinstance(channel, discord.Thread)
    if room.sitting.phase == "over" and not room.sitting.outbox:
        return
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        outbox.park(room, LOCKED)
    elif missing(granted, is_thread):
        outbox.park(room, FORBIDDEN)
    elif room.sitting.parked:
        outbox.unpark(room.sitting)


async def can_see(client: discord.Client, member: discord.Member, place: Place) -> bool:
    guild = client.get_guild(place.guild)
    channel = guild.get_channel(place.parent or place.channel) if guild else None
    if channel is None or not (granted := channel.permissions_for(member)).view_channel:
        return False
    if place.private and not granted.manage_threads:
        try:
            await client.http.get_thread_member(place.channel, member.id)
        except discord.HTTPException:
            return False
    return True


async def require_player(client: discord.Client, member: discord.Member, place: Place) -> None:
    if member.bot or not await can_see(client, member, place):
        raise Refused("A seat can only go to a person who can see the game's channel.")
