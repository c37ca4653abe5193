"""Newcomers who each use /find until they are told where they sit, and an audit of where they ended up."""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass, field

from data import games
from tests.loopback import audit
from tests.loopback.payloads import Channel, User
from tests.loopback.process import until
from tests.loopback.server import Discord


async def told(asked, seconds=5):
    """The words of an answer, once it is complete. Empty if it never is."""
    if (answer := await asked) is None:
        return ""
    await asyncio.wait([answer.finished], timeout=seconds)
    return answer.message.text if answer.finished.done() else ""


def tables(database, guild):
    rows = audit.query(database, f"SELECT id, record FROM games WHERE guild = {guild} ORDER BY id")
    return [games.decode(*row) for row in rows]


@dataclass
class Finders:
    discord: Discord
    channel: Channel
    promised: dict[int, int] = field(default_factory=dict)  # Each user's game, as the bot told them.

    async def arrive(self):
        """Until it is cancelled."""
        while True:
            user, found = User(next(self.discord.messages.ids), "Gil"), None
            while not found:
                await self.discord.gateway.ready.wait()
                said = await told(self.discord.slash(user, self.channel, "find", game="derby"), seconds=1)
                found = re.search(r"seat at \*\*Derby (\d+)", said)
            self.promised[user.id] = int(found[1])
            await asyncio.sleep(0.05)

    async def seat(self, count):
        """Waits until that many more have been told where they sit."""
        enough = len(self.promised) + count
        await until(lambda: len(self.promised) >= enough)

    def faults(self, found):
        """Everything that is wrong with these tables, in words."""
        seats = Counter(user for game in found for user in game.users)
        sits_at = {user: game.id for game in found for user in game.users}
        threads = self.discord.channels.active_threads(self.channel.guild)
        posts = self.discord.messages.public
        checks = {
            "somebody is seated twice": any(count > 1 for count in seats.values()),
            "a seat that was promised is lost": not self.promised.items() <= sits_at.items(),
            "a table was left unfilled": any(len(game.users) != 4 for game in found[:-1]),
            "threads and tables do not pair up": Counter(thread.id for thread in threads)
            != Counter(game.place.channel for game in found),
            "a thread is empty": any(not posts[thread.id] for thread in threads),
        }
        return [fault for fault, is_there in checks.items() if is_there]
