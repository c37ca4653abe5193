"""An organiser, and a field who play whatever tables the bot opens for them."""

import asyncio
from dataclasses import dataclass, field
from random import Random

import msgspec

from cogs.ui.tournaments import cards
from engine.club.tournaments.hosted import HostedTournament
from tests.loopback import audit
from tests.loopback.payloads import Channel, User
from tests.loopback.players import Table
from tests.loopback.server import Discord


def stored(database):
    rows = audit.query(database, "SELECT record FROM tournaments ORDER BY id")
    return [msgspec.json.decode(record, type=HostedTournament) for (record,) in rows]


@dataclass
class Field:
    discord: Discord
    channel: Channel
    users: list[User]
    rng: Random
    tables: dict[int, Table] = field(default_factory=dict)  # By thread.

    @classmethod
    def gather(cls, discord, players, seed=0):
        users = [User(next(discord.messages.ids), f"P{number}") for number in range(players)]
        return cls(discord, discord.add_channel(), users, Random(seed))

    @property
    def threads(self):
        threads = self.discord.channels.threads(self.channel.guild)
        return [thread for thread in threads if thread.parent == self.channel.id]

    @property
    def open_card(self):
        return self.discord.messages.newest(self.channel.id, cards.START)

    async def create(self, **options):
        return await self.discord.slash(self.users[0], self.channel, "tournament create", **options)

    async def press(self, user, card, action):
        """Until it is answered."""
        control = card.controls(action)
        while control and not await self.discord.press(user, self.channel, card, control[0]):
            await self.discord.gateway.ready.wait()

    async def sign_up(self):
        card = self.open_card
        for user in self.users:
            await self.press(user, card, cards.JOIN)

    async def start(self):
        await self.press(self.users[0], self.open_card, cards.START)

    async def play_a_turn_everywhere(self):
        await self.discord.gateway.ready.wait()
        for thread in self.threads:
            self.tables.setdefault(thread.id, Table(self.discord, thread, self.users, self.rng, {}))
        await asyncio.gather(
            *(table.visit(user) for table in self.tables.values() for user in table.called())
        )
        await asyncio.sleep(0.05)
