"""When a player is around: /settings and /away."""

from typing import Literal

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.base import HostCog, Typed, guarded
from cogs.hosting import people
from cogs.ui.controls import SELECT_LIMIT, whisper
from data import settings
from engine.core.errors import Refused
from engine.host import absence, hours
from engine.host.sitting import Preferences


def _describe(chosen: Preferences) -> str:
    span = (chosen.hours.quiet_from, chosen.hours.quiet_until)
    quiet = " to ".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in span)
    return (
        f"**Time zone:** `{chosen.hours.zone}`\n"
        f"**Quiet hours:** {quiet if chosen.hours.length else 'none'}\n"
        f"**DMs on your turn:** {'on' if chosen.dms else 'off'}\n"
        "-# In quiet hours your clock stops and your ping waits, except at live pace. "
        "Change any of these with the options of `/settings`."
    )


class Presence(HostCog):
    @app_commands.command(name="settings", description="Your time zone, quiet hours and DMs")
    @app_commands.describe(
        time_zone="Type your nearest big city",
        quiet_hours="When your clock stops, such as 22-7, or off",
        dms="Also send a DM when it is your turn",
    )
    @guarded
    async def preferences(
        self,
        interaction: discord.Interaction,
        time_zone: Typed | None = None,
        quiet_hours: Typed | None = None,
        dms: bool | None = None,
    ) -> None:
        before = await settings.preferences(self.host.db, interaction.user.id)
        zone = hours.read_zone(time_zone) if time_zone else before.hours.zone
        quiet = hours.read_hours(zone, quiet_hours) if quiet_hours else replace(before.hours, zone=zone)
        chosen = Preferences(quiet, before.dms if dms is None else dms)
        if chosen != before:
            await people.prefer(self.host, interaction.user.id, chosen)
        await whisper(interaction, _describe(chosen))

    @preferences.autocomplete("time_zone")
    async def zones(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=zone, value=zone) for zone in hours.matching_zones(typed)[:SELECT_LIMIT]
        ]

    @app_commands.command(description="Take a holiday from all your running games")
    @app_commands.describe(
        days="How many days. 0 means that you are back",
        table=f"Let a stand-in play, or ask the table to wait ({absence.LONGEST_WAIT} days a game at most)",
    )
    @guarded
    async def away(
        self,
        interaction: discord.Interaction,
        days: app_commands.Range[int, 0, absence.LONGEST_AWAY],
        table: Literal["stand-in", "wait"] = "stand-in",
    ) -> None:
        user = interaction.user.id
        outcomes = await people.in_each_game(
            self.host, user, lambda room: absence.go_away(room, user, days, table == "wait")
        )
        if not outcomes:
            raise Refused("You are in no games, so there is nobody to tell.")
        done = (
            "You are back."
            if not days
            else "The table will wait."
            if table == "wait"
            else "A stand-in plays."
        )
        await whisper(
            interaction,
            "\n".join(f"<#{room.sitting.place.channel}>: {refusal or done}" for room, refusal in outcomes),
        )
