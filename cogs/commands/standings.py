"""/leaderboard, /profile, /records and /champions."""

import re

import discord
from discord import app_commands

from cogs.commands.base import GAME_CHOICES, HostCog, Number, Press, control, guarded
from cogs.commands.replies import AS_TEXT, SHARE, show
from cogs.runtime import pictures
from cogs.runtime import seasons as crowning
from cogs.runtime.answering import acknowledge
from cogs.runtime.host import Host
from cogs.runtime.tasks import now
from cogs.ui import standings, words
from cogs.ui.controls import TEXT_LIMIT, Item, button, card, gallery, row
from data.standings import ladders, members, profiles, ratings, seasons
from data.standings.ladders import Ladder, Page
from data.standings.members import Named
from data.standings.ratings import ALL_GAMES, ALL_TIME
from engine.core.errors import Refused
from engine.core.phrases import counted
from engine.registry import GAMES
from render.standings import PAGE, leaderboard_png, profile_png
from render.standings.profile import MAX_POINTS, MAX_RIVALS

LADDER_OPTIONS = {
    "game": "By default, all games together",
    "all_time": "All time, instead of this season",
    "season": "A past season's number",
}

_SEASONS_A_PAGE = 5


async def choose_ladder(
    host: Host, interaction: discord.Interaction, key: str | None, all_time: bool, season: int | None
) -> tuple[Ladder, seasons.Season]:
    """The ladder that was asked for, and the open season."""
    if interaction.guild_id is None:
        raise Refused("Standings belong to a server, so ask there.")
    asker = interaction.user
    await members.rename(host.db, interaction.guild_id, asker.id, asker.display_name, asker.name)
    current = await seasons.look(host.db, interaction.guild_id, now())
    if key and key not in GAMES:
        raise Refused("There is no such game. Pick one from the list.")
    if all_time and season:
        raise Refused("Choose either a season or all time.")
    if season and season > current.number:
        raise Refused(f"Season {season} has not begun. This is season {current.number}.")
    return Ladder(
        current.guild, ALL_TIME if all_time else season or current.number, key or ALL_GAMES
    ), current


def _controls(ladder: Ladder, page: Page, text: bool, current: int) -> list[Item]:
    def link(label: str, to: Ladder = ladder, number: int = 0, as_text: bool = text) -> Item:
        # The label's initial keeps ids distinct where two buttons lead to one page.
        return button(label, "ladder", 0, f"{to.season}:{to.key}:{int(as_text)}:{label[0]}:{number}")

    last, own = (page.players - 1) // PAGE, page.own
    paging = [link("Previous", number=page.number - 1)] if page.number else []
    paging += [link("Next", number=page.number + 1)] if page.number < last else []
    paging += [link("Around me", number=page.own_page)] if own and own not in page.rungs else []
    paging += [link("Picture" if text else "Text", number=page.number, as_text=not text)]
    others = [ladder._replace(key=key) for key in (ALL_GAMES, *GAMES) if key != ladder.key][:4]
    period = ladder._replace(season=current if ladder.season == ALL_TIME else ALL_TIME)
    switches = [
        link(standings.period_of(period), period),
        *(link(standings.title_of(to.key), to) for to in others),
    ]
    return [row(*paging), row(*switches)]


class Standings(HostCog):
    @app_commands.command(description="This server's ratings, this season or of all time")
    @app_commands.describe(**LADDER_OPTIONS, text=AS_TEXT, share=SHARE)
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.guild_only()
    @guarded
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        all_time: bool = False,
        season: Number | None = None,
        text: bool = False,
        share: bool = False,
    ) -> None:
        ladder, current = await choose_ladder(self.host, interaction, game, all_time, season)
        await acknowledge(interaction, share=share)
        await self._show_ladder(interaction, ladder, current, 0, text)

    @control("ladder")
    async def turn_page(self, press: Press) -> None:
        """With no argument, the first page of this season's."""
        parts = re.match(r"([0-9]{1,9}):(\w*):([01])(?::.:([0-9]{1,9}))?", press.argument)
        season, key, text = (int(parts[1]), parts[2], parts[3] == "1") if parts else (None, None, False)
        ladder, current = await choose_ladder(self.host, press.interaction, key, season == ALL_TIME, season)
        await acknowledge(press.interaction)
        await self._show_ladder(press.interaction, ladder, current, int(parts[4] or 0) if parts else 0, text)

    async def _show_ladder(
        self,
        interaction: discord.Interaction,
        ladder: Ladder,
        current: seasons.Season,
        number: int,
        text: bool,
    ) -> None:
        page = await ladders.page(self.host.db, ladder, number, PAGE, interaction.user.id)
        title = standings.title_of(ladder.key)
        subtitle = f"{standings.period_of(ladder)} · {counted(page.players, 'player')}"
        alt = f"{title}, {subtitle}\n{standings.table(page, markdown=False)}"
        drawn = (title, subtitle, standings.rows(page))
        file = (
            None if text else await pictures.for_presses.draw("leaderboard.png", alt, leaderboard_png, *drawn)
        )
        notes = [f"Page {page.number + 1} of {-(-page.players // PAGE)}."] if page.players > PAGE else []
        if page.rungs and page.own is None:
            notes.append("You have no rated game here.")
        if ladder.season == current.number and current.ends:
            notes.append(standings.season_state(current))
        if ladder.guild in await ratings.recounting(self.host.db):
            notes.append("A game was voided, and ratings are still being recomputed.")
        view = card(
            gallery(file) if file else f"### {title} · {subtitle}\n{standings.table(page, markdown=True)}",
            f"-# {' '.join(notes)}" if notes else "",
            *_controls(ladder, page, text, current.number),
        )
        await show(interaction, view, [file] if file else [])

    @app_commands.command(description="A player's rating, record and rivals in this server")
    @app_commands.describe(member="By default, you", text=AS_TEXT, share=SHARE)
    @app_commands.guild_only()
    @guarded
    async def profile(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        text: bool = False,
        share: bool = False,
    ) -> None:
        await acknowledge(interaction, share=share)
        user = member or interaction.user
        found = await profiles.profile(
            self.host.db, interaction.guild_id or 0, user.id, MAX_POINTS, MAX_RIVALS
        )
        who = Named(user.display_name, user.name)
        alt, drawn = standings.profile_text(who, found, markdown=False), standings.profile_card(who, found)
        if not text and (file := await pictures.for_presses.draw("profile.png", alt, profile_png, drawn)):
            await show(interaction, card(gallery(file)), [file])
        else:
            await show(interaction, card(standings.profile_text(who, found, markdown=True)))

    @app_commands.command(description="This server's bests: the fastest times, the hardest hits")
    @app_commands.describe(game="By default, all games", share=SHARE)
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.guild_only()
    @guarded
    async def records(
        self, interaction: discord.Interaction, game: str | None = None, share: bool = False
    ) -> None:
        await acknowledge(interaction, share=share)
        guild = interaction.guild_id or 0
        parts = [
            standings.records(key, await profiles.records(self.host.db, guild, key))
            for key in GAMES
            if game in (None, key)
        ]
        text = words.paragraphs(*parts) or "No records yet. They are set in rated games."
        await show(interaction, card(words.clip(text, TEXT_LIMIT)))

    @app_commands.command(description="The champions of this server's past seasons")
    @app_commands.guild_only()
    @guarded
    async def champions(self, interaction: discord.Interaction) -> None:
        await self._show_champions(interaction, None)

    @control("champions")
    async def earlier_champions(self, press: Press) -> None:
        await self._show_champions(press.interaction, press.number)

    async def _show_champions(self, interaction: discord.Interaction, newest: int | None) -> None:
        _, current = await choose_ladder(self.host, interaction, None, False, None)
        past = await seasons.closed(self.host.db, current.guild, newest or current.number, _SEASONS_A_PAGE)
        told = [await crowning.champions(self.host, season) for season in past] or [
            "No season has closed yet."
        ]
        text = words.clip("\n".join([*told, f"-# {standings.season_state(current)}"]), TEXT_LIMIT)
        earlier = past[-1].number - 1 if past else 0
        await show(
            interaction, card(text, row(button("Earlier", "champions", 0, earlier)) if earlier else "")
        )
