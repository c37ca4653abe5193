"""Sends calls by DM, apart from every game's posts. Those that fall due together go as one."""

import asyncio
import logging
from hashlib import blake2b

import discord
from msgspec.structs import replace

from cogs.runtime import pictures
from cogs.runtime.actors import Access, Unchecked
from cogs.runtime.link import TROUBLE, Link, failure_of
from cogs.runtime.store import Store
from cogs.runtime.tasks import Alarm, Tasks, now
from cogs.ui import inbox
from data import dms, settings
from engine.core.errors import Refused
from engine.host import calls, waiting
from engine.host.clocks import DAY, MINUTE
from engine.host.delivery import Topic
from engine.host.edit import GameEdit
from engine.host.people import NO_SERVER

log = logging.getLogger(__name__)

_CLOSED = (50007, 50278)
_TOO_FAST = 40003
_GATHER_FOR = MINUTE
_GIVE_UP_AFTER = DAY
_AT_ONCE = 4
_PATIENCE = 1  # Seconds to wait for a slow DM before starting others.


class DirectMessages:
    def __init__(self, store: Store, link: Link, tasks: Tasks) -> None:
        self._store, self._link, self._tasks = store, link, tasks
        self._in_hand: set[int] = set()  # Users.
        self.alarm = Alarm(tasks, self._start_next)

    async def _start_next(self) -> float | None:
        first = dms.next_due(self._store.db, self._in_hand, _AT_ONCE)
        users = [user for user, due in first if due <= now()]
        if not users:
            return first[0][1] if first else None
        self._in_hand.update(users)
        await asyncio.wait([self._tasks.start(self._tend(user)) for user in users], timeout=_PATIENCE)
        return now()

    async def _tend(self, user: int) -> None:
        try:
            await self._send_or_postpone(user)
        except Exception:
            log.exception("A DM failed, and will be tried again.")
            asyncio.get_running_loop().call_later(MINUTE, self._let_go, user)
        else:
            self._let_go(user)

    def _let_go(self, user: int) -> None:
        self._in_hand.discard(user)
        self.alarm.set(now())

    async def _send_or_postpone(self, user: int) -> None:
        db = self._store.db
        if not (queued := dms.waiting_for(db, user)):
            return
        age = now() - queued[0].queued
        if age < _GATHER_FOR and dms.has_games_due(db, user, now()):
            await dms.postpone(db, user, now() + max(0.1, age))
        elif now() - queued[-1].queued > _GIVE_UP_AFTER or await self._send(user, queued):
            await dms.remove(db, user, queued)
        else:
            hours = settings.preferences(db, user).hours
            await dms.postpone(db, user, hours.after(now() + max(MINUTE, age), 0))

    async def _send(self, user: int, queued: list[dms.Queued]) -> bool:
        """Returns False if it is worth trying again."""
        preferences = settings.preferences(self._store.db, user)
        nonce = blake2b(f"{user}{queued}".encode(), digest_size=12).hexdigest()
        try:
            if preferences.dms and (news := await self._news(user, queued)):
                await self._post(user, news, nonce, with_boards=not preferences.text_boards)
        except Unchecked:
            return False
        except TROUBLE as error:
            code = error.code if isinstance(error, discord.HTTPException) else 0
            if code in _CLOSED:
                await self._turn_off(user)
            return code != _TOO_FAST and failure_of(error) != "passing"
        return True

    async def _news(self, user: int, queued: list[dms.Queued]) -> list[tuple[GameEdit, list[Topic]]]:
        """What is still true, of games that they can still see. A game in their DMs calls them itself."""
        access, news = Access(self._link, user), []
        for game in dict.fromkeys(call.game for call in queued):
            try:
                edit = self._store.look(game)
            except Refused as refusal:
                log.warning("A DM leaves out a game: %s", refusal)
                continue
            topics = [
                c.topic for c in queued if c.game == game and calls.still_matters(edit.game, user, c.topic)
            ]
            if topics and edit.game.place.guild != NO_SERVER and await access.reaches(edit.game):
                news.append((edit, topics))
        order = [game.id for game in waiting.by_urgency((edit.game for edit, _ in news), user)]
        return sorted(news, key=lambda item: order.index(item[0].game.id))

    async def _post(
        self, user: int, news: list[tuple[GameEdit, list[Topic]]], nonce: str, *, with_boards: bool
    ) -> None:
        channel = await self._link.request(self._link.client.create_dm(discord.Object(user)))
        called = [
            inbox.Called(edit.game, topics, await _board(edit) if with_boards and at < inbox.PAGE else None)
            for at, (edit, topics) in enumerate(news)
        ]
        files = [one.board for one in called if one.board]
        # A press in a DM goes to shard 0. Another process there would take the number for a game of its own.
        shards = getattr(self._link.client, "shard_ids", None)
        view = inbox.direct_message(user, called, with_controls=not shards or 0 in shards)
        try:
            await self._link.request(channel.send(view=view, files=files, nonce=nonce))
        except discord.HTTPException as error:
            if not files or failure_of(error) != "file":
                raise
            await self._post(user, news, nonce, with_boards=False)

    async def _turn_off(self, user: int) -> None:
        chosen = settings.preferences(self._store.db, user)
        if chosen.dms:  # They may have been forgotten meanwhile.
            await settings.set_preferences(
                self._store.db, user, replace(chosen, dms=False, dms_were_closed=True)
            )


async def _board(edit: GameEdit) -> discord.File | None:
    if (match := edit.readable_match()) is None:
        return None
    return await pictures.board(edit.game, pictures.view_of(edit.game, match), queue=pictures.for_posts)
