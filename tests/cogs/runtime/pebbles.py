"""A table on the loopback Discord, whose moves a test chooses."""

import asyncio

from tests.loopback.players import Table
from tests.loopback.process import until

PATIENCE = 20  # Seconds. Less than any of the bot's own limits that a test leaves as they are.


class Pebbles(Table):
    """Ann and Bo's table."""

    @property
    def posts(self):
        return list(self.discord.messages.public[self.channel.id].values())

    async def slash(self, user, name, /, **options):
        """Returns the text of the answer."""
        answer = await self.discord.slash(user, self.channel, name, **options)
        await asyncio.wait_for(answer.finished, PATIENCE)
        return answer.message.text

    async def start(self):
        await self.open()
        await self.calls(self.users[0])

    async def turn(self, user):
        for _ in range(2):
            await self.slash(user, "move", choice="take")

    async def calls(self, user):
        """Waits until the newest post asks this player to play, and returns it."""
        await soon(
            lambda: self.posts and self.posts[-1].controls("turn") and user.id in self.posts[-1].pinged
        )
        return self.posts[-1]


async def soon(condition):
    return await until(condition, PATIENCE)
