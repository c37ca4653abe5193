"""Finding your way: /board, /log and /games."""

import logging

import discord
from discord import app_commands

from cogs.base import HostCog, Press, control, guarded
from cogs.hosting import places
from cogs.ui import pictures, posts, words
from cogs.ui.controls import TEXT_LIMIT, Item, button, card, gallery, row, show, whisper
from data import games
from engine.core.contract import fill
from engine.host import outbox
from engine.host.sitting import Room, Sitting

log = logging.getLogger(__name__)

_LOG_TURNS = 8
_LOG_PAGE = TEXT_LIMIT - 200


class Lookup(HostCog):
    @app_commands.command(description="Show this channel's board")
    @app_commands.describe(text="Give the position in words instead of a picture")
    @app_commands.guild_only()
    @guarded
    async def board(self, interaction: discord.Interaction, text: bool = False) -> None:
        room = await self.look_here(interaction)
        sitting = room.sitting
        if sitting.phase == "lobby":
            async with self.host.edit(sitting.id, interaction.guild_id) as lobby:
                outbox.unpark(lobby.sitting)
                outbox.repost(lobby.sitting)
            await whisper(interaction, "The game has not started yet, so here is its lobby again.")
            return
        view, heading = room.match.view(), room.match.standing().heading
        file = None if text else await pictures.board(sitting, view)
        position = (
            gallery(file)
            if file
            else words.clip(fill(sitting.game.describe(view), words.names(sitting)), 3000)
        )
        controls = [row(*posts.turn_controls(sitting))] if sitting.phase == "running" else []
        page = card(f"### {sitting.game.title} · {heading}", position, posts.status(room), *controls)
        await show(interaction, page, [file] if file else [])

    @app_commands.command(name="log", description="Page through what has happened in this channel's game")
    @app_commands.guild_only()
    @guarded
    async def log_command(self, interaction: discord.Interaction) -> None:
        room = await self.look_here(interaction)
        await self._show_log(interaction, room, room.sitting.turns, backwards=True)

    @control("older")
    async def older(self, press: Press) -> None:
        await self._show_log(press.interaction, await press.look(), press.number, backwards=True)

    @control("newer")
    async def newer(self, press: Press) -> None:
        await self._show_log(press.interaction, await press.look(), press.number, backwards=False)

    async def _show_log(
        self, interaction: discord.Interaction, room: Room, start: int, backwards: bool
    ) -> None:
        sitting = room.sitting
        seat = sitting.find_seat(interaction.user.id)
        span = (start - _LOG_TURNS + 1, start) if backwards else (start, start + _LOG_TURNS - 1)
        story = await games.story(self.host.db, sitting.id, *span)
        page: dict[int, str] = {}
        for number, heading, events in reversed(story) if backwards else story:
            told = words.clip(
                "\n".join([f"### {heading}", *words.lines_of(events, sitting, seat)]), _LOG_PAGE
            )
            if words.length("\n".join([told, *page.values()])) > _LOG_PAGE:
                break
            page[number] = told
        if not page:
            await whisper(interaction, "Nothing has happened yet.")
            return
        first, last = min(page), max(page)
        controls: list[Item] = [button("Older", "older", sitting.id, first - 1)] if first > 1 else []
        controls += [button("Newer", "newer", sitting.id, last + 1)] if last < sitting.turns else []
        text = "\n".join(
            [*(page[number] for number in sorted(page)), f"-# Turns {first} to {last} of {sitting.turns}"]
        )
        await show(interaction, card(text, row(*controls) if controls else ""))

    @app_commands.command(name="games", description="List your games, those that await you first")
    @guarded
    async def my_games(self, interaction: discord.Interaction) -> None:
        mine = []
        for game in await games.of_player(self.host.db, interaction.user.id):
            try:
                mine.append((await self.host.look(game, None)).sitting)
            except Exception:
                log.exception("Game %d is left out of a player's list.", game)
        if any(sitting.place.guild != interaction.guild_id or sitting.place.private for sitting in mine):
            await interaction.response.defer(ephemeral=True, thinking=True)
        members = {
            guild: await self._member(interaction, guild)
            for guild in {sitting.place.guild for sitting in mine}
        }
        lines = sorted(
            [
                _line(sitting, interaction.user.id)
                for sitting in mine
                if (member := members[sitting.place.guild])
                and await places.can_see(self.host.client, member, sitting.place)
            ]
        )
        text = "\n".join(line for _, _, line in lines) or "You are in no games. `/play` opens one."
        await show(interaction, card(words.clip(f"### Your games\n{text}", TEXT_LIMIT)))

    async def _member(self, interaction: discord.Interaction, guild_id: int) -> discord.Member | None:
        if guild_id == interaction.guild_id and isinstance(interaction.user, discord.Member):
            return interaction.user
        if (guild := self.host.client.get_guild(guild_id)) is None:
            return None
        await self.host.pacer.wait()
        try:
            return await guild.fetch_member(interaction.user.id)
        except discord.HTTPException:
            return None


def _line(sitting: Sitting, user: int) -> tuple[int, float, str]:
    """A game in a player's list, after the two values that sort it."""
    place, seat = sitting.place, sitting.seats[sitting.seat_of(user)]
    link = "/".join(str(part) for part in (place.guild, place.channel, sitting.message) if part)
    title = f"[{sitting.game.title}](https://discord.com/channels/{link}) in <#{place.channel}>"
    if sitting.phase == "lobby":
        return 3, 0, f"🪑 {title}: in the lobby"
    if sitting.paused or sitting.parked:
        return 3, 0, f"⏸️ {title}: {'paused' if sitting.paused else 'Paddock cannot post there'}"
    if seat.clock:
        due = f", due <t:{int(seat.clock.deadline)}:R>" if seat.clock.deadline else ""
        return 0, seat.clock.deadline or float("inf"), f"👉 {title}: **your turn**{due}"
    if seat.absent or sitting.asleep:
        return 1, 0, f"💤 {title}: press **Take turn** there to come back"
    names = words.names(sitting)
    awaited = [names[number] for number in sitting.clocks]
    return 2, 0, f"⏳ {title}: waiting for {awaited[0] if len(awaited) == 1 else 'the others'}"
