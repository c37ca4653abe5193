"""Fills a database, and the loopback Discord, with games that are under way."""

import itertools
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import msgspec
from discord import Client, Intents

from benchmarks.rig.scripts import Line, Script, play_computers
from benchmarks.views import unseen_names
from cogs.runtime.store import Store
from data import games, hubs
from data.database import Database
from engine.core.match import Match
from engine.host import posting, schedule, turns
from engine.host.clocks import DAY, HOUR
from engine.host.delivery import Delivery, Shown
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import Person, Place
from tests.loopback.payloads import Channel, User
from tests.loopback.server import Discord

SERVERS, CHANNELS_A_SERVER = 500, 20  # Games beyond these are in threads.
_CLUB = 24  # Members who play, for each set of channels. Each is in about three games.


@dataclass(slots=True)
class Game:
    id: int
    channel: Channel
    users: list[User]  # By seat. Computers sit last.
    script: Script
    at: int  # The next line.

    @property
    def line(self) -> Line:
        return self.script.lines[self.at]

    @property
    def is_over(self) -> bool:
        return self.at == len(self.script.lines)


class Stock:
    def __init__(self, discord: Discord, database: Path, history: bool = True) -> None:
        """Without `history` a game has no log and only its last turn, which is far quicker to write."""
        self.discord, self.database, self.history = discord, database, history
        self.games: list[Game] = []
        self._rng, self._tables = Random(0), itertools.count()

    async def fill(self, scripts: list[Script], count: int, deadline: float | None = None) -> list[Game]:
        """Adds that many games, each at a random turn of a script."""
        starts = [(script, script.rests) for script in scripts]
        chosen = (starts[number % len(starts)] for number in range(count))
        return await self.add([(script, self._rng.choice(rests)) for script, rests in chosen], deadline)

    async def add(
        self, starts: list[tuple[Script, int]], deadline: float | None = None, club: list[User] | None = None
    ) -> list[Game]:
        """With a `club`, those people play all of the games, in one server."""
        async with self._writing() as db:
            return [await self._create(db, script, at, deadline, club) for script, at in starts]

    async def _create(
        self, db: Database, script: Script, at: int, deadline: float | None, club: list[User] | None
    ) -> Game:
        channel, members = (self.discord.add_channel(), club) if club else self.next_table()
        hosted = msgspec.json.decode(script.lines[at].record, type=HostedGame)
        self.games.append(game := Game(0, channel, members[: len(hosted.users)], script, at))
        board = self.discord.messages.post(channel.id, {})
        async with db.transaction() as tx:
            await games.insert(tx, self._edit(game, hosted, int(board.data["id"]), deadline))
        game.id = hosted.id
        take_turn = {"type": 2, "style": 1, "label": "Take turn", "custom_id": f"turn:{game.id}:"}
        board.data["components"] = [{"type": 1, "components": [take_turn]}]
        return game

    async def add_finished(self, script: Script, clubs: list[list[User]]) -> list[Game]:
        added = []
        async with self._writing() as db:
            for club in clubs:
                added.append(game := await self._create(db, script, len(script.lines) - 1, None, club))
                async with Store(Client(intents=Intents.none()), db).edit(game.id) as edit:
                    turns.answer(edit, game.users[game.line.seat].id, game.line.presses[-1], game.line.prompt)
                    play_computers(edit)
                game.at += 1
        return added

    async def add_hubs(self) -> None:
        """One for each server, in a channel of its own."""
        async with self._writing() as db:
            for guild in {game.channel.guild for game in self.games}:
                await hubs.choose(db, guild, hubs.Choice(self.discord.add_channel(guild).id))

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[Database]:
        db = await Database.open(self.database)
        try:
            await db.write("PRAGMA synchronous = OFF")
            yield db
        finally:
            await db.close()

    def next_table(self) -> tuple[Channel, list[User]]:
        number, server = divmod(next(self._tables), SERVERS)
        guild = (server + 1) << 41
        if number < CHANNELS_A_SERVER:
            channel = self.discord.add_channel(guild)
        else:
            first_channel = next(iter(self.discord.channels.guilds[guild].values()))
            channel = self.discord.channels.add_thread(first_channel)
        first = guild + (number // CHANNELS_A_SERVER + 1) * _CLUB
        ids = self._rng.sample(range(first, first + _CLUB), 6)
        return channel, list(map(User, ids, unseen_names(len(ids), f"{guild} {number}")))

    def _edit(self, game: Game, hosted: HostedGame, message: int, deadline: float | None) -> GameEdit:
        channel, now = game.channel, time.time()
        hosted.place, hosted.as_of = Place(channel.guild, channel.id, channel.parent), now
        for seat, user in zip(hosted.seats, game.users, strict=False):
            seat.person, seat.may_be_typing_until = Person(user.id, user.name, user.name.lower()), 0
        for clock in hosted.clocks.values():
            clock.used = DAY - (deadline - now) if deadline else self._rng.uniform(0, 12 * HOUR)
            clock.reminded = deadline is not None
        moves = game.script.moves[: hosted.moves] if self.history else []
        boards = game.script.turns[0 if self.history else hosted.turns - 1 : hosted.turns]
        delivery = Delivery(f"{message:012x}"[-12:], turns_told=hosted.turns)
        edit = GameEdit(hosted, delivery, now, None, Match.load(game.line.snapshot), None, moves, boards)
        delivery.adopt(Shown(message, hosted.turns, hosted.turns, posting.status_digest(edit)))
        schedule.settle(edit)
        return edit
