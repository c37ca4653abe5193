"""Looking at a game: /board and /log."""

import discord
from discord import app_commands

from cogs.commands.base import HostCog, Press, control, guarded
from cogs.commands.replies import show, whisper
from cogs.runtime import pictures
from cogs.ui import inbox, posts, seat, story, words
from cogs.ui.controls import TEXT_LIMIT, Item, button, card, gallery, row, turn_controls
from data import history, settings
from engine.host import posting
from engine.host.edit import GameEdit, Page
from engine.host.hosted import HostedGame

_LOG_TURNS = 8
_LOG_PAGE = TEXT_LIMIT - 200


def _ways_back(game: HostedGame, user: int) -> list[Item]:
    return turn_controls(game.id) if game.phase == "running" and game.find_seat(user) is not None else []


class Lookup(HostCog):
    @app_commands.command(description="Show this channel's board")
    @app_commands.describe(text="Give the position in words instead of a picture")
    @guarded
    async def board(self, interaction: discord.Interaction, text: bool | None = None) -> None:
        edit = await self.look_here(interaction)
        if edit.game.lobby and edit.game.place.channel == interaction.channel_id:
            async with self.edit_here(interaction) as edit:
                edit.delivery.retry_at = 0
                posting.repost(edit)
            await whisper(interaction, "The game has not started yet, so here is its lobby again.")
        else:
            await self._show_board(interaction, edit, in_words=text)

    @control("board")
    async def board_in_words(self, press: Press) -> None:
        await self._show_board(press.interaction, await press.look(), in_words=True)

    async def _show_board(
        self, interaction: discord.Interaction, edit: GameEdit, *, in_words: bool | None
    ) -> None:
        game, user = edit.game, interaction.user.id
        if in_words is None:
            in_words = settings.preferences(self.host.db, user).text_boards
        view = pictures.view_of(game, edit.match)
        file = None if in_words else await pictures.board(game, view)
        title, status = f"### {words.label(game)} · {edit.match.standing().heading}", posts.status(edit)
        space = TEXT_LIMIT - words.length(title + status)
        controls = _ways_back(game, user)
        position = gallery(file) if file else words.clip(seat.position(game, view), space)
        page = card(title, position, status, row(*controls) if controls else "")
        await show(interaction, page, [file] if file else [])

    @app_commands.command(name="log", description="Page through what has happened in this channel's game")
    @guarded
    async def log_command(self, interaction: discord.Interaction) -> None:
        edit = await self.look_here(interaction, "begun")
        await self._show_log(interaction, edit, edit.game.turns + 1, backwards=True)

    @control("older")
    async def older(self, press: Press) -> None:
        await self._show_log(press.interaction, await press.look(), press.number, backwards=True)

    @control("newer")
    async def newer(self, press: Press) -> None:
        await self._show_log(press.interaction, await press.look(), press.number, backwards=False)

    async def _show_log(
        self, interaction: discord.Interaction, edit: GameEdit, start: int, *, backwards: bool
    ) -> None:
        game = edit.game
        number = game.find_seat(interaction.user.id)
        span = (start - _LOG_TURNS + 1, start) if backwards else (start, start + _LOG_TURNS - 1)
        pages = history.story(self.host.db, game.id, *span)
        # The turn that is under way is not in the history yet.
        unfinished = Page(game.turns + 1, "This turn so far", edit.match.events)
        latest = game.turns + bool(story.lines_of(game, unfinished, number))
        if latest > game.turns and span[0] <= latest <= span[1]:
            pages.append(unfinished)
        shown: dict[int, str] = {}
        for page in reversed(pages) if backwards else pages:
            lines = story.lines_of(game, page, number)
            told = words.lines(f"### {page.heading}", story.fit(lines, _LOG_PAGE - 100))
            if words.length("\n".join([told, *shown.values()])) > _LOG_PAGE:
                break
            shown[page.number] = told
        if not shown:
            await whisper(interaction, "Nothing has happened yet.")
            return
        first, last = min(shown), max(shown)
        controls: list[Item] = [button("Older", "older", game.id, first - 1)] if first > 1 else []
        controls += [button("Newer", "newer", game.id, last + 1)] if last < latest else []
        controls += _ways_back(game, interaction.user.id)
        text = words.lines(
            *(shown[turn] for turn in sorted(shown)),
            f"-# {inbox.title(game)} · turns {first} to {last} of {latest}",
        )
        await show(interaction, card(text, row(*controls) if controls else ""))
