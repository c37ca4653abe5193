"""A lobby's controls."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from cogs.commands import opening
from cogs.commands.base import HostCog, Press, control
from cogs.commands.replies import show
from cogs.runtime import places
from cogs.runtime.actors import BOT
from cogs.runtime.host import new_seed
from cogs.runtime.tasks import now
from cogs.ui import lobby as lobby_ui
from cogs.ui import tables as tables_ui
from cogs.ui import words
from cogs.ui.controls import card
from data import invitations
from engine.core.errors import Refused
from engine.host import lobby, lobby_clock, posting
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.terms import Terms


def _seen(press: Press, game: HostedGame) -> str:
    """The digest of the terms beside the button. An old lobby's buttons have none."""
    return press.argument or game.terms.digest


def _picked(interaction: discord.Interaction) -> list[discord.Member | discord.User]:
    """The members in a drop-down. Routing by id, discord.py builds them only for a command's options."""
    data: Any = interaction.data
    options: Any = [{"name": f"user{user}", "type": 6, "value": user} for user in data.get("values", [])]
    return [member for _, member in app_commands.Namespace(interaction, data.get("resolved", {}), options)]


class Seating(HostCog):
    async def _change(self, press: Press, change: Callable[[GameEdit], None], done: str = "") -> None:
        """A press on the lobby brings it up to date. One from elsewhere is told `done`, or where they sit."""
        interaction = press.interaction
        async with press.edit() as edit:
            delivery, shown = edit.delivery, edit.delivery.current
            if not (shown and interaction.message and interaction.message.id == shown.message):
                shown = None
            change(edit)
            lobby_clock.start_if_ready(edit, new_seed)
            if shown and edit.game.lobby:
                shown.digest = posting.status_digest(edit)
            elif shown:
                delivery.current = None
                delivery.untidy = [old for old in delivery.untidy if old is not shown]
                delivery.outbox = [post for post in delivery.outbox if post.kind != "closed"]
        if shown:
            await self._update_lobby(interaction, edit)
        else:
            await show(interaction, card(done) if done else tables_ui.seated(edit))

    async def _update_lobby(self, interaction: discord.Interaction, edit: GameEdit) -> None:
        """Answers to presses that come together can land in any order, or not at all."""
        number, shown = edit.game.id, None
        try:
            await interaction.response.edit_message(**lobby_ui.message(edit.game))
            shown = lobby_ui.message(edit.game)["content"]
        finally:
            latest = self.host.store.look(number).game
            if lobby_ui.message(latest)["content"] != shown and interaction.message:
                async with self.host.edit(number, BOT) as edit:
                    posting.doubt(edit, interaction.message.id)

    @control("join", "agree")
    async def join(self, press: Press) -> None:
        person = self.host.person(press.interaction.user)
        await self._change(press, lambda edit: lobby.join(edit, person, _seen(press, edit.game)))
        await invitations.taken_up(self.host.db, press.game, press.user)

    @control("leave")
    async def leave(self, press: Press) -> None:
        await self._change(press, lambda edit: lobby.leave(edit, press.user), "You have left the table.")

    @control("addcpu")
    async def add_computer(self, press: Press) -> None:
        await self._change(press, lambda edit: lobby.add_computer(edit.game, press.user))

    @control("start")
    async def start(self, press: Press) -> None:
        interaction = press.interaction
        places.require(interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread))
        await self._change(
            press, lambda edit: lobby.start_game(edit, press.user, _seen(press, edit.game), new_seed())
        )

    @control("solo")
    async def play_computers(self, press: Press) -> None:
        await self._change(
            press, lambda edit: lobby.play_computers(edit, press.user, _seen(press, edit.game), new_seed())
        )

    @control("cancel")
    async def cancel(self, press: Press) -> None:
        await self._change(press, lambda edit: lobby.cancel(edit, press.user), "The lobby is cancelled.")

    @control("invite")
    async def choose_invitees(self, press: Press) -> None:
        game = (await press.look()).game
        lobby.check_own_table(game, press.user)
        if not lobby.free_seats(game):
            raise Refused("Every seat is taken, or kept for somebody.")
        await show(press.interaction, lobby_ui.invite_panel(game))

    @control("invitees")
    async def invite(self, press: Press) -> None:
        async with press.edit() as edit:
            people = opening.invitees(self.host, _picked(press.interaction), edit.game.place)
            lobby.invite(edit, press.user, people)
            async with self.host.db.transaction() as tx:
                await invitations.record(tx, press.game, press.user, [one.id for one in people], edit.now)
        await show(press.interaction, card(f"Invited: {words.listed([f'<@{one.id}>' for one in people])}."))

    @control("decline")
    async def decline(self, press: Press) -> None:
        done = "You have declined. Whoever invited you cannot do so again for a week."
        await self._change(press, lambda edit: lobby.decline(edit.game, press.user), done)
        await invitations.declined(self.host.db, press.game, press.user, now())

    async def _set(self, press: Press, change: Callable[[Terms], Terms]) -> None:
        async with press.edit() as edit:
            lobby.propose_terms(edit, press.user, change(edit.game.terms))
        await show(press.interaction, lobby_ui.options_panel(edit.game))

    @control("options")
    async def options(self, press: Press) -> None:
        game = (await press.look()).game
        lobby.check_own_table(game, press.user)
        await show(press.interaction, lobby_ui.options_panel(game))

    @control("preset")
    async def preset(self, press: Press) -> None:
        await self._set(press, lambda terms: terms.with_preset(press.value))

    @control("dropcpu")
    async def remove_computer(self, press: Press) -> None:
        async with press.edit() as edit:
            lobby.remove_computer(edit.game, press.user)
        await show(press.interaction, lobby_ui.options_panel(edit.game))

    @control("option")
    async def option(self, press: Press) -> None:
        if (
            press.value == lobby_ui.ANOTHER_NUMBER
            and press.interaction.type is discord.InteractionType.component
        ):
            game = (await press.look()).game
            for known in game.terms.game.options:
                if known.key == press.argument and known.numbers:
                    await press.interaction.response.send_modal(lobby_ui.number_form(game, known))
                    return
        await self._set(press, lambda terms: terms.with_options({press.argument: press.value}))
