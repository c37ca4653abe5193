"""An admin's say over the standings: voiding a game, seasons, and a spreadsheet."""

import asyncio
from contextlib import suppress
from io import BytesIO

import discord
from discord import app_commands

from cogs.commands.base import GAME_CHOICES, HostCog, Number, Press, control, guarded
from cogs.commands.replies import WHICH_GAME, show
from cogs.commands.standings import LADDER_OPTIONS, choose_ladder
from cogs.runtime import places
from cogs.runtime import seasons as crowning
from cogs.runtime.actors import Asker
from cogs.runtime.answering import acknowledge
from cogs.runtime.tasks import now
from cogs.ui import standings, words
from cogs.ui.controls import button, card, row
from data import results
from data.standings import ladders, seasons
from engine.core.phrases import counted
from engine.host.delivery import Post


def _announcing_channel(interaction: discord.Interaction) -> int:
    place = places.place_of(interaction.channel)
    places.require(interaction.app_permissions, in_thread=place.parent is not None)
    return place.channel or 0


class StandingsTools(HostCog):
    @app_commands.command(description="Strike a finished game from the ratings and records")
    @app_commands.describe(game=WHICH_GAME)
    @guarded
    async def void(self, interaction: discord.Interaction, game: Number | None = None) -> None:
        number = game or self.host.game_in(interaction.channel_id, "finished")
        played = (await self.host.look(number, Asker.of(interaction, as_admin=True))).game
        await results.check_voidable(self.host.db, played.place.guild, number)
        text = (
            f"Void **game {number}**, between {', '.join(words.names(played))}?\n"
            "Ratings are recomputed without it, and its channel is told. This cannot be undone."
        )
        await show(interaction, card(text, row(button("Void it", "void", number, tone="danger"))))

    @control("void")
    async def confirm_void(self, press: Press) -> None:
        await self.admit(press.interaction)
        guild = press.interaction.guild_id or 0
        await results.void(self.host.db, guild, press.game)
        await show(press.interaction, card(f"Game {press.game} is void. Recomputing the ratings…"))
        async with self.host.edit(press.game, Asker.of(press.interaction, as_admin=True)) as edit:
            edit.announce(Post("voided"))
        if edit.game.terms.tournament:
            self.host.tournaments.announce(edit.game.terms.tournament)
        if await crowning.recount(self.host, guild):
            with suppress(discord.HTTPException):  # The card may have been dismissed meanwhile.
                await show(
                    press.interaction, card(f"Game {press.game} is void, and the ratings are recomputed.")
                )

    @app_commands.command(description="See the season, close it, or set how long seasons last")
    @app_commands.describe(
        days="End this season that many days from now, and each later one after as long. 0: never"
    )
    @guarded
    async def season(
        self, interaction: discord.Interaction, days: app_commands.Range[int, 0, 3650] | None = None
    ) -> None:
        db, guild = self.host.db, interaction.guild_id or 0
        if days is None:
            season = await seasons.look(db, guild, now())
        else:
            season = await seasons.set_length(db, guild, days, _announcing_channel(interaction), now())
        lines = [standings.season_state(season)]
        if season.days:
            length = counted(season.days, "day")
            lines.append(f"Seasons last {length}. Champions are named in <#{season.channel}>.")
        lines.append(
            "-# Closing it now names its champions in this channel, and cannot be undone. "
            "Season ratings then start afresh, and all-time ratings go on."
        )
        close = button(f"Close season {season.number}", "season", 0, season.number, "danger")
        await show(interaction, card("\n".join(lines), row(close)))

    @control("season")
    async def close_season(self, press: Press) -> None:
        await self.admit(press.interaction)
        guild = press.interaction.guild_id or 0
        await seasons.close(self.host.db, guild, press.number, _announcing_channel(press.interaction), now())
        await show(
            press.interaction, card(f"Season {press.number} is closed. `/champions` keeps its winners.")
        )
        await crowning.announce_all(self.host, guild)

    @app_commands.command(description="Save a leaderboard as a spreadsheet")
    @app_commands.describe(**LADDER_OPTIONS)
    @app_commands.choices(game=GAME_CHOICES)
    @guarded
    async def csv(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        all_time: bool = False,
        season: Number | None = None,
    ) -> None:
        ladder, _ = await choose_ladder(self.host, interaction, game, all_time, season)
        await acknowledge(interaction)
        rungs = await ladders.whole(self.host.db, ladder)
        period = standings.period_of(ladder)
        name = f"{ladder.key or 'standings'}-{period.lower().replace(' ', '-')}.csv"
        file = discord.File(BytesIO(await asyncio.to_thread(standings.spreadsheet, rungs)), name)
        text = f"{standings.title_of(ladder.key)} · {period} · {counted(len(rungs), 'player')}"
        await show(interaction, card(text, discord.ui.File(f"attachment://{name}")), [file])
