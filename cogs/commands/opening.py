"""What the commands that open a game share: its place, saving it, and saying where it went."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from msgspec.structs import replace

from cogs.commands.base import OLD_CONTROL
from cogs.commands.replies import show
from cogs.commands.terms import usual_terms
from cogs.runtime import places, tables, threads
from cogs.runtime.actors import BOT
from cogs.runtime.answering import acknowledge
from cogs.runtime.host import Host, new_game, new_seed
from cogs.ui import tables as tables_ui
from cogs.ui.controls import card
from cogs.ui.notices import OBSTACLES
from data import games, hubs, invitations, lists
from engine.core.errors import Refused
from engine.host import lobby, results, schedule, start
from engine.host import threads as own_threads
from engine.host.edit import GameEdit
from engine.host.people import Person, Place
from engine.host.seats import Seat
from engine.host.terms import Terms


def is_hub(host: Host, place: Place) -> bool:
    """Whether that is the hub or its post in a forum, where no game is played."""
    hub = hubs.of(host.db, place.guild)
    return hub is not None and place.channel in (hub.choice.channel, hub.post.channel)


def parent_of(interaction: discord.Interaction) -> threads.Parent:
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(parent, threads.Parent):
        raise Refused("Paddock cannot open a thread here. Try again in a text channel.")
    return parent


def new_thread(parent: threads.Parent, *, private: bool = False) -> Place:
    """Refuses unless the bot can open one."""
    if private and not places.takes_private_threads(parent):
        raise Refused("Discord has private threads only in ordinary text channels. Try again in one.")
    needed = places.to_open_a_thread(parent, private=private)
    places.require(places.granted_in(parent), needed, in_thread=True, where=parent.mention)
    return Place(parent.guild.id, None, parent.id, private)


def new_table(terms: Terms, opener: Person, computers: int, place: Place, starts_with: int = 0) -> GameEdit:
    edit = new_game(terms, [Seat(opener)], place)
    if computers >= terms.seats[-1]:
        raise Refused(f"{terms.title} seats {terms.seats[-1]} with these options, and one of them is you.")
    for _ in range(computers):
        edit.game.seats.append(start.computer_for(edit.game.seats))
    if terms.practice:
        start.start(edit, new_seed())
    else:
        lobby.open_lobby(edit, starts_with)
    return edit


async def save(host: Host, edit: GameEdit, origin: str | None = None) -> None:
    await insert(host, edit, origin)
    host.created(edit)


async def insert(host: Host, edit: GameEdit, origin: str | None = None) -> None:
    """With its invitations, or not at all. Nothing is set going."""
    game = edit.game
    if game.place.parent and (earlier := lists.in_channel(host.db, game.place.channel or 0)):
        with suppress(games.Damaged):
            own_threads.inherit(edit, host.store.look(earlier))
    schedule.settle(edit)
    told = [call.person.id for call in edit.delivery.calls if call.topic == "invited"]
    async with host.db.transaction() as tx:
        await games.insert(tx, edit, origin)
        await invitations.record(tx, game.id, game.users[0], told, edit.now)


def invitees(
    host: Host, members: Iterable[discord.Member | discord.User | None], place: Place
) -> list[Person]:
    """A private thread can let in whoever sees its channel."""
    people = []
    for member in dict.fromkeys(filter(None, members)):
        home = place.parent or place.channel or 0
        if member.bot or not (isinstance(member, discord.Member) and tables.seen_by(member)(home)):
            raise Refused(
                f"{member.mention} is not a person who can see this channel, so nobody was invited."
            )
        people.append(host.person(member))
    return people


async def settled(host: Host, number: int) -> GameEdit:
    """The game, once there has been a try at opening its thread."""
    if lists.whereabouts(host.db, number)[1] is None:
        await host.scheduler.tend(number)
    return host.store.look(number)


async def open_thread(
    host: Host, interaction: discord.Interaction, edit: GameEdit, origin: str | None = None
) -> None:
    """A second tap on the same card is told of the game that the first one opened."""
    try:
        await save(host, edit, origin)
        number = edit.game.id
    except games.AlreadyOpen as opened:
        number = opened.game
    await show_thread(host, interaction, number)


async def show_thread(host: Host, interaction: discord.Interaction, number: int) -> None:
    """Tells somebody where their own table is. If it can have no thread, it is called off."""
    await acknowledge(interaction)
    edit = await settled(host, number)
    if edit.game.place.channel or edit.delivery.parked is None:
        await show(interaction, tables_ui.seated(edit, "Your game is"))
        return
    why = OBSTACLES[edit.delivery.parked.why]
    async with host.edit(number, BOT) as edit:
        if not edit.game.result:
            results.abandon(edit, "cancelled")
            edit.delivery.outbox, edit.delivery.calls = [], []
    advice = "Nothing was opened. Try again later, or in a channel that has no game."
    await show(interaction, card(f"Paddock could not open a thread: {why}. {advice}"))


def pack(terms: Terms, computers: int) -> str:
    """A table that somebody wants, short enough for a control's id."""
    return f"{terms.key},{terms.practice:d}{computers},{','.join(terms.values.values())}"


def unpack(host: Host, interaction: discord.Interaction, packed: str) -> tuple[Terms, int]:
    key, table, *values = f"{packed},".split(",")
    if not (table.isdecimal() and len(table) == 2):
        raise Refused(OLD_CONTROL)
    terms = usual_terms(host.db, interaction, key)
    terms = terms.with_options(dict(zip(terms.values, values[:-1], strict=False)))
    return replace(terms, practice=table[0] == "1"), int(table[1])
