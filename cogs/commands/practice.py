"""/practice, in a server or a DM."""

from contextlib import suppress

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.commands import opening
from cogs.commands.base import GAME_CHOICES, HostCog, Press, Typed, choices_of, control, guarded
from cogs.commands.replies import show
from cogs.commands.terms import allowed_place, preset_choices, usual_terms
from cogs.runtime import places
from cogs.runtime.host import Host
from cogs.ui import tables as tables_ui
from cogs.ui import words
from cogs.ui.controls import button, card, row
from data import games
from engine.core.errors import Refused
from engine.host import results
from engine.host.edit import GameEdit
from engine.host.people import NO_SERVER, Place
from engine.host.terms import LEVEL, Terms

_RIVALS = 2
_HOW = "Press **Take turn** under the board. **Suggest** shows a good move, and why."


class Practice(HostCog):
    @app_commands.command(description="Learn a game against computers, with guidance. It works in a DM too")
    @app_commands.describe(
        game="The game to learn",
        level="How well the computers play",
        preset="A ready-made set of options, by name",
    )
    @app_commands.choices(game=GAME_CHOICES, level=choices_of(LEVEL))
    @guarded
    async def practice(
        self, interaction: discord.Interaction, game: str, level: str = "easy", preset: Typed | None = None
    ) -> None:
        terms = self._terms(interaction, game, level)
        await begin(self.host, interaction, terms.with_preset(preset) if preset else terms)

    @practice.autocomplete("preset")
    async def presets(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return preset_choices(interaction, typed)

    @control("practice")
    async def choose(self, press: Press) -> None:
        interaction = press.interaction
        if not press.argument:
            await show(interaction, tables_ui.practice_menu())
            return
        origin = f"card {interaction.message.id}" if interaction.message else None
        await begin(self.host, interaction, self._terms(interaction, press.argument, "easy"), origin)

    @control("afresh")
    async def start_afresh(self, press: Press) -> None:
        terms, _ = opening.unpack(self.host, press.interaction, press.argument)
        async with press.edit() as edit:
            if edit.game.place.guild != NO_SERVER or edit.game.result:
                raise Refused("That practice game is over already.")
            results.abandon(edit, "agreed")
        await self.host.scheduler.tend(press.game)  # Its last post goes before the new board.
        await begin(self.host, press.interaction, replace(terms, practice=True))

    def _terms(self, interaction: discord.Interaction, key: str, level: str) -> Terms:
        terms = usual_terms(self.host.db, interaction, key)
        return replace(terms.with_options({"level": level, "pace": "relaxed", "rated": "no"}), practice=True)


async def begin(
    host: Host, interaction: discord.Interaction, terms: Terms, origin: str | None = None
) -> None:
    rivals = max(_RIVALS, terms.seats[0] - 1)

    def table_at(place: Place) -> GameEdit:
        return opening.new_table(terms, host.person(interaction.user), rivals, place)

    in_dm = interaction.guild_id is None
    here = Place(NO_SERVER, interaction.channel_id) if in_dm else allowed_place(host.db, interaction)
    if opening.is_hub(host, here):
        edit = table_at(_out_of_sight(interaction))
        await opening.open_thread(host, interaction, edit, origin)
        return
    if not in_dm:
        await places.require_posting(host.link, here, interaction.app_permissions)
    try:
        await opening.save(host, table_at(here))
    except games.ChannelTaken:
        wanted = opening.pack(terms, rivals)
        await show(interaction, _one_at_a_time(host, here, wanted) if in_dm else tables_ui.offer([], wanted))
    else:
        await show(interaction, card(_HOW))


def _out_of_sight(interaction: discord.Interaction) -> Place:
    """A private thread, where there can be one."""
    parent = opening.parent_of(interaction)
    with suppress(Refused):
        return opening.new_thread(parent, private=True)
    return opening.new_thread(parent)


def _one_at_a_time(host: Host, here: Place, wanted: str) -> discord.ui.LayoutView:
    game = host.store.look(host.game_in(here.channel)).game
    return card(
        f"You are in the middle of **{words.label(game)}** here, and a DM holds one game.",
        row(
            button("Take turn", "turn", game.id, tone="main"),
            button("End it and start afresh", "afresh", game.id, wanted, "danger"),
        ),
    )
