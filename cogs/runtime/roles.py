"""The role that a hub pings, which members may give themselves only if it is good for nothing else."""

import discord


def why_not_handed_out(role: discord.Role) -> str:
    """Empty if the bot can give it to whoever asks."""
    guild = role.guild
    if role.permissions.value & ~guild.default_role.permissions.value:
        return "it carries permissions of its own"
    if any(channel.overwrites_for(role).pair()[0].value for channel in guild.channels):
        return "a channel grants it permissions"
    if not guild.me.guild_permissions.manage_roles:
        return "Paddock lacks the **Manage Roles** permission"
    return "" if role.is_assignable() else "it must stand below Paddock's own role"


def may_hand_out(admin: discord.Member, role: discord.Role) -> bool:
    """The bot must not do for an admin what Discord would not let them do."""
    is_owner = admin.id == admin.guild.owner_id
    return is_owner or (admin.guild_permissions.manage_roles and admin.top_role > role)
