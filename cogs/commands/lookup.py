"""Finding your way: /board, /log and /games."""

import logging

import discord
from discord import app_commands

from cogs.commands.base import HostCog, Press, control, guarded
from cogs.commands.replies import acknowledge, show, whisper
from cogs.runtime import pictures
from cogs.runtime.actors import Asker, Sight
from cogs.ui import posts, seat, story, terms, words
from cogs.ui.controls import TEXT_LIMIT, Item, button, card, gallery, row, turn_controls
from data import history, lists, settings
from engine.host import posting
from engine.host.edit import GameEdit

log = logging.getLogger(__name__)

_LOG_TURNS = 8
_LOG_PAGE = TEXT_LIMIT - 200


class Lookup(HostCog):
    @app_commands.command(description="Show this channel's board")
    @app_commands.describe(text="Give the position in words instead of a picture")
    @app_commands.guild_only()
    @guarded
    async def board(self, interaction: discord.Interaction, text: bool | None = None) -> None:
        edit = await self.look_here(interaction)
        game = edit.game
        if game.lobby:
            async with self.edit_here(interaction) as edit:
                edit.delivery.retry_at = 0
                posting.repost(edit)
            await whisper(interaction, "The game has not started yet, so here is its lobby again.")
            return
        if text is None:
            text = settings.preferences(self.host.db, interaction.user.id).text_boards
        view, heading = pictures.view_of(game, edit.match), edit.match.standing().heading
        file = None if text else await pictures.board(game, view)
        page = card(
            f"### {game.terms.title} · {heading}",
            gallery(file) if file else seat.position(game, view, 3000),
            posts.status(edit),
            row(*turn_controls(game.id)) if game.phase == "running" else "",
        )
        await show(interaction, page, [file] if file else [])

    @app_commands.command(name="log", description="Page through what has happened in this channel's game")
    @app_commands.guild_only()
    @guarded
    async def log_command(self, interaction: discord.Interaction) -> None:
        edit = await self.look_here(interaction, "begun")
        await self._show_log(interaction, edit, edit.game.turns, backwards=True)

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
        controls += [button("Newer", "newer", game.id, last + 1)] if last < game.turns else []
        text = words.lines(
            *(shown[turn] for turn in sorted(shown)), f"-# Turns {first} to {last} of {game.turns}"
        )
        await show(interaction, card(text, row(*controls) if controls else ""))

    @app_commands.command(name="games", description="List your games, those that await you first")
    @guarded
    async def my_games(self, interaction: discord.Interaction) -> None:
        mine = []
        for game in lists.of_player(self.host.db, interaction.user.id):
            try:
                edit = self.host.store.look(game)
                mine.append((_line(edit, interaction.user.id), edit.game))
            except Exception:
                log.exception("Game %d is left out of a player's list.", game)
        if any(game.place.guild != interaction.guild_id or game.place.private for _, game in mine):
            await acknowledge(interaction)
        sight = Sight(self.host.link, Asker.of(interaction))
        lines = sorted([line for line, game in mine if await sight.covers(game)])
        text = "\n".join(line for _, _, line in lines) or "You are in no games. `/play` opens one."
        await show(interaction, card(words.clip(f"### Your games\n{text}", TEXT_LIMIT)))


def _line(edit: GameEdit, user: int) -> tuple[int, float, str]:
    """A game in a player's list, after the two values that sort it."""
    game = edit.game
    number = game.seat_of(user)
    own, title = game.seats[number], f"{words.label(game)} in <#{game.place.channel}>"
    small = f"\n-# {terms.summary(game)}" + (
        f" · you are away until {words.when(own.back_at, 'f')}" if own.back_at else ""
    )
    if game.lobby:
        return 3, 0, f"🪑 {title}: in the lobby{small}"
    if game.pause or edit.delivery.parked:
        return 3, 0, f"⏸️ {title}: {'paused' if game.pause else 'Paddock cannot post there'}{small}"
    if number in game.clocks:
        deadline = game.deadline(number)
        due = f", due {words.when(deadline)}" if deadline else ""
        return 0, deadline or float("inf"), f"👉 {title}: **your turn**{due}{small}"
    if own.presence == "absent" or game.asleep_since is not None:
        return 1, 0, f"💤 {title}: press **Take turn** there to come back{small}"
    awaited = [words.names(game)[other] for other in game.clocks]
    return 2, 0, f"⏳ {title}: waiting for {awaited[0] if len(awaited) == 1 else 'the others'}{small}"
