"""An admin's interventions in one game. Each is announced at the table, and none shows a secret."""

import discord
from discord import app_commands

from cogs.base import HostCog, Number, Press, control, guarded
from cogs.hosting import places, postman
from cogs.ui import words
from cogs.ui.controls import Item, button, card, row, show, whisper
from data import games
from engine.core.contract import who
from engine.core.errors import Refused
from engine.host import absence, outbox, turns
from engine.host.sitting import Room, Sitting, notice

GAME = "The game's number, from /admin list. By default, this channel's"

_PAGE = 10


def _summary(sitting: Sitting) -> str:
    states = {
        f"⚠️ cannot post: {sitting.parked_why}": sitting.parked,
        "in the lobby": sitting.phase == "lobby",
        "paused": sitting.paused,
        "asleep": sitting.asleep,
        f"turn {sitting.turns}": True,
    }
    state = next(words for words, holds in states.items() if holds)
    seats = ", ".join(f"{number} {name}" for number, name in enumerate(words.names(sitting), 1))
    title = f"**Game {sitting.id}** · {sitting.game.title} in <#{sitting.place.channel}>"
    return f"{title} · {state}\n-# {words.clip(seats, 220)}"


def _check_open(room: Room) -> None:
    if room.sitting.phase == "over":
        raise Refused("That game is already over.")


class GameTools(HostCog):
    async def which(self, interaction: discord.Interaction, game: int | None) -> int:
        return game or await self.host.game_in(interaction.channel_id)

    @app_commands.command(name="list", description="List this server's open games")
    @guarded
    async def list_games(self, interaction: discord.Interaction) -> None:
        await self._show_list(interaction, 0)

    @control("adminlist")
    async def turn_page(self, press: Press) -> None:
        await self.admit(press.interaction)
        await self._show_list(press.interaction, press.number)

    async def _show_list(self, interaction: discord.Interaction, start: int) -> None:
        sittings = await games.of_server(self.host.db, interaction.guild_id or 0)
        sittings.sort(key=lambda sitting: not sitting.parked)
        text = "\n".join(
            [f"### Open games: {len(sittings)}", *map(_summary, sittings[start : start + _PAGE])]
        )
        pages: list[Item] = [button("Previous", "adminlist", 0, max(0, start - _PAGE))] if start else []
        pages += [button("Next", "adminlist", 0, start + _PAGE)] if start + _PAGE < len(sittings) else []
        await show(interaction, card(text, row(*pages) if pages else ""))

    @app_commands.command(description="End a game, unrated. Its record is kept")
    @app_commands.describe(game=GAME)
    @guarded
    async def end(self, interaction: discord.Interaction, game: Number | None = None) -> None:
        async with self.host.edit(
            await self.which(interaction, game), interaction.guild_id, even_broken=True
        ) as room:
            _check_open(room)
            turns.finish(room, "An admin ended the game.", [])
        await whisper(interaction, f"Game {room.sitting.id} has ended, unrated.")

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
        places.require(channel.permissions_for(channel.guild.me), place.parent is not None)
        before = await self.host.look(await self.which(interaction, game), interaction.guild_id)
        if before.sitting.place.channel == channel.id:
            raise Refused("The game is there already.")
        async with self.host.edit(before.sitting.id, interaction.guild_id) as room:
            _check_open(room)
            room.announce(notice(f"🛠️ An admin moved this game from <#{room.sitting.place.channel}>."))
            outbox.relocate(room.sitting, place)
        await whisper(interaction, f"Game {room.sitting.id} goes on in {channel.mention}.")
        await postman.leave_word(self.host, before, f"🛠️ An admin moved this game to {channel.mention}.")

    @app_commands.command(description="Put another member, or a computer, in a seat")
    @app_commands.describe(seat="The seat's number on the board", member="By default, a computer", game=GAME)
    @guarded
    async def replace(
        self,
        interaction: discord.Interaction,
        seat: app_commands.Range[int, 1, 6],
        member: discord.Member | None = None,
        game: Number | None = None,
    ) -> None:
        sitting = (await self.host.look(await self.which(interaction, game), interaction.guild_id)).sitting
        if seat > len(sitting.seats):
            raise Refused(f"That game has {len(sitting.seats)} seats.")
        if member:
            await places.require_player(self.host.client, member, sitting.place)
        person = await self.host.person(member) if member else None
        async with self.host.edit(sitting.id, interaction.guild_id) as room:
            absence.replace(room, seat - 1, person)
            room.announce(notice(f"🛠️ An admin gave seat {seat} to {who(seat - 1)}."))
        await whisper(interaction, f"Seat {seat} has changed hands.")
