"""Playing: the private panel, /move and /orders."""

from random import Random
from typing import Any

import discord
from discord import app_commands

from cogs.base import HostCog, Press, Typed, control, guarded
from cogs.hosting import places
from cogs.ui import panel, seat, words
from cogs.ui.controls import SELECT_LIMIT, show
from cogs.ui.panel import Panel
from engine.core.answers import Path, completions, spell
from engine.core.contract import Advice
from engine.core.errors import Refused
from engine.core.prompts import Prompt, read
from engine.host import turns
from engine.host.sitting import Room

_ORDERS = "orders"  # The key of the prompt that /orders opens.
_STALE = "That menu was out of date, so nothing was changed."


def _advice(room: Room, number: int, prompt: Prompt[Any]) -> Advice:
    return room.match.advise(number, prompt, turns.STAND_IN, Random(room.match.stamps[number]))


def _addressed(press: Press, room: Room, number: int) -> tuple[Prompt[Any] | None, str]:
    """The prompt that a control was made for, unless the seat has moved on since, and the control's words."""
    stamp, _, rest = press.argument.partition(":")
    key, _, typed = rest.partition(":")
    is_current = stamp == str(room.match.stamps[number])
    return room.match.prompt(number, key) if is_current else None, typed


def _check_channel(interaction: discord.Interaction, room: Room) -> None:
    if interaction.channel_id == room.sitting.place.channel:
        places.review(room, interaction.channel, interaction.app_permissions)


class Turns(HostCog):
    @control("turn")
    async def take_turn(self, press: Press) -> None:
        async with press.edit() as room:
            number = turns.own_seat(room, press.user)
            turns.take_back(room, number)
            _check_channel(press.interaction, room)
        await seat.show_turn(self.host, press.interaction, room, number)

    @control("seat")
    async def my_seat(self, press: Press) -> None:
        room = await press.look()
        await seat.show_seat(press.interaction, room, room.sitting.seat_of(press.user))

    @control(panel.PICK)
    async def pick(self, press: Press) -> None:
        action, _, typed = press.value.partition(":")
        await (self.play if action == panel.PLAY else self.open)(press, typed)

    @control(panel.OPEN, panel.BACK)
    async def open(self, press: Press, picked: str = "") -> None:
        room = await press.look()
        number = turns.own_seat(room, press.user)
        prompt, typed = _addressed(press, room, number)
        if prompt is None:
            await seat.show_turn(self.host, press.interaction, room, number, _STALE)
        elif picked or typed or prompt.optional:
            await show(press.interaction, Panel(room, number, prompt).at(picked or typed))
        else:
            await seat.show_turn(self.host, press.interaction, room, number)

    @control(panel.SUGGEST)
    async def suggest(self, press: Press) -> None:
        room = await press.look()
        number = turns.own_seat(room, press.user)
        if prompt := _addressed(press, room, number)[0]:
            await show(
                press.interaction, Panel(room, number, prompt).suggesting(_advice(room, number, prompt))
            )
        else:
            await seat.show_turn(self.host, press.interaction, room, number, _STALE)

    @control(panel.PLAY)
    async def play(self, press: Press, picked: str = "") -> None:
        async with press.edit() as room:
            number = turns.own_seat(room, press.user)
            prompt, typed = _addressed(press, room, number)
            if prompt:
                turns.answer(room, press.user, picked or typed, prompt.key)
                _check_channel(press.interaction, room)
        if prompt:
            await self._confirm(press.interaction, room, number)
        else:
            await seat.show_turn(self.host, press.interaction, room, number, _STALE)

    @control(panel.UNDO)
    async def undo(self, press: Press) -> None:
        async with press.edit() as room:
            number = turns.own_seat(room, press.user)
            if prompt := _addressed(press, room, number)[0]:
                turns.undo(room, press.user)
        lead = "↩️ Undone." if prompt else f"{_STALE} A roll, a draw or a reveal cannot be undone."
        await seat.show_turn(self.host, press.interaction, room, number, lead)

    async def _confirm(self, interaction: discord.Interaction, room: Room, number: int) -> None:
        orders = room.match.prompt(number, _ORDERS) if room.moves[0].prompt == _ORDERS else None
        if room.sitting.seats[number].clock and not room.turns:
            await seat.show_turn(self.host, interaction, room, number)
        elif orders and orders.optional and not room.turns:
            await show(interaction, Panel(room, number, orders).at(lead="✅ Saved."))
        else:
            await seat.show_done(self.host, interaction, room, number)

    @app_commands.command(description="Play your move by typing it")
    @app_commands.describe(choice="Your answer. The list shows legal ones, with a good one first")
    @app_commands.guild_only()
    @guarded
    async def move(self, interaction: discord.Interaction, choice: Typed) -> None:
        user = interaction.user.id
        async with self.host.edit(
            await self.host.game_in(interaction.channel_id), interaction.guild_id
        ) as room:
            if choice.strip().lower() == "undo":
                turns.undo(room, user)
            else:
                turns.answer(room, user, choice)
            _check_channel(interaction, room)
        await self._confirm(interaction, room, room.sitting.seat_of(user))

    @move.autocomplete("choice")
    async def legal_answers(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            room = await self.look_here(interaction)
            number = turns.own_seat(room, interaction.user.id)
        except Refused:
            return []
        prompts = [p for p in room.match.prompts(number) if typed.strip() or not p.optional]
        found: list[Path] = []
        for prompt in [] if room.sitting.paused else prompts:
            found += completions(
                prompt.menu(), typed[:200], _advice(room, number, prompt).answer, SELECT_LIMIT
            )
        offers = {spell(path): _caption(room, path) for path in found}
        if room.match.can_undo(number) and typed.strip() and "undo".startswith(typed.strip().lower()):
            offers["undo"] = "undo"
        return [app_commands.Choice(name=name, value=value) for value, name in offers.items()][:SELECT_LIMIT]

    @app_commands.command(description="See and change the standing orders that answer for you out of turn")
    @app_commands.guild_only()
    @guarded
    async def orders(self, interaction: discord.Interaction) -> None:
        room = await self.look_here(interaction)
        number = turns.own_seat(room, interaction.user.id)
        prompt = room.match.prompt(number, _ORDERS)
        if prompt is None:
            await seat.show_seat(
                interaction, room, number, "This game has no standing orders to change just now."
            )
        else:
            await show(interaction, Panel(room, number, prompt).at())


def _caption(room: Room, path: Path) -> str:
    last = path[-1]
    about = read(last.detail) or (read(last.label) if last.words else "")
    return words.unmarked(" — ".join(filter(None, [spell(path), " ".join(about.split())])), room.sitting, 100)
