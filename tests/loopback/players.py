"""People who play by what they see in the channel, and remember which moves the bot confirmed."""

import asyncio
import re
from dataclasses import dataclass, field
from random import Random

from cogs.ui import panel
from tests.loopback.payloads import Channel, User
from tests.loopback.server import Discord

_STEPS_A_VISIT = 12
_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


@dataclass(frozen=True)
class Step:
    """A way on from a menu: a button, or one line of a drop-down."""

    control: dict
    value: str | None
    is_move: bool
    prompt: str
    words: str  # The answer so far, squashed.


def steps(message):
    found = []
    for control in message.controls(panel.PLAY, panel.OPEN, panel.PICK):
        action, _, _, prompt, words = control["custom_id"].split(":")
        if action == panel.PICK:
            lines = [(option["value"], *option["value"].split(":")) for option in control["options"]]
            found += [Step(control, value, kind == panel.PLAY, prompt, words) for value, kind, words in lines]
        else:
            found.append(Step(control, None, action == panel.PLAY, prompt, words))
    return found


def was_played(answer):
    """A refusal is a plain line of text, and a stale press says that it was."""
    return bool(answer and answer.message is answer.source and "out of date" not in answer.message.text)


@dataclass
class Attempt:
    """One move that a player made, however often they had to press it."""

    channel: int
    game: int
    user: int
    prompt: str
    words: str
    confirmed: bool = False


@dataclass
class Table:
    """A channel where the same people play one game after another, at random."""

    discord: Discord
    channel: Channel
    users: list[User]
    rng: Random
    options: dict  # For /play.
    attempts: list[Attempt] = field(default_factory=list)

    @classmethod
    def lay(cls, discord, people, seed=0, **options):
        channel = discord.add_channel()
        users = [User(next(discord.messages.ids), name) for name in _NAMES[:people]]
        return cls(discord, channel, users, Random(seed), options)

    @property
    def boards(self):
        return self.discord.messages.boards(self.channel.id)

    async def press(self, user, action, message=None):
        message = message or self.discord.messages.newest(self.channel.id, action)
        return message and await self.discord.press(user, self.channel, message, message.controls(action)[0])

    async def open(self):
        host = self.users[0]
        answer = await self.discord.slash(host, self.channel, "play", **self.options)
        if not (answer and answer.message.controls("start")):
            await self.discord.slash(host, self.channel, "board")  # The lobby's own post may have been lost.
        joined = [await self.press(user, "join") for user in self.users[1:]]
        if all(joined):
            await self.press(host, "start")

    def called(self):
        """The players that the newest board asks for."""
        boards = self.boards
        ids = re.findall(r"<@(\d+)>", boards[-1].text) if boards and boards[-1].controls("turn") else []
        return [user for user in self.users if str(user.id) in ids]

    async def visit(self, user):
        """Presses Take turn and plays on until the panel has nothing more to ask."""
        answer = await self.press(user, "turn")
        for _ in range(_STEPS_A_VISIT):
            if not (answer and answer.message.controls(panel.SUGGEST)):
                return
            step = self.rng.choice(steps(answer.message) or [None])
            answer = step and await self._take(user, answer.message, step)

    async def _take(self, user, message, step):
        def press():
            return self.discord.press(user, self.channel, message, step.control, step.value)

        if not step.is_move:
            return await press()
        game = int(step.control["custom_id"].split(":")[1])
        self.attempts.append(attempt := Attempt(self.channel.id, game, user.id, step.prompt, step.words))
        answer = await press()
        attempt.confirmed = was_played(answer)
        if answer is None or self.rng.random() < 0.3:  # "This interaction failed", or a double tap.
            await self.discord.gateway.ready.wait()
            answer = await press()
            attempt.confirmed |= was_played(answer)
        return answer

    async def play(self, visits):
        for _ in range(visits):
            await self.discord.gateway.ready.wait()
            before = len(self.attempts)
            if called := self.called():
                await asyncio.gather(*map(self.visit, called))
            elif not self.boards or self.boards[-1].controls("rematch"):
                await self.open()
            await asyncio.sleep(0.05 if len(self.attempts) > before else 0.4)  # The board may be late.
