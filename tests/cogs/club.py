"""A simulated server, and what its members do there."""

from contextlib import asynccontextmanager
from random import Random
from types import SimpleNamespace

import discord
import simcord
from simcord.backend.models import Overwrite

import bot
from cogs.runtime.actors import BOT


def components(message):
    def walk(nodes):
        for node in nodes:
            yield node
            yield from walk([*node.get("components", []), *filter(None, [node.get("accessory")])])

    return list(walk(c if isinstance(c, dict) else c.to_dict() for c in message.components))


def buttons(message):
    return {c["label"]: c for c in components(message) if c["type"] == 2}


def selects(message):
    return [c for c in components(message) if c["type"] == 3]


def text(shown):
    """All the words of a message, or of the answer to an interaction."""
    if isinstance(shown, simcord.InteractionResult):
        return "\n".join(text(message) for message in filter(None, [shown.response, *shown.followups]))
    return "\n".join([shown.content, *(c["content"] for c in components(shown) if c["type"] == 10)]).strip()


def seeded_secrets():
    """Stands in for the `secrets` module, so that each test's dice are the same on every run."""
    rng = Random(1)
    return SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())


class Club:
    def __init__(self, env, config):
        self.env, self.config = env, config
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.members = [self.member(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")]
        self.ann, self.bo, self.cy = self.members[:3]
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("Max", roles=[managers])

    @classmethod
    @asynccontextmanager
    async def open(cls, config):
        # A timer due within the settle timeout is waited for in real time, so it stays under the retries'.
        env = simcord.Env(bot.create_bot(config), settle_timeout=12)
        await env.start()
        try:
            club = cls(env, config)
            await env.settle(idle=0.001)
            yield club
        finally:
            await env.shutdown()
        if env.check_errors:
            env.raise_errors()

    def member(self, name, **how):
        return self.guild.add_member(self.env.create_user(name), **how)

    @property
    def host(self):
        return self.env.bot.host

    async def restart(self, down_for=0):
        if down_for:
            with self.env.time_context():
                await self.env.bot.remove_cog("Lifecycle")
            self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(bot.create_bot(self.config))

    async def set_permissions(self, target, channel=None, **denied):
        """Denies the bot or a member these permissions in the channel, and nothing else."""
        deny = discord.Permissions(**denied).value
        self.env.backend.set_overwrite((channel or self.channel).id, Overwrite(target.id, 1, 0, deny))
        await self.env.settle(idle=0.001)

    def pings(self, channel=None):
        """Who each post pinged."""
        return [
            {int(user) for user in sent["allowed_mentions"].get("users", [])} for sent in self.sent(channel)
        ]

    @property
    def now(self):
        return self.env.now().timestamp()

    async def wait(self, seconds):
        """Lets virtual time pass."""
        usual, self.env.settle_timeout = self.env.settle_timeout, 120
        await self.env.advance_time(seconds)
        self.env.settle_timeout = usual

    def look(self, channel=None):
        """The channel's game, with its match and its delivery."""
        with self.env.time_context():
            return self.host.store.look(self.host.game_in((channel or self.channel).id))

    def game(self, channel=None):
        return self.look(channel).game

    @asynccontextmanager
    async def editing(self):
        """The channel's game, for a test to arrange a position."""
        with self.env.time_context():
            async with self.host.edit(self.host.game_in(self.channel.id), BOT) as edit:
                yield edit
            await self.host.scheduler.tend(edit.game.id)  # The simulator waits only for the bot's own tasks.

    def posts(self, channel=None):
        """The public messages, oldest first."""
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    def post_with(self, label, channel=None):
        stored = self.env.backend.messages[(channel or self.channel).id].values()
        public = (simcord.ResponseMessage(self.env, message) for message in reversed(stored))
        return next(message for message in public if not message.ephemeral and label in buttons(message))

    def sent(self, channel=None):
        """The payload of every message that the bot posted to the channel."""
        path = f"/channels/{(channel or self.channel).id}/messages"
        return [call.json for call in self.env.http_requests if (call.method, call.path) == ("POST", path)]

    async def slash(self, member, name, channel=None, /, **options):
        return await member.slash(channel or self.channel, name, **options)

    async def press(self, member, label, channel=None):
        """Presses a button on the newest public post that has it."""
        return await member.click(self.post_with(label, channel), label=label)

    async def start(self, game="pebbles", people=2, channel=None, **options):
        players = self.members[:people] if isinstance(people, int) else people
        await self.slash(players[0], "play", channel, game=game, **options)
        for member in players[1:]:
            await self.press(member, "Join", channel)
        if self.game(channel).lobby:
            await self.press(players[0], "Start", channel)

    def awaited(self, channel=None):
        game = self.game(channel)
        users = [game.seats[seat].user for seat in game.clocks]
        return [member for member in self.members if member.id in users]

    async def move(self, member, channel=None):
        """Plays the answer that /move suggests."""
        offers = await member.autocomplete(channel or self.channel, "move", "choice", "")
        answer = await self.slash(member, "move", channel, choice=offers[0]["value"])
        if "Play it" in buttons(answer.response):  # Typed just after a rival ended the round.
            return await member.click(answer.response, label="Play it")
        return answer

    async def turn(self, member, channel=None):
        turn = self.game(channel).turns
        while member in self.awaited(channel) and self.game(channel).turns == turn:
            await self.move(member, channel)

    async def play_out(self, channel=None):
        while awaited := self.awaited(channel):
            await self.move(awaited[0], channel)
        return self.game(channel)
