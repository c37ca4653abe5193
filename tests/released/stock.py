"""The files that the first release wrote, and the simulated server that they belong to.

The database knows users, channels and messages by id, and deadlines by the clock. simcord makes ids from its
clock and a counter, so `rebuild` hands it each id in turn. Its clock only goes forwards from 1 January 2026,
so `set_clock` advances it. Do that before the bot starts, or the bot sees the leap:

    env = simcord.Env(bot.create_bot(Config(unpack(tmp_path / "paddock.db"))))
    set_clock(env)
    server = rebuild(env)
    await env.start()
    await server.press("Ann", MANIFEST["games"]["derby-paused"]["posts"][-1], "My seat")
"""

import json
import lzma
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import discord
import simcord
from simcord.backend.models import Message

HERE = Path(__file__).parent
MANIFEST = json.loads((HERE / "manifest.json").read_text(encoding="utf-8"))


def unpack(path):
    """Writes the database there, and returns the path."""
    path.write_bytes(lzma.decompress((HERE / "paddock.sqlite.xz").read_bytes()))
    return path


def exports():
    """What `/export` gave, by the game's label."""
    with ZipFile(HERE / "exports.zip") as archive:
        return {name.removesuffix(".json"): archive.read(name) for name in archive.namelist()}


def games(phase):
    """The manifest's games whose phase is "lobby", "running" or "over", by label."""
    return {label: game for label, game in MANIFEST["games"].items() if game["phase"] == phase}


def set_clock(env, later=0):
    """To the moment at which the files were written, or that many seconds later."""
    env.backend.advance_clock(MANIFEST["written"] + later - env.now().timestamp())


@dataclass
class Server:
    """Members and channels are by name, and messages by id."""

    guild: simcord.GuildHandle
    members: dict
    channels: dict
    messages: dict

    async def press(self, name, post, label):
        """Presses a button on one of the manifest's posts or panels."""
        return await self.members[name].click(self.messages[post["id"]], label=label)


def rebuild(env):
    """The server as it was, with every message that still had controls. Nothing stops a post any longer."""

    def with_id(known, create, name):
        env.backend.reserve_id(known)
        with patch.object(env.backend, "snowflake", return_value=known):
            return create(name)

    guild = env.create_guild(id=MANIFEST["guild"])
    server = Server(guild, {}, {}, {})
    for name, known in MANIFEST["channels"].items():
        server.channels[name] = with_id(known, guild.create_text_channel, name)
    users = {name: with_id(known, env.create_user, name) for name, known in MANIFEST["users"].items()}
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    for name, user in users.items():
        server.members[name] = guild.add_member(user, roles=[managers] if name == MANIFEST["admin"] else [])
    for game in MANIFEST["games"].values():
        for post in [*game["posts"], *filter(None, [game.get("panel")])]:
            server.messages[post["id"]] = _put_back(env, server.channels[game["channel"]].id, post)
    return server


def _put_back(env, channel, post):
    fields = {key: post[key] for key in ("content", "flags", "components", "interaction_metadata")}
    message = Message(
        env.backend.reserve_id(post["id"]),
        channel,
        env.backend.bot_user.id,
        timestamp=discord.utils.snowflake_time(post["id"]).isoformat(),
        **deepcopy(fields),
    )
    env.backend.messages[channel][message.id] = message
    return simcord.ResponseMessage(env, message)
