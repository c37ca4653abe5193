"""The one way to read or change a game."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

import discord

from cogs.config import Config
from cogs.hosting.pacer import Pacer, PressLimit
from data import games, settings
from data.database import Database
from engine.core.errors import Refused
from engine.core.match import Match
from engine.host import schedule
from engine.host.sitting import Person, Room, Sitting


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Host:
    def __init__(self, client: discord.Client, db: Database, config: Config) -> None:
        self.client = client
        self.db = db
        self.config = config
        self.pacer = Pacer(config.requests_per_second)
        self.presses = PressLimit(config.presses_per_second)
        self.downtime = 0.0  # Seconds, over the whole life of the database.
        self.thinking = asyncio.Lock()  # Computers take turns on the event loop, with presses in between.
        self.closing = False
        self.in_hand: set[asyncio.Task[Any]] = set()  # The work that a clean shutdown waits for.
        self.on_saved: Callable[[Sitting], None] = lambda _: None
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def hold(self, task: asyncio.Task[Any]) -> None:
        self.in_hand.add(task)
        task.add_done_callback(self.in_hand.discard)

    async def person(self, user: discord.User | discord.Member) -> Person:
        return Person(user.id, user.display_name, user.name, await settings.preferences(self.db, user.id))

    async def game_in(self, channel: int | None) -> int:
        game = await games.in_channel(self.db, channel or 0)
        if game is None:
            raise Refused("There is no game in this channel. `/play` opens one, and `/games` lists yours.")
        return game

    async def create(self, room: Room) -> None:
        room.sitting.downtime = self.downtime
        schedule.settle(room)
        await games.create(self.db, room)
        self.on_saved(room.sitting)

    async def look(self, game: int, guild: int | None) -> Room:
        """The game as it stands. `guild` is the server that asks, or None for the bot itself."""
        return self._open(game, await games.load(self.db, game), guild, even_broken=False)

    @asynccontextmanager
    async def edit(self, game: int, guild: int | None, even_broken: bool = False) -> AsyncIterator[Room]:
        """The change is on disk when the block ends. If the block raises, nothing has changed.

        With `even_broken`, a game whose match is unreadable opens without it, so that it can be ended.
        """
        async with self._locks.setdefault(game, asyncio.Lock()):
            saved = await games.load(self.db, game)
            room = self._open(game, saved, guild, even_broken)
            try:
                yield room
                schedule.settle(room)
                await games.save(self.db, room, saved)
            except Exception as error:
                error.add_note(f"In game {game}.")
                raise
        self.on_saved(room.sitting)

    def _open(self, game: int, saved: games.Saved, guild: int | None, even_broken: bool) -> Room:
        room = saved.open(now())
        if guild is not None and guild != room.sitting.place.guild:
            raise Refused("This server has no such game.")
        try:
            room.started = Match.load(saved.snapshot) if saved.snapshot else None
        except Exception as error:
            if even_broken or room.sitting.phase == "over":
                return room
            error.add_note(f"Game {game} cannot be loaded. An admin can end it with /admin end.")
            raise
        schedule.catch_up(room, self.downtime)
        return room
