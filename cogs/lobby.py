"""Opening games: /play, /practice, the lobby's controls and Rematch."""

import secrets
from collections.abc import Callable

import discord
from discord import app_commands

from cogs.base import GAME_CHOICES, HostCog, Press, Typed, choices_of, control, guarded
from cogs.hosting import places
from cogs.hosting.host import now
from cogs.ui import lobby as lobby_ui
from cogs.ui.controls import button, card, row, show, whisper
from data import games, settings
from engine.core.errors import Refused
from engine.core.options import Options, split_options
from engine.host import lobby, outbox
from engine.host.sitting import Room, Sitting
from engine.registry import GAMES

_PRACTICE_RIVALS = 2


def _start(room: Room, user: int) -> None:
    lobby.start(room, user, secrets.token_hex(16))


class Lobby(HostCog):
    @app_commands.command(description="Open a game in this channel")
    @app_commands.describe(
        game="The game to play",
        pace="How long each turn may take",
        computers="How many computer players to seat",
        preset="A ready-made set of options, by name",
        options="Any options, such as weeks=8. The lobby lists them",
    )
    @app_commands.choices(game=GAME_CHOICES, pace=choices_of(lobby.PACE))
    @app_commands.guild_only()
    @guarded
    async def play(
        self,
        interaction: discord.Interaction,
        game: str,
        pace: str | None = None,
        computers: app_commands.Range[int, 0, 5] = 0,
        preset: Typed | None = None,
        options: Typed | None = None,
    ) -> None:
        room = await self._lay_table(interaction, game, {"pace": pace} if pace else {})
        if preset:
            lobby.choose_preset(room.sitting, interaction.user.id, preset)
        lobby.choose(room.sitting, interaction.user.id, split_options(options or ""))
        await self._open(interaction, room, computers)

    @play.autocomplete("preset")
    async def presets(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        game = GAMES.get(interaction.namespace.game)
        labels = [preset.label for preset in game.presets] if game else []
        return [
            app_commands.Choice(name=label, value=label) for label in labels if typed.lower() in label.lower()
        ]

    @app_commands.command(description="Learn a game against computers, with guidance. It is never rated")
    @app_commands.describe(game="The game to learn", level="How well the computers play")
    @app_commands.choices(game=GAME_CHOICES, level=choices_of(lobby.LEVEL))
    @app_commands.guild_only()
    @guarded
    async def practice(self, interaction: discord.Interaction, game: str, level: str = "easy") -> None:
        room = await self._lay_table(interaction, game, {"level": level, "pace": "relaxed", "rated": "no"})
        room.sitting.practice = True
        await self._open(interaction, room, _PRACTICE_RIVALS)

    @control("rematch")
    async def rematch(self, press: Press) -> None:
        old = (await press.look()).sitting
        newest = (await self.look_here(press.interaction)).sitting
        if newest.phase == "lobby" and newest.key == old.key:
            person = await self.host.person(press.interaction.user)
            async with self.host.edit(newest.id, newest.place.guild) as room:
                lobby.join(room.sitting, person)
            await whisper(press.interaction, "You have a seat in the rematch.")
            return
        room = await self._lay_table(press.interaction, old.key, old.options | old.house)
        room.sitting.practice = old.practice
        await self._open(
            press.interaction, room, sum(not (seat.starter or seat.person) for seat in old.seats)
        )

    async def _lay_table(self, interaction: discord.Interaction, key: str, chosen: Options) -> Room:
        place = places.place_of(interaction.channel)
        server = await settings.server(self.host.db, place.guild)
        if server.channels and not {place.channel, place.parent} & set(server.channels):
            allowed = ", ".join(f"<#{channel}>" for channel in server.channels)
            raise Refused(f"This server plays in {allowed}.")
        if key not in GAMES:
            raise Refused(f"The games are: {', '.join(GAMES)}.")
        person = await self.host.person(interaction.user)
        return lobby.open_lobby(
            GAMES[key], place, person, {**server.defaults, **chosen}, secrets.token_hex(6), now()
        )

    def _seat_computers(self, room: Room, computers: int) -> None:
        user = room.sitting.users[0]
        for _ in range(computers):
            lobby.add_computer(room.sitting, user)
        if room.sitting.practice:
            _start(room, user)

    async def _open(self, interaction: discord.Interaction, room: Room, computers: int) -> None:
        sitting = room.sitting
        places.require(interaction.app_permissions, sitting.place.parent is not None)
        self._seat_computers(room, computers)
        try:
            await self.host.create(room)
        except games.ChannelTaken:
            values = ",".join((sitting.options | sitting.house).values())
            offer = button(
                "Open a thread",
                "thread",
                0,
                f"{sitting.key},{sitting.practice:d}{computers},{values}",
                "main",
            )
            await show(
                interaction,
                card("This channel already has a game. Yours can have a thread of its own.", row(offer)),
            )
            return
        if sitting.practice:
            await whisper(
                interaction, "Press **Take turn** under the board. **Suggest** shows a good move, and why."
            )
            return
        shown = await interaction.response.send_message(**lobby_ui.message(sitting))
        async with self.host.edit(sitting.id, None) as opened:
            if shown.message_id and opened.sitting.phase == "lobby":
                outbox.adopt(opened.sitting, shown.message_id, 0, sitting.status)

    @control("thread")
    async def open_in_thread(self, press: Press) -> None:
        interaction = press.interaction
        key, _, rest = press.argument.partition(",")
        room = await self._lay_table(interaction, key, {})
        sitting = room.sitting
        table, *values = rest.split(",")
        if not (table.isdecimal() and len(table) == 2):
            raise Refused("That control is out of date. Use `/play` again.")
        lobby.choose(sitting, press.user, dict(zip(sitting.options | sitting.house, values, strict=False)))
        sitting.practice = table[0] == "1"
        parent = (
            interaction.channel.parent
            if isinstance(interaction.channel, discord.Thread)
            else interaction.channel
        )
        if not isinstance(parent, discord.TextChannel):
            raise Refused("Paddock cannot open a thread here. Use `/play` in another channel or post.")
        places.require(interaction.app_permissions, True, "create_public_threads")
        await games.check_limits(self.host.db, sitting.place.guild, press.user)
        self._seat_computers(room, int(table[1]))
        await interaction.response.edit_message(view=card("Opening a thread…"))
        await self.host.pacer.wait()
        thread = await parent.create_thread(name=sitting.game.title, type=discord.ChannelType.public_thread)
        sitting.place = places.place_of(thread)
        if sitting.phase == "lobby":
            outbox.repost(sitting)
        await self.host.create(room)
        await show(interaction, card(f"Your game is in {thread.mention}."))

    async def _change(self, press: Press, change: Callable[[Room], None]) -> None:
        """A press on the lobby itself, which the answer to that press brings up to date."""
        async with press.edit() as room:
            sitting = room.sitting
            is_current = press.interaction.message and press.interaction.message.id == sitting.message
            change(room)
            if is_current:
                sitting.shown = sitting.status
                if sitting.phase != "lobby":
                    sitting.message, sitting.untidy = None, []
        await press.interaction.response.edit_message(**lobby_ui.message(sitting))

    @control("join")
    async def join(self, press: Press) -> None:
        person = await self.host.person(press.interaction.user)
        await self._change(press, lambda room: lobby.join(room.sitting, person))

    @control("leave")
    async def leave(self, press: Press) -> None:
        await self._change(press, lambda room: lobby.leave(room, press.user))

    @control("addcpu")
    async def add_computer(self, press: Press) -> None:
        await self._change(press, lambda room: lobby.add_computer(room.sitting, press.user))

    @control("start")
    async def start(self, press: Press) -> None:
        places.require(
            press.interaction.app_permissions, isinstance(press.interaction.channel, discord.Thread)
        )
        await self._change(press, lambda room: _start(room, press.user))

    @control("cancel")
    async def cancel(self, press: Press) -> None:
        await self._change(press, lambda room: lobby.cancel(room, press.user))

    async def _set(self, press: Press, change: Callable[[Sitting], None]) -> None:
        async with press.edit() as room:
            change(room.sitting)
        await show(press.interaction, lobby_ui.options_panel(room.sitting))

    @control("options")
    async def options(self, press: Press) -> None:
        await self._set(press, lambda sitting: lobby.choose(sitting, press.user, {}))

    @control("preset")
    async def preset(self, press: Press) -> None:
        await self._set(press, lambda sitting: lobby.choose_preset(sitting, press.user, press.value))

    @control("dropcpu")
    async def remove_computer(self, press: Press) -> None:
        await self._set(press, lambda sitting: lobby.remove_computer(sitting, press.user))

    @control("option")
    async def option(self, press: Press) -> None:
        if (
            press.value == lobby_ui.ANOTHER_NUMBER
            and press.interaction.type is discord.InteractionType.component
        ):
            sitting = (await press.look()).sitting
            for known in sitting.game.options:
                if known.key == press.argument and known.numbers:
                    await press.interaction.response.send_modal(lobby_ui.number_form(sitting, known))
                    return
        await self._set(
            press, lambda sitting: lobby.choose(sitting, press.user, {press.argument: press.value})
        )
