"""/help and /rules."""

import discord
from discord import app_commands

from cogs.commands.base import CAPTION, GAME_CHOICES, HostCog, Press, Typed, control, guarded
from cogs.commands.replies import show
from cogs.ui.controls import SELECT_LIMIT, card, option, row, select
from cogs.ui.words import clip
from engine.core.answers import squash
from engine.core.contract import AnyGame
from engine.core.errors import Refused
from engine.registry import GAMES

_HELP = """### Paddock
Board games played in turns, over minutes or days. When you are pinged, press **Take turn** under the board. \
Only you see that panel, and **Suggest** on it shows a good move.

**Start**
`/find` take a seat · `/tables` join or watch · `/play` your own table, with invitations · \
`/practice` learn against computers, here or in a DM · `/rules` look up a rule or a card
An admin can give the server a home for games with `/admin hub`.

**Play**
`/games` all your turns in one place, here or in a DM with me
`/move` type a move · `/board` the position · `/log` the story so far · `/orders` standing orders

**When life gets in the way**
Miss a deadline and a stand-in plays that turn. The seat stays yours.
`/settings` quiet hours, DMs and text boards · `/away` a holiday · `/vote` pause or end · \
`/handover` give up your seat · `/resign`

**Tournaments**
`/tournament show` the standings and your next table · `/tournament create` for organisers

**Afterwards**
`/leaderboard` · `/profile` · `/records` · `/champions` · \
`/history` · `/replay` · `/export` check the dice · `/forget-me`"""


def _topics(games: list[AnyGame], typed: str) -> list[tuple[AnyGame, str]]:
    """Topics that match, the closest first: by the whole title, by part of it, then by their text."""
    typed, _, shown_game = typed.partition(CAPTION)  # After a paste, Discord sends what the list showed.
    games = [game for game in GAMES.values() if game.title == shown_game.strip()] or games
    wanted = squash(typed)
    ranked = [
        ((wanted not in (squash(title), squash(game.key + title)), wanted not in squash(title)), game, title)
        for game in games
        for title, text in game.topics.items()
        if wanted in squash(game.key + title) or typed.strip().lower() in text.lower()
    ]
    return [(game, title) for _, game, title in sorted(ranked, key=lambda found: found[0])]


class Help(HostCog):
    @app_commands.command(description="How to play here, and what each command does")
    @guarded
    async def help(self, interaction: discord.Interaction) -> None:
        await show(interaction, card(_HELP))

    @app_commands.command(description="Look up a game's rules, or any card")
    @app_commands.describe(topic="A rule or a card", game="The game. By default, this channel's")
    @app_commands.choices(game=GAME_CHOICES)
    @guarded
    async def rules(
        self, interaction: discord.Interaction, topic: Typed | None = None, game: str | None = None
    ) -> None:
        await self._show(interaction, await self._games(interaction, game), topic or "")

    @rules.autocomplete("topic")
    async def topics(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = _topics(await self._games(interaction, interaction.namespace.game), typed)
        return [
            app_commands.Choice(name=f"{title}{CAPTION}{game.title}", value=f"{game.key} {title}")
            for game, title in found[:SELECT_LIMIT]
        ]

    @control("rules")
    async def turn_page(self, press: Press) -> None:
        await self._show(press.interaction, list(GAMES.values()), press.value)

    async def _games(self, interaction: discord.Interaction, chosen: str | None) -> list[AnyGame]:
        """The games to search, this channel's first."""
        if chosen in GAMES:
            return [GAMES[chosen]]
        try:
            here = (await self.look_here(interaction)).game.terms.key
        except Refused:
            here = ""
        return sorted(GAMES.values(), key=lambda game: game.key != here)

    async def _show(self, interaction: discord.Interaction, games: list[AnyGame], typed: str) -> None:
        found = _topics(games, typed)
        if not found:
            raise Refused("No rule or card matches that. Pick one from the list as you type.")
        game, title = found[0]
        others = [
            option(other.title, f"{other.key} {next(iter(other.topics))}")
            for other in GAMES.values()
            if other is not game
        ]
        pages = [option(name, f"{game.key} {name}") for name in game.topics if name != title]
        more = select("Read on", pages[: SELECT_LIMIT - len(others)] + others, "rules")
        await show(
            interaction, card(clip(f"### {game.title}: {title}\n{game.topics[title]}", 3900), row(more))
        )
