"""Finding a seat: /find and /tables, and the hub's role."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.commands import opening
from cogs.commands.base import GAME_CHOICES, HostCog, Press, choices_of, control, guarded, whole_number
from cogs.commands.replies import show, whisper
from cogs.commands.terms import allowed_place, usual_terms
from cogs.runtime import roles, tables, threads
from cogs.runtime.actors import BOT
from cogs.runtime.answering import acknowledge
from cogs.runtime.host import Host, new_seed
from cogs.runtime.tasks import now
from cogs.ui import tables as tables_ui
from cogs.ui.controls import button
from data import games, hubs, settings
from data.tables import NEWEST, standard, standard_of
from engine.club import finding
from engine.core.errors import Refused
from engine.core.options import settle
from engine.host import lobby, lobby_clock
from engine.host.edit import GameEdit
from engine.host.people import Place
from engine.host.terms import HOST_OPTIONS, PACE, Terms

_HUB_IS_GONE = "-# This server's hub was deleted. An admin can choose another with `/admin hub`."


def _member(interaction: discord.Interaction) -> discord.Member:
    if not isinstance(interaction.user, discord.Member):
        raise Refused("Tables belong to a server, so use `/find` in one. `/practice` works here.")
    return interaction.user


class Tables(HostCog):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        # One at a time in a server, or a crowd would open a table each.
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @app_commands.command(description="Take a seat at the table that will start soonest")
    @app_commands.describe(
        game="The game to play", pace="How long each turn may take. By default, the server's"
    )
    @app_commands.choices(game=GAME_CHOICES, pace=choices_of(PACE))
    @app_commands.guild_only()
    @guarded
    async def find(self, interaction: discord.Interaction, game: str, pace: str | None = None) -> None:
        await self._find(interaction, game, pace)

    @control("find")
    async def choose(self, press: Press) -> None:
        key, _, pace = press.argument.partition(",")
        if key:
            await self._find(press.interaction, key, pace)
        else:
            defaults = settings.server(self.host.db, _member(press.interaction).guild.id).defaults
            await show(press.interaction, tables_ui.finder(settle(HOST_OPTIONS, defaults)["pace"]))

    @control("findpace")
    async def choose_pace(self, press: Press) -> None:
        await show(press.interaction, tables_ui.finder(settle([PACE], {"pace": press.value})["pace"]))

    @control("findmore")
    async def find_another(self, press: Press) -> None:
        key, _, pace = press.argument.partition(",")
        await self._find(press.interaction, key, pace, another=True)

    async def _find(
        self, interaction: discord.Interaction, key: str, pace: str | None, *, another: bool = False
    ) -> None:
        host, member = self.host, _member(interaction)
        terms = usual_terms(host.db, interaction, key, pace)
        terms = replace(terms, locked=True)
        lobby.check_not_away(host.person(member), now())
        await acknowledge(interaction)
        async with self._queues.setdefault(member.guild.id, asyncio.Lock()):
            own = self._seat_already_found(member, terms, another=another)
            number = own or await self._join(member, terms) or await self._open(interaction, terms)
        edit, hub = await opening.settled(host, number), hubs.of(host.db, member.guild.id)
        lead = "You already have a seat at" if own else "You have a seat at"
        note = _HUB_IS_GONE if hub and member.guild.get_channel(hub.choice.channel) is None else ""
        more = (
            [button("Find another", "findmore", 0, f"{key},{terms.pace}")] if own and edit.game.turns else []
        )
        await show(interaction, tables_ui.seated(edit, lead, note, *more))

    def _in_sight(self, member: discord.Member, found: Iterable[tuple[int, int]]) -> Iterator[GameEdit]:
        sees = tables.seen_by(member)
        for number, home in found:
            with suppress(games.Damaged):
                if home and sees(home):
                    yield self.host.store.look(number)

    def _seat_already_found(self, member: discord.Member, terms: Terms, *, another: bool) -> int | None:
        """So that asking twice, as after an answer that was lost, does not seat them twice."""
        for edit in self._in_sight(
            member, standard_of(self.host.db, member.id, member.guild.id, terms.digest)
        ):
            game = edit.game
            has_moved = game.seats[game.seat_of(member.id)].answered
            if finding.is_usable(edit) and (game.lobby or not (another or has_moved)):
                return game.id
        return None

    async def _join(self, member: discord.Member, terms: Terms) -> int | None:
        found = standard(self.host.db, member.guild.id, terms.digest)
        for table in finding.soonest_first(self._in_sight(member, found), member.id):
            async with self.host.edit(table.game.id, BOT) as edit:
                if lobby.can_join(edit.game, member.id):  # Its own Join button may have filled it.
                    lobby.join(edit, self.host.person(member), terms.digest)
                    lobby_clock.start_if_ready(edit, new_seed)
                    return edit.game.id
        return None

    async def _open(self, interaction: discord.Interaction, terms: Terms) -> int:
        edit = opening.new_table(terms, self.host.person(interaction.user), 0, self._place(interaction))
        await opening.save(self.host, edit)
        return edit.game.id

    def _place(self, interaction: discord.Interaction) -> Place:
        """In the hub if they can see it, or else here."""
        member = _member(interaction)
        hub = hubs.of(self.host.db, member.guild.id)
        parent = member.guild.get_channel(hub.choice.channel) if hub else None
        if not (isinstance(parent, threads.Parent) and parent.permissions_for(member).view_channel):
            allowed_place(self.host.db, interaction)
            parent = opening.parent_of(interaction)
        return opening.new_thread(parent)

    @app_commands.command(name="tables", description="List this server's open tables, and games to watch")
    @app_commands.guild_only()
    @guarded
    async def list_tables(self, interaction: discord.Interaction) -> None:
        await self._show_tables(interaction, "lobby", NEWEST)

    @control("tables")
    async def turn_page(self, press: Press) -> None:
        phase, _, last = press.argument.partition(" ")
        await self._show_tables(press.interaction, phase or "lobby", whole_number(last) if last else NEWEST)

    async def _show_tables(self, interaction: discord.Interaction, phase: str, before: int) -> None:
        member = _member(interaction)
        listing = self.host.store, member.guild.id, tables.seen_by(member)
        lobbies = tables.listed(*listing, lobbies=True, before=before if phase == "lobby" else 0)
        running = tables.listed(*listing, lobbies=False, before=NEWEST if phase == "lobby" else before)
        shown = list(islice(chain(lobbies, running), tables_ui.PAGE + 1))
        await show(interaction, tables_ui.page(shown, member.id, is_first=before == NEWEST))

    @control("pingme")
    async def toggle_role(self, press: Press) -> None:
        member = _member(press.interaction)
        hub = hubs.of(self.host.db, member.guild.id)
        role = member.guild.get_role(hub.choice.role or 0) if hub and hub.choice.is_self_service else None
        if role is None:
            raise Refused("This server no longer has a role for new tables.")
        if why := roles.why_not_handed_out(role):
            raise Refused(f"Paddock cannot give {role.mention}: {why}. Ask an admin.")
        await acknowledge(press.interaction)
        if member.get_role(role.id):
            await self.host.link.request(member.remove_roles(role))
            await whisper(press.interaction, "You will no longer be pinged for new tables.")
        else:
            await self.host.link.request(member.add_roles(role))
            await whisper(
                press.interaction,
                "You will be pinged for new tables, once an hour at most. Press again to stop.",
            )
