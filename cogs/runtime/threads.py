"""A game's own thread: opened once, whatever is lost on the way, then named and archived."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Final

import discord
from msgspec.structs import replace

from cogs.runtime.link import TROUBLE, Link, failure_of
from cogs.runtime.store import Store
from cogs.ui import words
from data import lists
from engine.host import threads
from engine.host.delivery import Call, OwnThread
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame

A_WEEK: Final = 10080  # Minutes without a post before Discord archives it.
_TWINS_WITHIN = 120  # Seconds.

Parent = discord.TextChannel | discord.ForumChannel

# Games whose request for a thread is still on its way. A rate limit can hold it past Link's time limit.
_being_opened: set[int] = set()


async def open_thread(store: Store, link: Link, before: GameEdit) -> GameEdit:
    game = before.game
    if game.id in _being_opened:
        raise TimeoutError
    parent = link.client.get_channel(game.place.parent or 0)
    parent = parent or await link.request(link.client.fetch_channel(game.place.parent or 0))
    assert isinstance(parent, Parent)
    label = words.label(game)
    earlier = await opened_earlier(link, parent, label) if before.delivery.thread_was_asked_for else []
    if game.result and not game.turns:  # The lobby closed before anybody saw it.
        await discard(link, earlier)
        async with store.edit(game.id) as edit:
            edit.delivery.outbox = []
        return edit
    if earlier:
        thread = earlier[0]
    else:
        async with store.edit(game.id) as edit:
            edit.delivery.thread_was_asked_for = True
        thread = await link.request(_create_once(parent, game, plain=before.delivery.outbox[0].without_story))
    await discard_twins(link, thread, earlier)
    for user in game.users if game.place.private else ():
        await link.find(thread.add_user(discord.Object(user)))
    async with store.edit(game.id) as edit:
        if edit.game.place.channel is None:
            edit.game.place = replace(game.place, channel=thread.id)
            edit.delivery.thread = OwnThread("" if earlier else threads.digest(game))
            edit.delivery.unpark()
    return edit


async def opened_earlier(link: Link, parent: Parent, label: str) -> list[discord.Thread]:
    """Discord takes no nonce for a thread, but its name begins with what it is for."""
    found = _labelled(await link.request(parent.guild.active_threads()), parent, label)
    return sorted(found, key=_born, reverse=True)


def _labelled(among: Iterable[discord.Thread], parent: Parent, label: str) -> list[discord.Thread]:
    ours = (parent.id, parent.guild.me.id, label, False)
    return [t for t in among if (t.parent_id, t.owner_id, _label_of(t), t.archived) == ours]


def _label_of(thread: discord.Thread) -> str:
    return thread.name.partition(" · ")[0]


async def discard_twins(link: Link, kept: discord.Thread, earlier: Sequence[discord.Thread]) -> None:
    """discord.py repeats a request that met a server error, which may have opened a thread all the same."""
    cached = _labelled(kept.parent.threads, kept.parent, _label_of(kept)) if kept.parent else []
    # After a restore, an older thread with people's talk in it can bear the same number.
    recent = (thread for thread in cached if _born(kept) - _born(thread) < _TWINS_WITHIN)
    await discard(link, {*earlier, *recent} - {kept})


def _born(thread: discord.Thread) -> float:
    return discord.utils.snowflake_time(thread.id).timestamp()


async def discard(link: Link, unwanted: Iterable[discord.Thread]) -> None:
    """Deleting one would take Manage Threads."""
    for thread in unwanted:
        await link.find(thread.edit(name="Unused", archived=True))


async def _create_once(parent: Parent, game: HostedGame, *, plain: bool) -> discord.Thread:
    _being_opened.add(game.id)
    try:
        return await _create(parent, game, plain=plain)
    finally:
        _being_opened.discard(game.id)


async def _create(parent: Parent, game: HostedGame, *, plain: bool) -> discord.Thread:
    name = words.label(game) if plain else words.thread_name(game)
    if isinstance(parent, discord.ForumChannel):
        opened = await parent.create_thread(
            name=name, content=game.terms.game.blurb, auto_archive_duration=A_WEEK
        )
        return opened.thread
    kinds = discord.ChannelType
    public = kinds.news_thread if parent.is_news() else kinds.public_thread
    kind = kinds.private_thread if game.place.private else public
    return await parent.create_thread(name=name, type=kind, auto_archive_duration=A_WEEK)


async def let_in(link: Link, game: HostedGame, told: Sequence[Call]) -> None:
    """Not before their call is due, because being added to a private thread notifies them."""
    for call in told:
        if call.topic == "invited" and game.place.private and game.place.channel:
            await link.find(link.client.http.add_user_to_thread(game.place.channel, call.person.id))


async def look_after(store: Store, link: Link, before: GameEdit) -> GameEdit | None:
    """Renames or archives it. None if neither is due."""
    game, rename_at, archive_at = before.game, threads.rename_at(before), threads.archive_at(before)
    if rename_at is not None and rename_at <= before.now:
        # Noted first, so that neither a crash nor a fault can spend Discord's few renames and hold up a post.
        async with store.edit(game.id) as edit:
            if edit.delivery.thread:
                edit.delivery.thread = OwnThread(threads.digest(game), renamed_at=edit.now)
        with suppress(*TROUBLE):
            await _change(link, game, name=words.thread_name(game))
        return edit
    if archive_at is not None and archive_at <= before.now:
        if lists.in_channel(store.db, game.place.channel or 0) == game.id:
            await _change(link, game, archived=True)
        async with store.edit(game.id) as edit:
            if edit.delivery.thread:
                edit.delivery.thread.is_archived = True
        return edit
    return None


async def _change(link: Link, game: HostedGame, **changes: Any) -> None:
    """If Discord refuses, the thread stays as it is."""
    try:
        await link.request(link.client.http.edit_channel(game.place.channel or 0, **changes))
    except discord.HTTPException as error:
        if failure_of(error) == "passing":
            raise
