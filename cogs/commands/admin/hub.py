"""/admin hub."""

from contextlib import suppress

import discord
from discord import app_commands

from cogs.commands.base import HostCog, guarded
from cogs.commands.replies import whisper
from cogs.runtime import places, roles, threads
from cogs.runtime.link import TROUBLE
from cogs.runtime.tasks import now
from cogs.ui import words
from cogs.ui.notices import OBSTACLES
from data import hubs
from engine.core.errors import Refused

_NONE = "This server has no hub. `/admin hub channel:` makes a text or forum channel its home for games."


class HubTools(HostCog):
    @app_commands.command(description="See or choose this server's home for games")
    @app_commands.describe(
        channel="A text or forum channel. Paddock keeps a post there, and gives each game a thread",
        role="A role to ping for a new table, once an hour at most. @everyone clears it",
        remove="Stop using a hub. Its games go on",
    )
    @guarded
    async def hub(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | discord.ForumChannel | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        db, admin = self.host.db, interaction.user
        assert isinstance(admin, discord.Member)
        guild, old = admin.guild, hubs.of(db, admin.guild.id)
        if remove and (channel or role):
            raise Refused("Give `remove` by itself, or leave it out.")
        if remove:
            await hubs.remove(db, guild.id)
            await whisper(interaction, "This server has no hub now. Its games go on." if old else _NONE)
        elif channel or old:
            choice = _choice(admin, old, channel, role)
            await hubs.choose(db, guild.id, choice, now())
            self.host.client.dispatch("hub_changed")
            await whisper(interaction, _describe(guild, choice, None if channel else old))
        else:
            raise Refused(_NONE)
        if old and (remove or (channel and channel.id != old.choice.channel)):
            await self._take_down(old)

    async def _take_down(self, old: hubs.Hub) -> None:
        if old.post.channel and old.post.message:
            channel = self.host.client.get_partial_messageable(old.post.channel, guild_id=old.guild)
            with suppress(*TROUBLE):
                await self.host.link.request(channel.get_partial_message(old.post.message).delete())


def _choice(
    admin: discord.Member, old: hubs.Hub | None, channel: threads.Parent | None, role: discord.Role | None
) -> hubs.Choice:
    """What is not given stays as it was."""
    if channel and (lacking := places.missing_for_hub(channel)):
        raise Refused(
            f"Paddock needs these permissions in {channel.mention} first: **{', '.join(lacking)}**."
        )
    if isinstance(channel, discord.ForumChannel) and channel.flags.require_tag:
        raise Refused("That forum requires a tag on each post. Turn that off, or choose another channel.")
    kept = old.choice if old else hubs.Choice(0)
    home = channel.id if channel else kept.channel
    if role is None:
        return hubs.Choice(home, kept.role, kept.is_self_service)
    if role.is_default():
        return hubs.Choice(home)
    return hubs.Choice(home, role.id, roles.may_hand_out(admin, role) and not roles.why_not_handed_out(role))


def _describe(guild: discord.Guild, choice: hubs.Choice, before: hubs.Hub | None) -> str:
    channel = guild.get_channel(choice.channel)
    if not isinstance(channel, threads.Parent):
        return "⚠️ The hub's channel was deleted. Choose another with `/admin hub channel:`."
    granted, role = channel.permissions_for(guild.me), guild.get_role(choice.role or 0)
    lines = [f"**Hub:** {channel.mention}. Paddock keeps one post there, and games opened there get threads."]
    if lacking := places.missing_for_hub(channel):
        lines.append(f"⚠️ Paddock cannot work there without **{', '.join(lacking)}**.")
    elif before and before.post.trouble:
        lines.append(f"⚠️ Its last post failed, and is being tried again: {OBSTACLES[before.post.trouble]}.")
    if isinstance(channel, discord.ForumChannel):
        lines.append("-# Pin its **Find a game** post, so that it stays at the top.")
    elif not granted.pin_messages:
        lines.append("-# Paddock lacks **Pin Messages** there, so pin its post yourself.")
    if role is None:
        return words.lines(*lines, "**Pinged for a new table:** nobody. `role:` names a role.")
    lines.append(f"**Pinged for a new table:** {role.mention}, once an hour at most.")
    if not (role.mentionable or granted.mention_everyone):
        lines.append("⚠️ That will ping nobody until the role's settings allow anyone to mention it.")
    if not choice.is_self_service:
        why = roles.why_not_handed_out(role) or "it must be chosen by somebody who can manage that role"
        lines.append(
            f"-# The post has no button to take that role: {why}. Mend that, and give `role:` again."
        )
    return words.lines(*lines)
