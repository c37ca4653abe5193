"""What commands use to read, change and open games."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from msgspec.structs import replace

from cogs.runtime.actors import BOT, Actor, Asker, Hidden, Sight
from cogs.runtime.config import Config
from cogs.runtime.delivery import Deliverer
from cogs.runtime.dms import DirectMessages
from cogs.runtime.link import Link
from cogs.runtime.pacer import PressLimit
from cogs.runtime.scheduler import Scheduler
from cogs.runtime.store import Store
from cogs.runtime.tasks import Tasks, now
from cogs.runtime.tournaments.store import TournamentStore
from data import games, lists, settings
from data.database import Database
from engine.core.errors import Refused
from engine.host import absence, schedule, start
from engine.host.edit import GameEdit
from engine.host.people import Person, Place
from engine.host.seats import Seat
from engine.host.terms import Terms


def new_game(terms: Terms, seats: list[Seat], place: Place) -> GameEdit:
    return start.new_game(terms, seats, place, secrets.token_hex(6), now())


def new_seed() -> str:
    return secrets.token_hex(16)


class Host:
    def __init__(self, client: discord.Client, db: Database, config: Config) -> None:
        self.client, self.db, self.config = client, db, config
        self.tasks = Tasks()
        self.presses = PressLimit(config.presses_per_second)
        self.link = Link(client, config.requests_per_second)
        self.store = Store(client, db)
        self.tournaments = TournamentStore(client, db)
        deliverer = Deliverer(self.store, self.link, animations=config.animations)
        self.scheduler = Scheduler(
            self.store, self.tasks, deliverer, DirectMessages(self.store, self.link, self.tasks), new_seed
        )

    def person(self, user: discord.User | discord.Member) -> Person:
        return Person(user.id, user.display_name, user.name, settings.preferences(self.db, user.id))

    def game_in(self, channel: int | None, which: lists.Which = "current") -> int:
        """Failing a game of that kind, the current one, which the caller can then describe."""
        game = lists.in_channel(self.db, channel or 0, which) or lists.in_channel(self.db, channel or 0)
        if game is None:
            raise Refused("There is no game in this channel. `/play` opens one, and `/games` lists yours.")
        return game

    async def admit(self, game: int, actor: Actor) -> None:
        """Refuses unless the actor may reach that game from where they are."""
        if actor is BOT:
            return
        guild, channel = lists.whereabouts(self.db, game)
        if channel == actor.channel or (actor.as_admin and guild == actor.guild):
            return
        if actor.as_admin or not await Sight(self.link, actor).covers(self.store.look(game).game):
            is_local = guild == actor.guild
            raise Hidden(
                "That game is in a channel that you cannot see."
                if is_local
                else "There is no such game here, or you can no longer see its channel."
            )

    async def look(self, game: int, actor: Actor) -> GameEdit:
        await self.admit(game, actor)
        return self.store.look(game)

    @asynccontextmanager
    async def edit(self, game: int, actor: Actor) -> AsyncIterator[GameEdit]:
        """The change is on disk when the block ends. If the block raises, nothing has changed."""
        await self.admit(game, actor)
        async with self.store.edit(game) as edit:
            if actor is not BOT:
                _follow_name(edit, actor)
            yield edit
        self.scheduler.watch(edit)

    async def create(self, edit: GameEdit, origin: str | None = None) -> None:
        """Saves a new game. While it is open, the same `origin` cannot open another."""
        schedule.settle(edit)
        async with self.db.transaction() as tx:
            await games.insert(tx, edit, origin)
        self.created(edit)

    def created(self, edit: GameEdit) -> None:
        """The last step of `create`, for a game that was inserted in a larger transaction."""
        self.scheduler.watch(edit)
        self.store.announce(edit)


def _follow_name(edit: GameEdit, asker: Asker) -> None:
    """Discord tells the bot a member's nickname only when they use it."""
    game, user = edit.game, asker.user
    number = game.find_seat(user.id)
    person = None if number is None else game.seats[number].person
    if person and asker.guild == game.place.guild and not game.result:
        absence.update_person(edit, replace(person, name=user.display_name, username=user.name))
