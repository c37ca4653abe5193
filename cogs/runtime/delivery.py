"""Sends a game's outbox in order, keeps its newest post true, and tidies the old ones."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import discord

from cogs.runtime import composing, places, threads, workers
from cogs.runtime.link import REFUSALS_LAST, TROUBLE, Failure, Link, failure_of
from cogs.runtime.store import Store
from engine.host import posting
from engine.host.delivery import Delivery, Post, Shown
from engine.host.edit import GameEdit

log = logging.getLogger(__name__)

_CANNOT_BE_EDITED = (10008, 50083, 30046)  # It is gone, in an archived thread, or old and edited too often.
_EDIT_PATIENCE = 3  # Seconds. The next board waits behind an edit, which Discord may hold for minutes.
_TIDY_BELOW = 0.7  # Of the limit on requests. The rest is kept for a burst of boards.
_TIDY_LATER = 600  # Seconds. A busy bot puts off thousands, and each new try costs a commit.


def mentions_of(users: Iterable[int]) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False, roles=False, users=[discord.Object(user) for user in set(users)]
    )


class Deliverer:
    def __init__(self, store: Store, link: Link, *, animations: bool) -> None:
        self._store, self._link, self._animations = store, link, animations

    async def deliver(self, edit: GameEdit) -> tuple[GameEdit, bool]:
        """Does all that Discord will take now. Returns the game as that leaves it, and whether DMs follow."""
        has_dms = False
        while edit.delivery.retry_at <= edit.now:
            try:
                after = await self._next_step(edit)
            except TROUBLE as error:
                log.warning("Game %d could not post (%r), and will try again.", edit.game.id, error)
                after = await self._note_failure(edit, failure_of(error))
            if after is None:
                break
            edit, has_dms = after, has_dms or bool(after.dms)
        return edit, has_dms

    async def _next_step(self, edit: GameEdit) -> GameEdit | None:
        delivery = edit.delivery
        if delivery.parked:
            if not delivery.outbox:
                return None
            if obstacle := places.known_obstacle(self._link.client, edit.game.place):
                return await self._note_failure(edit, obstacle)
        if (delivery.parked or delivery.failures) and not self._link.can_risk_a_refusal:
            async with self._store.edit(edit.game.id) as later:
                later.delivery.retry_at = later.now + REFUSALS_LAST
            return later
        if delivery.outbox and edit.game.place.channel is None:
            return await threads.open_thread(self._store, self._link, edit)
        if delivery.outbox:
            return await self._send(edit, delivery.outbox[0])
        if delivery.current and posting.needs_edit(edit):
            return await self._refresh(edit, delivery.current)
        if delivery.untidy and delivery.tidy_at <= edit.now:
            async with self._store.edit(edit.game.id) as edit:
                old = self._take_untidy(edit)
            await self._tidy(edit, old)
            return edit
        return await threads.look_after(self._store, self._link, edit)

    async def _send(self, before: GameEdit, post: Post) -> GameEdit:
        game, told = before.game, posting.calls_on(before, post)
        if is_busy := self._link.pacer.in_a_rush:
            workers.animator.rest()
        message = await composing.compose(
            self._store.db, before, post, told, animate=self._animations and not is_busy
        )
        mentions, nonce = (
            mentions_of(call.person.id for call in told),
            f"{before.delivery.nonce_prefix}{post.number}",
        )
        await threads.let_in(self._link, game, told)
        sent = await self._link.request(
            self._link.channel(game.place).send(**message, allowed_mentions=mentions, nonce=nonce)
        )
        async with self._store.edit(game.id) as edit:
            if edit.game.place == game.place:
                posting.delivered(edit, post, sent.id, posting.shown_as(before, post, sent.id), told)
            old = [] if edit.delivery.outbox else self._take_untidy(edit)
        await self._tidy(edit, old)
        return edit

    async def _refresh(self, before: GameEdit, shown: Shown) -> GameEdit:
        game, is_lost = before.game, False
        changes = composing.refreshed(self._store.db, before, shown)
        # An edit pings nobody, but it drops the highlight of whoever it does not allow.
        mentions = mentions_of(user for number in game.clocks if (user := game.seats[number].user))
        message = self._link.channel(game.place).get_partial_message(shown.message)
        try:
            if changes:
                await self._link.request(message.edit(**changes, allowed_mentions=mentions), _EDIT_PATIENCE)
        except discord.HTTPException as error:
            is_lost = error.code in _CANNOT_BE_EDITED
            if not is_lost and failure_of(error) != "text":  # If its words are refused, it stays as it is.
                raise
        async with self._store.edit(game.id) as edit:
            edit.delivery.failures = 0
            if edit.delivery.current and edit.delivery.current.message == shown.message:
                edit.delivery.current.digest = posting.status_digest(before)
                if is_lost:
                    posting.repost(edit)
        return edit

    def _take_untidy(self, edit: GameEdit) -> list[Shown]:
        """Old controls are harmless, so tidying them yields to new boards, and is tried only once."""
        delivery = edit.delivery
        if self._link.pacer.load >= _TIDY_BELOW:
            delivery.tidy_at = edit.now + _TIDY_LATER
            return []
        old, delivery.untidy = delivery.untidy, []
        return old

    async def _tidy(self, edit: GameEdit, old: list[Shown]) -> None:
        for shown in old:
            changes = composing.retired(self._store.db, edit, shown)
            message = self._link.channel(edit.game.place).get_partial_message(shown.message)
            with suppress(*TROUBLE):
                await self._link.request(message.edit(**changes), _EDIT_PATIENCE)

    async def _note_failure(self, before: GameEdit, failure: Failure) -> GameEdit:
        async with self._store.edit(before.game.id) as edit:
            if edit.game.place != before.game.place:
                pass  # It has been moved meanwhile.
            elif edit.delivery.outbox and not before.delivery.outbox:
                pass  # An edit failed, and the post that has been queued since gets a try of its own.
            elif failure == "passing":
                edit.delivery.failed(edit.now)
            elif failure != "file" and failure != "text":
                posting.park(edit, failure)
            elif not _leave_something_out(edit.delivery, failure):
                posting.park(edit, "refused")
        return edit


def _leave_something_out(delivery: Delivery, refused: Failure) -> bool:
    """Returns False if the next post was already as bare as it can be. Its next try is then whole."""
    if not delivery.outbox:
        return False
    post = delivery.outbox[0]
    if not post.without_story and (refused == "text" or post.without_files):
        post.without_story = True
    elif not post.without_files:
        post.without_files = True
    elif not post.is_bare:
        post.is_bare = True
    else:
        post.without_story = post.without_files = post.is_bare = False
        return False
    return True


async def leave_word(link: Link, before: GameEdit, text: str) -> None:
    """A last post in the channel that a game has left, if that channel still takes posts."""
    channel, current = link.channel(before.game.place), before.delivery.current
    with suppress(*TROUBLE):
        if before.game.place.channel:
            await link.request(channel.send(text))
        if current:
            await link.request(channel.get_partial_message(current.message).edit(view=None))
