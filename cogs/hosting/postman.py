"""Sends a game's outbox in order, keeps its newest post true, and tidies the old ones."""

import asyncio
import logging
from contextlib import suppress
from typing import TypeGuard

import aiohttp
import discord
from msgspec.structs import replace

from cogs.hosting import people, places
from cogs.hosting.host import Host
from cogs.ui import posts
from data import settings
from engine.host import outbox, schedule
from engine.host.sitting import Post, Room

log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _ARCHIVED, _LOCKED, _TOO_MANY_EDITS = 10003, 10008, 50083, 160005, 30046
_DMS_CLOSED = (50007, 50278, 40003)
TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_TIMEOUT = 45
_TIDY_BELOW = 0.7  # Of the limit on requests. The rest is kept for a burst of boards.
_TIDY_LATER = 600  # Seconds. A busy bot puts off thousands, and each new try costs a commit.


def is_refusal(error: Exception) -> TypeGuard[discord.HTTPException]:
    """Whether Discord said no to a post, so that sending it again would not help."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


async def deliver(host: Host, room: Room) -> Room:
    """Does all that Discord will take now, and returns the game as that leaves it."""
    while not room.sitting.parked and room.sitting.retry_at <= room.now:
        sitting = room.sitting
        try:
            async with asyncio.timeout(_TIMEOUT):
                if sitting.outbox:
                    post = sitting.outbox[0]
                    room = await (_send_dm if post.kind == "dm" else _send)(host, room, post)
                elif schedule.needs_edit(sitting):
                    room = await _refresh(host, room)
                elif sitting.untidy and sitting.tidy_at <= room.now:
                    room = await _tidy(host, room)
                else:
                    break
        except TROUBLE as error:
            room = await _note_failure(host, room, error)
    return room


def _channel(host: Host, room: Room) -> discord.PartialMessageable:
    # An archived thread is not in the cache, but a post reopens it.
    return host.client.get_partial_messageable(room.sitting.place.channel, guild_id=room.sitting.place.guild)


async def _send(host: Host, before: Room, post: Post) -> Room:
    sitting = before.sitting
    message, pinged = await posts.compose(host, before, post)
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(user) for user in pinged]
    await host.pacer.wait()
    sent = await _channel(host, before).send(
        **message, allowed_mentions=mentions, nonce=f"{sitting.tag}{post.number}"
    )
    async with host.edit(sitting.id, None) as room:
        if room.sitting.place == sitting.place:
            outbox.delivered(room.sitting, post, pinged)
            if outbox.has_controls(sitting, post):
                outbox.adopt(room.sitting, sent.id, post.turn, sitting.status)
            elif post.controls == "turn":
                room.sitting.calls.append(sent.id)
    return room


async def _send_dm(host: Host, before: Room, post: Post) -> Room:
    """A courtesy, tried once: a closed inbox must not hold up the game."""
    (user,) = post.ping
    try:
        await host.pacer.wait()
        inbox = await host.client.create_dm(discord.Object(user))
        await host.pacer.wait()
        await inbox.send(posts.direct_message(before.sitting), nonce=f"{before.sitting.tag}{post.number}")
    except TROUBLE as error:
        if isinstance(error, discord.HTTPException) and error.code in _DMS_CLOSED:
            await people.prefer(host, user, replace(await settings.preferences(host.db, user), dms=False))
    async with host.edit(before.sitting.id, None) as room:
        outbox.delivered(room.sitting, post, [])
    return room


async def _refresh(host: Host, before: Room) -> Room:
    sitting, gone = before.sitting, False
    assert sitting.message is not None
    changes = await posts.refreshed(host, before)
    await host.pacer.wait()
    try:
        await _channel(host, before).get_partial_message(sitting.message).edit(**changes)
    except discord.HTTPException as error:
        if error.code not in (_UNKNOWN_MESSAGE, _ARCHIVED, _TOO_MANY_EDITS):
            raise
        gone = True
    async with host.edit(sitting.id, None) as room:
        room.sitting.failures = 0
        if room.sitting.message == sitting.message:
            room.sitting.shown = sitting.status
            if gone:
                outbox.repost(room.sitting)
    return room


async def _tidy(host: Host, before: Room) -> Room:
    """Old controls are harmless, so this yields to new boards and is not retried."""
    message, turn = before.sitting.untidy[0]
    if has_room := host.pacer.load < _TIDY_BELOW:
        changes = await posts.retired(host, before, turn)
        await host.pacer.wait()
        with suppress(*TROUBLE):
            await _channel(host, before).get_partial_message(message).edit(**changes)
    async with host.edit(before.sitting.id, None) as room:
        if has_room:
            room.sitting.untidy = [other for other in room.sitting.untidy if other[0] != message]
        else:
            room.sitting.tidy_at = room.now + _TIDY_LATER
    return room


async def leave_word(host: Host, before: Room, text: str) -> None:
    """A last post in the channel that a game has left, if that channel still takes posts."""
    with suppress(*TROUBLE):
        await host.pacer.wait()
        await _channel(host, before).send(text)
        if before.sitting.message:
            await host.pacer.wait()
            await _channel(host, before).get_partial_message(before.sitting.message).edit(view=None)


async def _note_failure(host: Host, before: Room, error: Exception) -> Room:
    why = None
    if is_refusal(error):
        known = {_UNKNOWN_CHANNEL: places.GONE, _LOCKED: places.LOCKED}
        why = known.get(error.code, places.FORBIDDEN if error.status == 403 else "Discord refused the post")
    log.warning(
        "Game %d could not post (%r), and %s.", before.sitting.id, error, "is parked" if why else "will retry"
    )
    async with host.edit(before.sitting.id, None) as room:
        if room.sitting.place == before.sitting.place:
            if why:
                outbox.park(room, why)
            else:
                outbox.failed(room)
    return room
