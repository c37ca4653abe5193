"""An admin's interventions in one game. Each is announced at the table, and none shows a secret."""

import discord
from discord import app_commands

from cogs.commands.base import HostCog, Number, Press, control, guarded
from cogs.commands.replies import show, whisper
from cogs.runtime import actors, delivery, places
from cogs.runtime.actors import Asker
from cogs.runtime.tasks import now
from cogs.ui import words
from cogs.ui.controls import Item, button, card, row
from cogs.ui.notices import OBSTACLES
from data import games, lists
from engine.core.contract import MOST_SEATS
from engine.core.errors import Refused
from engine.host import handover, posting, results
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import Place

GAME = "The game's number, from /admin list. By default, this channel's"

_PAGE = 10
_OVER = "That game is already over."


def _summary(edit: GameEdit) -> str:
    game, parked = edit.game, edit.delivery.parked
    states = {
        f"⚠️ cannot post: {OBSTACLES[parked.why] if parked else ''}": parked,
        "in the lobby": game.lobby,
        "paused": game.pause,
        "asleep": game.asleep_since,
        f"turn {game.turns}": True,
    }
    state = next(text for text, holds in states.items() if holds)
    seats = ", ".join(f"{number} {name}" for number, name in enumerate(words.names(game), 1))
    title = f"**Game {game.id}** · {game.terms.title} in <#{game.place.channel or game.place.parent}>"
    return f"{title} · {state}\n-# {words.clip(seats, 220)}"


def _admin(interaction: discord.Interaction) -> Asker:
    return Asker.of(interaction, as_admin=True)


class GameTools(HostCog):
    def which(self, interaction: discord.Interaction, game: int | None) -> int:
        return game or self.host.game_in(interaction.channel_id)

    @app_commands.command(name="list", description="List this server's open games")
    @guarded
    async def list_games(self, interaction: discord.Interaction) -> None:
        await self._show_list(interaction, 0)

    @control("adminlist")
    async def turn_page(self, press: Press) -> None:
        await self.admit(press.interaction)
        await self._show_list(press.interaction, press.number)

    async def _show_list(self, interaction: discord.Interaction, start: int) -> None:
        numbers = await lists.of_server(self.host.db, interaction.guild_id or 0)
        lines = [f"### Open games: {len(numbers)}"]
        for number in numbers[start : start + _PAGE]:
            try:
                lines.append(_summary(await self.host.look(number, _admin(interaction))))
            except games.Damaged as damage:
                lines.append(f"⚠️ {damage}")
        pages: list[Item] = [button("Previous", "adminlist", 0, max(0, start - _PAGE))] if start else []
        pages += [button("Next", "adminlist", 0, start + _PAGE)] if start + _PAGE < len(numbers) else []
        await show(interaction, card("\n".join(lines), row(*pages) if pages else ""))

    @app_commands.command(description="End a game, unrated. Its record is kept")
    @app_commands.describe(game=GAME)
    @guarded
    async def end(self, interaction: discord.Interaction, game: Number | None = None) -> None:
        number = self.which(interaction, game)
        try:
            async with self.host.edit(number, _admin(interaction)) as edit:
                if edit.game.result:
                    raise Refused(_OVER)
                results.abandon(edit, "admin")
        except games.Damaged:
            await games.write_off(self.host.db, number, now(), erase=False)
        await whisper(interaction, f"Game {number} has ended, unrated.")

    @app_commands.command(description="Move a game to another channel")
    @app_commands.describe(channel="Where it goes on", game=GAME)
    @guarded
    async def move(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | discord.Thread,
        game: Number | None = None,
    ) -> None:
        place = places.place_of(channel)
        before = await self.host.look(self.which(interaction, game), _admin(interaction))
        if before.game.place.channel == channel.id:
            raise Refused("The game is there already.")
        granted = channel.permissions_for(channel.guild.me)
        if places.obstacle_in(channel, granted) == "locked":
            raise Refused("That thread is locked, so the game stays where it is.")
        await interaction.response.defer(ephemeral=True, thinking=True)
        await places.require_posting(self.host.link, place, granted)
        await self._check_players_see(before.game, channel.guild, place)
        async with self.host.edit(before.game.id, _admin(interaction)) as edit:
            if edit.game.result:
                raise Refused(_OVER)
            posting.relocate(edit, place)
        await whisper(interaction, f"Game {edit.game.id} goes on in {channel.mention}.")
        await delivery.leave_word(self.host.link, before, f"🛠️ An admin moved this game to {channel.mention}.")

    async def _check_players_see(self, game: HostedGame, guild: discord.Guild, place: Place) -> None:
        link, names, shut_out = self.host.link, words.names(game), []
        for number in game.contenders:
            member = await link.find(guild.fetch_member(game.seats[number].user or 0))
            if member and not await actors.can_see(
                link, member, place
            ):  # One who has left cannot play anyway.
                shut_out.append(names[number])
        if shut_out:
            raise Refused(f"{words.listed(shut_out)} cannot see that channel, so the game stays where it is.")

    @app_commands.command(description="Put another member, or a computer, in a seat")
    @app_commands.describe(seat="The seat's number on the board", member="By default, a computer", game=GAME)
    @guarded
    async def replace(
        self,
        interaction: discord.Interaction,
        seat: app_commands.Range[int, 1, MOST_SEATS],
        member: discord.Member | None = None,
        game: Number | None = None,
    ) -> None:
        before = await self.host.look(self.which(interaction, game), _admin(interaction))
        if member:
            await places.require_player(self.host.link, member, before.game.place)
        async with self.host.edit(before.game.id, _admin(interaction)) as edit:
            handover.replace(edit, seat - 1, self.host.person(member) if member else None)
        await whisper(interaction, f"Seat {seat} has changed hands.")
