"""When a player is around: /settings and /away."""

from typing import Literal

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.commands.base import HostCog, Typed, guarded
from cogs.commands.replies import show, whisper
from cogs.runtime import people
from cogs.runtime.actors import Asker
from cogs.runtime.tasks import now
from cogs.ui import inbox, words
from cogs.ui.controls import SELECT_LIMIT, TEXT_LIMIT, card
from data import settings
from engine.core.phrases import counted
from engine.host import absence, zones
from engine.host.clocks import DAY, Hours
from engine.host.hosted import HostedGame
from engine.host.people import Holiday, Preferences


def _describe(chosen: Preferences) -> str:
    zone = chosen.hours.zone
    span = (chosen.hours.quiet_from, chosen.hours.quiet_until)
    quiet = " to ".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in span)
    why = f". {inbox.DMS_WERE_CLOSED}" * chosen.dms_were_closed
    return (
        f"**Time zone:** `{zones.zone_name(zone)}`, where it is {zones.local_time(zone, now())}\n"
        f"**Quiet hours:** {quiet if chosen.hours.length else 'none'}\n"
        f"**DMs on your turn:** {'on' if chosen.dms else 'off'}{why}\n"
        f"**Text boards:** {'on' if chosen.text_boards else 'off'}\n"
        "-# In quiet hours your clock stops and your pings wait, except where a turn lasts minutes. "
        "Change any of these with the options of `/settings`."
    )


def _meanwhile(game: HostedGame, user: int, holiday: Holiday | None) -> str:
    if holiday is None:
        return "The table waits for your moves."
    if holiday.table_waits:
        return "The table will wait."
    if game.seats[game.seat_of(user)].is_holiday_excused:
        return "A stand-in plays."
    return "A stand-in plays. You have made no move there yet, so its turns count as missed."


class Presence(HostCog):
    @app_commands.command(name="settings", description="Your time zone, quiet hours, DMs and text boards")
    @app_commands.describe(
        time_zone="A big city, a country, PST, UTC+2, or the time that it is now where you are",
        quiet_hours="When your clock stops, such as 22-7, or off",
        dms="Also send a DM when you are called",
        text_boards="Give positions in words, in place of pictures, wherever only you see them",
    )
    @guarded
    async def preferences(
        self,
        interaction: discord.Interaction,
        time_zone: Typed | None = None,
        quiet_hours: Typed | None = None,
        dms: bool | None = None,
        text_boards: bool | None = None,
    ) -> None:
        before = settings.preferences(self.host.db, interaction.user.id)
        zone = zones.read_zone(time_zone, now()) if time_zone else before.hours.zone
        hours = (
            Hours(zone, *zones.read_quiet_hours(quiet_hours))
            if quiet_hours
            else replace(before.hours, zone=zone)
        )
        chosen = replace(
            before,
            hours=hours,
            dms=before.dms if dms is None else dms,
            dms_were_closed=before.dms_were_closed and dms is None,
            text_boards=before.text_boards if text_boards is None else text_boards,
        )
        if chosen != before:
            await people.prefer(self.host, interaction.user.id, chosen)
        await whisper(interaction, _describe(chosen))

    @preferences.autocomplete("time_zone")
    async def time_zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        found = zones.suggest_zones(typed, now(), SELECT_LIMIT)
        return [app_commands.Choice(name=name, value=value) for name, value in found]

    @app_commands.command(description="Take a holiday from all your games")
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
        db, user = self.host.db, interaction.user.id
        holiday = Holiday(now() + days * DAY, table_waits=table == "wait") if days else None
        await settings.set_preferences(db, user, replace(settings.preferences(db, user), holiday=holiday))
        mine, unchecked = await people.games_in_sight(self.host, Asker.of(interaction))
        titles = {edit.game.id: inbox.title(edit.game) for edit in mine}
        outcomes = await people.in_each_game(
            self.host, titles, lambda edit: absence.go_away(edit, user, holiday)
        )
        done = {edit.game.id: _meanwhile(edit.game, user, holiday) for edit in mine}
        lead = "You are back."
        if holiday:
            lead = f"You are away until {words.when(holiday.until, 'f')}. `/away days:0` ends that sooner."
        # Refusals come first, in case the list is cut.
        games = [f"⚠️ {titles[game]}: {refusal}" for game, refusal in outcomes.items() if refusal]
        games += [f"{titles[game]}: {done[game]}" for game, refusal in outcomes.items() if not refusal]
        if unchecked:
            games.insert(0, f"⚠️ Discord did not answer about {counted(unchecked, 'game')}. Repeat this soon.")
        text = words.lines(lead, *games or ["You are in no games just now."])
        await show(interaction, card(words.clip(text, TEXT_LIMIT)))
