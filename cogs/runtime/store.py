"""Opens a game to be read or changed. Commands come here through `Host`, which first checks who asks."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import discord

from cogs.runtime.tasks import now
from cogs.runtime.uptime import Uptime
from data import games, history
from data.database import Database
from engine.audit import export
from engine.host import schedule
from engine.host.edit import GameEdit


class Store:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self.db = db
        self.uptime = Uptime(db)
        self._client = client
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def look(self, game: int) -> GameEdit:
        """The game as it stands."""
        edit = games.load(self.db, game).open(now())
        schedule.catch_up(edit, self.uptime.since(edit.game.as_of))
        return edit

    @asynccontextmanager
    async def edit(self, game: int) -> AsyncIterator[GameEdit]:
        """The change is on disk when the block ends. If the block raises, nothing has changed."""
        async with self._locks.setdefault(game, asyncio.Lock()):
            edit = self.look(game)
            before = games.Before.of(edit)
            try:
                yield edit
                schedule.settle(edit)
                if edit.game.result and before.listing.phase == "running" and edit.loaded:
                    export.seal(edit.game, edit.loaded, [*history.moves(self.db, game), *edit.moves])
                await games.save(self.db, edit, before)
            except Exception as error:
                error.add_note(f"In game {game}.")
                raise
        if games.Listing.of(edit) != before.listing:
            self.announce(edit)

    def announce(self, edit: GameEdit) -> None:
        """For `on_game_listed`: a game has opened, begun, ended, moved or changed its players."""
        self._client.dispatch("game_listed", edit.game)
