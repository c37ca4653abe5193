"""Opens a game's thread, once, whatever is lost on the way."""

from typing import Final

import discord
from msgspec.structs import replace

from cogs.runtime.link import Link
from cogs.runtime.store import Store
from cogs.ui import words
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame

_A_WEEK: Final = 10080  # Minutes without a post before Discord archives it.


async def open_thread(store: Store, link: Link, before: GameEdit) -> GameEdit:
    game = before.game
    parent = link.client.get_channel(game.place.parent or 0)
    parent = parent or await link.request(link.client.fetch_channel(game.place.parent or 0))
    assert isinstance(parent, discord.TextChannel | discord.ForumChannel)
    thread = await _opened_earlier(link, parent, game) if before.delivery.thread_was_asked_for else None
    if thread is None:
        async with store.edit(game.id) as edit:
            edit.delivery.thread_was_asked_for = True
        thread = await link.request(_create(parent, game, plain=before.delivery.outbox[0].without_story))
    for user in game.users if game.place.private else ():
        await link.find(thread.add_user(discord.Object(user)))
    async with store.edit(game.id) as edit:
        if edit.game.place.channel is None:
            edit.game.place = replace(game.place, channel=thread.id)
            edit.delivery.unpark()
    return edit


async def _opened_earlier(
    link: Link, parent: discord.TextChannel | discord.ForumChannel, game: HostedGame
) -> discord.Thread | None:
    """Discord takes no nonce for a thread, but the game's number is in its name."""
    ours = (parent.id, link.client.user and link.client.user.id)
    for thread in await link.request(parent.guild.active_threads()):
        if (thread.parent_id, thread.owner_id) == ours and thread.name.partition(" · ")[0] == words.label(
            game
        ):
            return thread
    return None


async def _create(
    parent: discord.TextChannel | discord.ForumChannel, game: HostedGame, *, plain: bool
) -> discord.Thread:
    name = words.label(game) if plain else words.thread_name(game)
    if isinstance(parent, discord.ForumChannel):
        opened = await parent.create_thread(
            name=name, content=game.terms.game.blurb, auto_archive_duration=_A_WEEK
        )
        return opened.thread
    kinds = discord.ChannelType
    kind = (
        kinds.private_thread
        if game.place.private
        else kinds.news_thread
        if parent.is_news()
        else kinds.public_thread
    )
    return await parent.create_thread(name=name, type=kind, auto_archive_duration=_A_WEEK)
