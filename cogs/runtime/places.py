"""Channels: what the bot needs in them, and who may play in them."""

import discord

from cogs.runtime import actors
from cogs.runtime.link import Link
from engine.core.errors import Refused
from engine.host import posting
from engine.host.delivery import Obstacle
from engine.host.edit import GameEdit
from engine.host.people import Place

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    create_public_threads=True,
    create_private_threads=True,
    send_messages_in_threads=True,
    pin_messages=True,  # The hub's post.
).value

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
    "create_private_threads": "Create Private Threads",
}


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=discord.Permissions(INVITE_PERMISSIONS))


def place_of(channel: object) -> Place:
    if isinstance(channel, discord.Thread):
        return Place(channel.guild.id, channel.id, channel.parent_id, channel.is_private())
    if isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.StageChannel):
        return Place(channel.guild.id, channel.id)
    raise Refused("Games are played in a server's text channels and threads.")


def missing(granted: discord.Permissions, *more: str, in_thread: bool) -> list[str]:
    needed = [
        "view_channel",
        "send_messages_in_threads" if in_thread else "send_messages",
        "attach_files",
        *more,
    ]
    return [
        _NAMES[name]
        for name in dict.fromkeys(needed)
        if not (granted.administrator or getattr(granted, name))
    ]


def require(granted: discord.Permissions, *more: str, in_thread: bool, where: str = "") -> None:
    if lacking := missing(granted, *more, in_thread=in_thread):
        raise Refused(
            f"Paddock needs these permissions {f'in {where}' if where else 'there'} first: "
            f"**{', '.join(lacking)}**. Ask an admin to run `/admin check`."
        )


def takes_private_threads(channel: object) -> bool:
    return isinstance(channel, discord.TextChannel) and not channel.is_news()


def to_open_a_thread(parent: object, *, private: bool = False) -> str:
    """The permission that it takes."""
    if isinstance(parent, discord.ForumChannel):
        return "send_messages"
    return "create_private_threads" if private else "create_public_threads"


def granted_in(channel: discord.abc.GuildChannel) -> discord.Permissions:
    """A text channel's own method drops Attach Files along with Send Messages, even for its threads."""
    return discord.abc.GuildChannel.permissions_for(channel, channel.guild.me)


def missing_for_hub(channel: discord.abc.GuildChannel) -> list[str]:
    return missing(granted_in(channel), "send_messages", to_open_a_thread(channel), in_thread=True)


async def require_posting(link: Link, place: Place, granted: discord.Permissions) -> None:
    """Refuses unless the bot can post there. Permissions do not tell whether it is in a private thread."""
    require(granted, in_thread=place.parent is not None)
    me = link.client.user
    needs_adding = place.private and not granted.manage_threads
    if needs_adding and place.channel and me and not await actors.is_in_thread(link, place.channel, me.id):
        raise Refused(f"Paddock is not in that private thread. Mention {me.mention} there, then try again.")


async def require_player(link: Link, member: discord.Member, place: Place) -> None:
    if member.bot or not await actors.can_see(link, member, place):
        raise Refused("A seat can only go to a person who can see the game's channel.")


def obstacle_in(channel: object, granted: discord.Permissions) -> Obstacle | None:
    """Why that channel plainly takes no posts."""
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        return "locked"
    return "forbidden" if missing(granted, in_thread=isinstance(channel, discord.Thread)) else None


def known_obstacle(client: discord.Client, place: Place) -> Obstacle | None:
    """From the cache, which saves a request that would be refused."""
    guild = client.get_guild(place.guild)
    channel = guild.get_channel(place.parent or place.channel or 0) if guild else None
    if channel is None:
        return None
    granted = granted_in(channel)
    return "forbidden" if missing(granted, in_thread=place.parent is not None) else None


def review(edit: GameEdit, channel: object, granted: discord.Permissions) -> None:
    """Parks a game if its channel plainly takes no posts. Otherwise, a parked game gets another try."""
    if edit.game.result and not edit.delivery.outbox:
        return
    if obstacle := obstacle_in(channel, granted):
        posting.park(edit, obstacle)
    elif edit.delivery.parked:
        edit.delivery.retry_at = 0
