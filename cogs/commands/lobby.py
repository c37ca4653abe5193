"""Opening a table of one's own: /play and Rematch."""

from contextlib import suppress
from itertools import islice

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.commands import opening, practice
from cogs.commands.base import GAME_CHOICES, OLD_CONTROL, HostCog, Press, Typed, choices_of, control, guarded
from cogs.commands.replies import show
from cogs.commands.terms import allowed_place, preset_choices, usual_terms
from cogs.runtime import places, tables
from cogs.runtime.actors import BOT
from cogs.runtime.host import new_seed
from cogs.runtime.tasks import now
from cogs.ui import lobby as lobby_ui
from cogs.ui import tables as tables_ui
from data import games, invitations, lists, settings
from data.tables import opened_by
from engine.core.errors import Refused
from engine.core.options import split_options
from engine.host import lobby, lobby_clock, posting
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import Place
from engine.host.terms import PACE, Terms

_ANSWER_SECONDS = 15  # Nothing else posts the lobby this soon, while the answer to /play is on its way.
_OFFERED, _SEARCHED = 3, 25  # Lobbies.
_ANOTHER = "Another member to invite. The lobby's Invite button takes more"


class Lobby(HostCog):
    @app_commands.command(
        description="Open a table of your own, with the options and players that you choose"
    )
    @app_commands.describe(
        game="The game to play",
        pace="How long each turn may take",
        computers="How many computer players to seat",
        preset="A ready-made set of options, by name",
        options="Any options, such as weeks=8. The lobby lists them",
        invite="A member to ping, and to keep a seat for",
        invite_2=_ANOTHER,
        invite_3=_ANOTHER,
        private="Play in a private thread, with only those who are invited",
    )
    @app_commands.choices(game=GAME_CHOICES, pace=choices_of(PACE))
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
        invite: discord.Member | None = None,
        invite_2: discord.Member | None = None,
        invite_3: discord.Member | None = None,
        private: bool = False,
    ) -> None:
        host, here = self.host, allowed_place(self.host.db, interaction)
        terms = usual_terms(host.db, interaction, game, pace)
        terms = (terms.with_preset(preset) if preset else terms).with_options(split_options(options or ""))
        invited = opening.invitees(host, (invite, invite_2, invite_3), here)

        def table_at(place: Place) -> GameEdit:
            edit = opening.new_table(terms, host.person(interaction.user), computers, place)
            lobby.invite(edit, interaction.user.id, invited)
            return edit

        in_hub = opening.is_hub(host, here)
        if not in_hub and (here.private or not private):
            with suppress(games.ChannelTaken):
                await self._open_here(interaction, table_at(here))
                return
        if not (invited or private):
            seats = self._free_seats_near(here, terms, interaction.user.id)
            if seats or not in_hub:
                table_at(here)  # Refuses now what the button would refuse later.
                await show(interaction, tables_ui.offer(seats, opening.pack(terms, computers)))
                return
        parent = opening.parent_of(interaction)
        edit = table_at(opening.new_thread(parent, private=private or here.private))
        await opening.open_thread(host, interaction, edit)

    @play.autocomplete("preset")
    async def presets(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return preset_choices(interaction, typed)

    def _free_seats_near(self, here: Place, terms: Terms, user: int) -> list[HostedGame]:
        """This channel's own lobby, whatever its game, and then those of the same game in its threads."""
        store, found = self.host.store, {}
        if own := lists.in_channel(store.db, here.channel or 0):
            with suppress(games.Damaged):
                found[own] = store.look(own).game
        nearby = tables.listed(store, here.guild, lambda home: home == here.home, lobbies=True)
        found |= {game.id: game for game in islice(nearby, _SEARCHED) if game.terms.key == terms.key}
        return [game for game in found.values() if lobby.can_join(game, user)][:_OFFERED]

    async def _open_here(
        self, interaction: discord.Interaction, new: GameEdit, origin: str | None = None
    ) -> None:
        """The lobby is the answer, which saves a request and shows who opened it."""
        await places.require_posting(self.host.link, new.game.place, interaction.app_permissions)
        new.delivery.retry_at = new.now + _ANSWER_SECONDS
        await opening.insert(self.host, new, origin)  # The edit below sets its alarm, or else a restart does.
        self.host.store.announce(new)
        post, message = new.delivery.outbox[0], None
        try:
            message = (await interaction.response.send_message(**lobby_ui.message(new.game))).message_id
        finally:
            async with self.host.edit(new.game.id, BOT) as edit:
                edit.delivery.retry_at = 0
                if message:
                    posting.delivered(edit, post, message, posting.shown_as(new, post, message), [])

    @control("inthread")
    async def open_in_thread(self, press: Press) -> None:
        host, interaction = self.host, press.interaction
        if interaction.message is None:
            raise Refused(OLD_CONTROL)
        here = allowed_place(host.db, interaction)
        terms, computers = opening.unpack(host, interaction, press.argument)
        place = opening.new_thread(opening.parent_of(interaction), private=here.private)
        edit = opening.new_table(terms, host.person(interaction.user), computers, place)
        await opening.open_thread(host, interaction, edit, origin=f"card {interaction.message.id}")

    @control("rematch")
    async def rematch(self, press: Press) -> None:
        host, interaction, old = self.host, press.interaction, (await press.look()).game
        terms = old.terms.under(usual_terms(host.db, interaction, old.terms.key).game)
        if terms.practice:
            await practice.begin(host, interaction, terms)
            return
        try:
            await self._open_rematch(interaction, old, terms)
        except games.AlreadyOpen as opened:
            async with host.edit(opened.game, BOT) as edit:
                lobby.join(edit, host.person(interaction.user), terms.digest)
                lobby_clock.start_if_ready(edit, new_seed)
            await show(interaction, tables_ui.seated(edit, "You have a seat in the rematch,"))
            await invitations.taken_up(host.db, opened.game, press.user)

    async def _open_rematch(self, interaction: discord.Interaction, old: HostedGame, terms: Terms) -> None:
        host, here, origin = self.host, allowed_place(self.host.db, interaction), f"rematch {old.id}"
        if (opened := opened_by(host.db, origin)) is not None:
            raise games.AlreadyOpen(opened)
        if not opening.is_hub(host, here):
            with suppress(games.ChannelTaken):
                await self._open_here(interaction, self._old_table(interaction, old, terms, here), origin)
                return
        place = opening.new_thread(opening.parent_of(interaction), private=here.private)
        edit = self._old_table(interaction, old, terms, place)
        await opening.save(host, edit, origin)
        await opening.show_thread(host, interaction, edit.game.id)

    def _old_table(
        self, interaction: discord.Interaction, old: HostedGame, terms: Terms, place: Place
    ) -> GameEdit:
        """Only one of its players invites the others. Those who have had enough pings just keep a seat."""
        db, user = self.host.db, interaction.user.id
        people = [seat.person for seat in old.seats if seat.person] if user in old.users else []
        computers = sum(not seat.starter.is_person for seat in old.seats)
        starts_with = len(people) if len(people) > 1 else 0
        edit = opening.new_table(terms, self.host.person(interaction.user), computers, place, starts_with)
        for person in people:
            if person.id != user:
                as_now = replace(person, preferences=settings.preferences(db, person.id))
                lobby.invite(edit, user, [as_now], tell=invitations.may_send(db, user, person.id, now()))
        return edit
