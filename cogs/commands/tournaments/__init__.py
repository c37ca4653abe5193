"""/tournament."""

import asyncio
import re
from contextlib import suppress
from io import BytesIO
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.base import (
    CAPTION,
    GAME_CHOICES,
    Press,
    Typed,
    choices_of,
    control,
    guarded,
    whole_number,
    without_caption,
)
from cogs.commands.replies import AS_TEXT, show, whisper
from cogs.commands.terms import allowed_place, preset_choices, usual_terms
from cogs.commands.tournaments.base import can_see, require_organiser
from cogs.commands.tournaments.card import CardControls
from cogs.runtime import places
from cogs.runtime.answering import acknowledge
from cogs.runtime.host import new_seed
from cogs.runtime.tasks import now
from cogs.ui import words
from cogs.ui.controls import SELECT_LIMIT, button, card, row
from cogs.ui.tournaments import cards, standings
from data import lists, tournaments
from engine.club.tournaments import dates, entries, progress
from engine.club.tournaments.hosted import HostedTournament
from engine.club.tournaments.model import Tournament
from engine.club.tournaments.terms import LONGEST_NAME, MOST_ROUNDS, USUAL_ROUNDS, read_name, settle_terms
from engine.core.contract import MOST_SEATS
from engine.core.errors import Refused
from engine.host.clocks import DAY
from engine.host.terms import PACE, TURN_SECONDS
from engine.host.zones import zone_name

_WHICH = "Which tournament. By default, yours or this channel's"
_USUAL_SIGNUP = 7 * DAY
_PACES = [choice for choice in choices_of(PACE) if TURN_SECONDS[choice.value]]


@app_commands.guild_only()
class Tournaments(
    CardControls,
    commands.GroupCog,
    group_name="tournament",
    group_description="Leagues and cups that run themselves",
):
    @app_commands.command(description="Open a tournament's sign-up in this channel. For organisers")
    @app_commands.describe(
        name="What it is called",
        game="The game to play",
        rounds=f"How many games each player gets. By default, {USUAL_ROUNDS}",
        table="Players at a table. By default, 4",
        pace="How long each turn may take",
        preset="A ready-made set of options, by name",
        pairing="league: meet many rivals, over days. swiss: play those near you in the standings",
        final="Whether the best play a final. By default, they do",
        starts="Such as Friday 8pm, in your time zone. By default, in a week or on Start",
        repeat="Open the next sign-up when this one ends",
    )
    @app_commands.choices(game=GAME_CHOICES, pace=_PACES)
    @guarded
    async def create(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME],
        game: str,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        table: app_commands.Range[int, 2, MOST_SEATS] | None = None,
        pace: str | None = None,
        preset: Typed | None = None,
        pairing: Literal["league", "swiss"] = "league",
        final: bool = True,
        starts: Typed | None = None,
        repeat: bool = False,
    ) -> None:
        require_organiser(interaction)
        if not isinstance(channel := interaction.channel, discord.TextChannel):
            raise Refused("Each table gets a thread, so create a tournament in a text channel.")
        places.require(
            interaction.app_permissions, "create_public_threads", "send_messages_in_threads", in_thread=False
        )
        allowed_place(self.host.db, interaction)
        each_game = usual_terms(self.host.db, interaction, game, pace)
        terms = settle_terms(
            each_game.with_preset(without_caption(preset)) if preset else each_game,
            pairing=pairing,
            rounds=rounds,
            table_size=table,
            has_final=final,
            repeats=repeat,
        )
        zone = self._zone(interaction)
        starts_at = (
            dates.read_start(without_caption(starts), zone, now()) if starts else now() + _USUAL_SIGNUP
        )
        tournament = Tournament(
            name=read_name(name), terms=terms, seed=new_seed(), starts_at=starts_at, zone=zone
        )
        hosted = await self.host.tournaments.create(tournament, channel.guild.id, channel.id)
        await show(interaction, cards.start_shown_back(hosted, was_chosen=starts is not None))

    @create.autocomplete("preset")
    async def presets(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return preset_choices(interaction, typed)

    @create.autocomplete("starts")
    async def starts(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """Shows what has been typed as it would be read."""
        zone, choices = self._zone(interaction), []
        for text in [without_caption(typed)] if typed.strip() else ["in 1 hour", "8pm", "saturday 8pm"]:
            with suppress(Refused):
                shown = dates.show(dates.read_start(text, zone, now()), zone)
                choices.append(
                    app_commands.Choice(name=f"{shown}{CAPTION}{zone_name(zone)} time", value=shown)
                )
        return choices

    @app_commands.command(name="show", description="A tournament's standings, and your next table")
    @app_commands.describe(name=_WHICH, text=AS_TEXT)
    @guarded
    async def show_one(
        self, interaction: discord.Interaction, name: Typed | None = None, text: bool = False
    ) -> None:
        await self._show(interaction, await self._find(interaction, name), 0, as_text=text or None)

    @app_commands.command(description="Take a player out of a tournament for good. For organisers")
    @app_commands.describe(member="The player", name=_WHICH)
    @guarded
    async def remove(
        self, interaction: discord.Interaction, member: discord.User, name: Typed | None = None
    ) -> None:
        require_organiser(interaction)
        hosted = await self._find(interaction, name)
        entries.remove(hosted.tournament, member.id)  # A trial, which is not saved.
        text = (
            f"Remove **{words.safe(member.display_name)}** from **{words.safe(hosted.tournament.title)}**?\n"
            "They cannot rejoin or win. A game that has begun goes on with them."
        )
        confirm = button("Remove them", "tourremove", 0, f"{hosted.id}:{member.id}", "danger")
        await show(interaction, card(text, row(confirm)))

    @control("tourremove")
    async def confirm_removal(self, press: Press) -> None:
        require_organiser(press.interaction)
        number, _, user = press.argument.partition(":")
        async with self._edit(press.interaction, whole_number(number)) as tournament:
            entries.remove(tournament, whole_number(user))
        await show(press.interaction, card(f"<@{user}> is out of **{words.safe(tournament.title)}**."))

    @app_commands.command(description="Call a tournament off. For organisers")
    @app_commands.describe(name=_WHICH)
    @guarded
    async def cancel(self, interaction: discord.Interaction, name: Typed | None = None) -> None:
        require_organiser(interaction)
        try:
            hosted = await self._find(interaction, name)
        except tournaments.Damaged as damage:
            await tournaments.write_off(self.host.db, damage.number)
            await whisper(interaction, f"{damage} It is now erased, and its name is free again.")
            return
        entries.check_not_over(hosted.tournament)
        text = (
            f"Cancel **{words.safe(hosted.tournament.title)}**?\n"
            "It will have no champion, and will not repeat. Games that have begun go on as ordinary ones."
        )
        await show(interaction, card(text, row(button("Cancel it", "tourcancel", 0, hosted.id, "danger"))))

    @control("tourcancel")
    async def confirm_cancel(self, press: Press) -> None:
        require_organiser(press.interaction)
        async with self._edit(press.interaction, press.number) as tournament:
            progress.cancel(tournament, now())
        await show(press.interaction, card(f"**{words.safe(tournament.title)}** is cancelled."))

    @app_commands.command(description="Save every table's result as a spreadsheet. For organisers")
    @app_commands.describe(name=_WHICH)
    @guarded
    async def csv(self, interaction: discord.Interaction, name: Typed | None = None) -> None:
        require_organiser(interaction)
        hosted = await self._find(interaction, name)
        if not hosted.tournament.tables:
            raise Refused(f"**{words.safe(hosted.tournament.title)}** has no tables to list.")
        await acknowledge(interaction)
        filename = f"tournament-{hosted.id}.csv"
        file = discord.File(BytesIO(await asyncio.to_thread(standings.spreadsheet, hosted)), filename)
        view = card(f"**{words.safe(hosted.tournament.title)}**", discord.ui.File(f"attachment://{filename}"))
        await show(interaction, view, [file])

    @show_one.autocomplete("name")
    @remove.autocomplete("name")
    @cancel.autocomplete("name")
    @csv.autocomplete("name")
    async def names(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        shown = [
            f"{listed.title}{CAPTION}{'over' if listed.is_over else 'open'}, no. {listed.id}"
            for listed in await self._matching(interaction, typed)
        ]
        return [app_commands.Choice(name=name, value=name) for name in shown[:SELECT_LIMIT]]

    async def _matching(self, interaction: discord.Interaction, typed: str) -> list[tournaments.Listed]:
        """Of those that the asker may see, the likeliest first."""
        asker = interaction.guild_id or 0, interaction.user.id, interaction.channel_id or 0
        visible = [
            one
            for one in await tournaments.of_server(self.host.db, *asker)
            if can_see(interaction, one.channel)
        ]
        if picked := re.search(rf"{CAPTION}\w+, no\. (\d+)$", typed):
            return [listed for listed in visible if str(listed.id) == picked[1]]
        wanted = " ".join(typed.strip(" \"'").casefold().split())
        matching = [listed for listed in visible if wanted in listed.title.casefold()]
        return sorted(matching, key=lambda listed: listed.title.casefold() != wanted)

    async def _find(self, interaction: discord.Interaction, name: str | None) -> HostedTournament:
        game = None if name else lists.in_channel(self.host.db, interaction.channel_id or 0)
        if game and (number := self.host.store.look(game).game.terms.tournament):
            return self._look(interaction, number)
        for listed in await self._matching(interaction, name or ""):
            return self._look(interaction, listed.id)
        raise Refused(
            tournaments.NO_SUCH
            if name
            else "There is no tournament here yet. An organiser can `/tournament create` one."
        )
