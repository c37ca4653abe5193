"""Sends calls by DM, apart from every game's posts. Those that fall due together go as one."""

import logging
from hashlib import blake2b

import discord
from msgspec.structs import replace

from cogs.runtime.link import TROUBLE, Link, failure_of
from cogs.runtime.store import Store
from cogs.runtime.tasks import Alarm, Tasks, now
from cogs.ui import notices
from data import dms, settings
from engine.core.errors import Refused
from engine.host import calls
from engine.host.clocks import DAY, MINUTE
from engine.host.delivery import Topic
from engine.host.edit import GameEdit

log = logging.getLogger(__name__)

_CLOSED = (50007, 50278)
_TOO_FAST = 40003
_GATHER_FOR = MINUTE
_GIVE_UP_AFTER = DAY


class DirectMessages:
    def __init__(self, store: Store, link: Link, tasks: Tasks) -> None:
        self._store, self._link = store, link
        self.alarm = Alarm(tasks, self._send_next)

    async def _send_next(self) -> float | None:
        db = self._store.db
        if (first := dms.next_due(db)) is None or first[1] > now():
            return first and first[1]
        user = first[0]
        waiting = dms.waiting_for(db, user)
        age = now() - waiting[0].queued
        if age < _GATHER_FOR and dms.has_games_due(db, user, now()):
            await dms.postpone(db, user, now() + max(0.1, age))
        elif await self._send(user, waiting) or age > _GIVE_UP_AFTER:
            await dms.remove(db, user, waiting)
        else:
            await dms.postpone(db, user, now() + max(MINUTE, age))
        return now()

    async def _send(self, user: int, waiting: list[dms.Queued]) -> bool:
        """Returns False if it is worth trying again."""
        db = self._store.db
        preferences = settings.preferences(db, user)
        told = self._still_true(user, waiting)
        if not (preferences.dms and told):
            return True
        nonce = blake2b(f"{user}{waiting}".encode(), digest_size=12).hexdigest()
        try:
            inbox = await self._link.request(self._link.client.create_dm(discord.Object(user)))
            await self._link.request(inbox.send(**notices.direct_message(user, told), nonce=nonce))
        except TROUBLE as error:
            code = error.code if isinstance(error, discord.HTTPException) else 0
            if code in _CLOSED:
                await settings.set_preferences(db, user, replace(settings.preferences(db, user), dms=False))
            return code != _TOO_FAST and failure_of(error) != "passing"
        return True

    def _still_true(self, user: int, waiting: list[dms.Queued]) -> list[tuple[GameEdit, Topic]]:
        told = []
        for queued in waiting:
            try:
                edit = self._store.look(queued.game)
            except Refused as refusal:
                log.warning("A DM leaves out a game: %s", refusal)
                continue
            if calls.still_matters(edit.game, user, queued.topic):
                told.append((edit, queued.topic))
        return told
