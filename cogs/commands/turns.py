"""Playing: the private panel, /move and /orders."""

from random import Random
from typing import Any

import discord
from discord import app_commands

from cogs.commands import seat
from cogs.commands.base import CAPTION, HostCog, Press, Typed, control, guarded, without_caption
from cogs.commands.replies import show
from cogs.commands.seat import Cards
from cogs.ui import panel, words
from cogs.ui.controls import SELECT_LIMIT
from cogs.ui.inbox import WITH_BOARD
from cogs.ui.panel import Panel
from cogs.ui.seat import why_stale
from engine.core.answers import Path, completions, find_move, spell, squash
from engine.core.contract import Advice, Event
from engine.core.errors import Refused
from engine.core.prompts import Prompt, read
from engine.host import absence, turns
from engine.host.computers import STAND_IN
from engine.host.edit import GameEdit


def _advice(edit: GameEdit, number: int, prompt: Prompt[Any]) -> Advice:
    return edit.match.advise(number, prompt, STAND_IN, Random(edit.match.stamps[number]))


def _addressed(press: Press, edit: GameEdit, number: int) -> tuple[Prompt[Any] | None, str]:
    """The prompt that a control was made for, unless the seat has moved on since, and the control's words."""
    stamp, _, rest = press.argument.partition(":")
    key, _, typed = rest.partition(":")
    prompt = edit.match.prompt(number, key)
    is_current = prompt and (prompt.outlasts_turns or stamp == str(edit.match.stamps[number]))
    return prompt if is_current else None, typed


def _orders(edit: GameEdit, number: int) -> Prompt[Any] | None:
    return next((prompt for prompt in edit.match.prompts(number) if prompt.is_orders), None)


class Turns(HostCog):
    @control("turn")
    async def take_turn(self, press: Press) -> None:
        await seat.open_turn(
            self.host, press.interaction, press.game, with_board=press.argument == WITH_BOARD
        )

    @control("seat")
    async def my_seat(self, press: Press) -> None:
        edit = await press.look()
        number, with_board = edit.game.seat_of(press.user), press.argument == WITH_BOARD
        await Cards(self.host, press.interaction, edit, number, with_board=with_board).seat()

    @control(panel.PICK)
    async def pick(self, press: Press) -> None:
        action, _, typed = press.value.partition(":")
        await (self.play if action == panel.PLAY else self.open)(press, typed)

    @control(panel.OPEN, panel.BACK)
    async def open(self, press: Press, picked: str = "") -> None:
        edit = await press.look()
        number = absence.own_seat(edit, press.user)
        prompt, typed = _addressed(press, edit, number)
        if prompt is None:
            await self._show_stale(press, edit, number)
        elif picked or typed or prompt.optional:
            await Cards(self.host, press.interaction, edit, number).menu(prompt, picked or typed)
        else:
            await Cards(self.host, press.interaction, edit, number).turn()

    @control(panel.SUGGEST)
    async def suggest(self, press: Press) -> None:
        edit = await press.look()
        number = absence.own_seat(edit, press.user)
        if prompt := _addressed(press, edit, number)[0]:
            advice = _advice(edit, number, prompt)
            await show(press.interaction, Panel(edit, number, prompt).proposing("💡 A good move", advice))
        else:
            await self._show_stale(press, edit, number)

    @control(panel.PLAY)
    async def play(self, press: Press, picked: str = "") -> None:
        async with press.edit() as edit:
            number = absence.own_seat(edit, press.user)
            prompt, typed = _addressed(press, edit, number)
            if prompt:
                receipt = turns.answer(edit, press.user, picked or typed, prompt.key)
                seat.check_channel(press.interaction, edit)
        if prompt:
            await Cards(self.host, press.interaction, edit, number).confirmation(receipt)
        else:
            await self._show_stale(press, edit, number)

    @control(panel.UNDO)
    async def undo(self, press: Press) -> None:
        async with press.edit() as edit:
            number = absence.own_seat(edit, press.user)
            if prompt := _addressed(press, edit, number)[0]:
                turns.undo(edit, press.user)
        lead = (
            "↩️ Undone."
            if prompt
            else f"{why_stale(edit.game, number)} A roll, a draw or a reveal cannot be undone."
        )
        await Cards(self.host, press.interaction, edit, number).turn(lead)

    async def _show_stale(self, press: Press, edit: GameEdit, number: int) -> None:
        await Cards(self.host, press.interaction, edit, number).turn(why_stale(edit.game, number))

    @app_commands.command(description="Play your move by typing it")
    @app_commands.describe(choice="Your answer. The list shows legal ones, with a good one first")
    @guarded
    async def move(self, interaction: discord.Interaction, choice: Typed) -> None:
        user, typed = interaction.user.id, without_caption(choice)
        receipt: list[Event] = []
        async with self.edit_here(interaction) as edit:
            number = absence.own_seat(edit, user)
            if doubt := _in_doubt(edit, number, typed):
                pass
            elif squash(typed) == "undo":
                turns.undo(edit, user)
            else:
                receipt = _answer_typed(edit, number, user, typed)
            seat.check_channel(interaction, edit)
        if doubt:
            await show(interaction, doubt)
        else:
            await Cards(self.host, interaction, edit, number).confirmation(receipt)

    @move.autocomplete("choice")
    async def legal_answers(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            edit = await self.look_here(interaction)
            number = absence.own_seat(edit, interaction.user.id)
        except Refused:
            return []
        typed = without_caption(typed)[:200]
        prompts = [p for p in edit.match.prompts(number) if typed.strip() or not p.optional]
        found: list[Path] = []
        for prompt in [] if edit.game.pause else prompts:
            found += completions(
                prompt.menu(), prompt.tidy(typed), _advice(edit, number, prompt).answer, SELECT_LIMIT
            )
        names = words.plain_names(edit.game)
        offers = {spell(path): _caption(path, names) for path in found}
        if edit.match.can_undo(number) and typed.strip() and "undo".startswith(typed.strip().lower()):
            offers["undo"] = "undo"
        return [app_commands.Choice(name=name, value=value) for value, name in offers.items()][:SELECT_LIMIT]

    @app_commands.command(description="See and change the standing orders that answer for you out of turn")
    @guarded
    async def orders(self, interaction: discord.Interaction) -> None:
        edit = await self.look_here(interaction)
        number = absence.own_seat(edit, interaction.user.id)
        if prompt := _orders(edit, number):
            await Cards(self.host, interaction, edit, number).menu(prompt)
        else:
            lead = "This game has no standing orders to change just now."
            await Cards(self.host, interaction, edit, number).seat(lead)


def _answer_typed(edit: GameEdit, number: int, user: int, typed: str) -> list[Event]:
    has_missed = edit.game.seats[number].ran_out_of_time and number not in edit.game.awaited_seats
    try:
        return turns.answer(edit, user, typed, names=words.plain_names(edit.game))
    except Refused as refusal:
        raise Refused(words.lines(why_stale(edit.game, number) if has_missed else "", str(refusal))) from None


def _in_doubt(edit: GameEdit, number: int, typed: str) -> discord.ui.LayoutView | None:
    """Typed text says nothing of the turn that it is for, so just after a round ends it is asked about."""
    owed = edit.match.owed(number) if turns.may_be_meant_for_last_turn(edit, number) else None
    path = owed and find_move(owed.menu(), owed.tidy(typed))
    if not (owed and path and edit.game.standing):
        return None
    why = "The last round ended a moment ago, so this came too late for it. Nothing is saved yet."
    return Panel(edit, number, owed).proposing(
        f"Is this for {edit.game.standing.heading}?", Advice(spell(path), why)
    )


def _caption(path: Path, names: list[str]) -> str:
    last = path[-1]
    about = read(last.summary) or read(last.detail) or (read(last.label) if last.words else "")
    return words.unmarked(CAPTION.join(filter(None, [spell(path), " ".join(about.split())])), names, 100)
