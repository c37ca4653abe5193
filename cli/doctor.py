"""`paddock doctor`: checks an installation and changes nothing in it. Safe beside a running bot."""

import asyncio
import os
import sqlite3
import time
from argparse import ArgumentParser, Namespace
from base64 import b64decode
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import discord

from cli.trial import PATIENCE, Trial, read_channel
from cogs.app import process
from cogs.app.settings import ENV_FILE, load, require_token
from cogs.runtime.config import Config
from cogs.runtime.places import invite_link
from data import backup, checkup
from engine.core.errors import Refused
from engine.host.clocks import DAY, HOUR
from render.boards import podium_png

_OLDEST_SQLITE = (3, 35)  # For RETURNING.


class Caution(Exception):
    """The bot would run, but the operator should know."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--token", action="store_true", help="also ask Discord whether it accepts the token")
    parser.add_argument(
        "--channel", metavar="ID", help="with --token: post a board there, edit it, open a thread and tidy up"
    )


def run(args: Namespace) -> int:
    """Returns 1 if a check failed."""
    channel = None if args.channel is None else read_channel(args.channel)
    if channel and not args.token:
        raise Refused("--channel posts on Discord, so it needs --token too.")
    try:
        config = load()
    except Refused as refusal:
        print(f"FAIL  settings  {refusal}")
        return 1
    process.start_logging(config)
    checks: dict[str, Callable[[Config], str]] = {
        "settings": _settings,
        "database": _database,
        "games": _games,
        "backups": _backups,
        "fonts": _fonts,
        "token": _token_online if args.token else _token,
    }
    failed = set()
    for name, check in checks.items():
        if name == "games" and "database" in failed:
            continue
        try:
            mark, finding = "ok", check(config)
        except Caution as caution:
            mark, finding = "note", str(caution)
        except (Refused, OSError) as fault:
            mark, finding = "FAIL", str(fault)
            failed.add(name)
        _report(mark, name, finding)
    if channel and "token" not in failed:
        print()
        if not asyncio.run(_try_channel(config, channel)):
            failed.add("channel")
    return int(bool(failed))


def _report(mark: str, name: str, finding: str) -> None:
    print(f"{mark:6}{name:10}{finding}", flush=True)


def _settings(config: Config) -> str:
    if not ENV_FILE.is_file():
        return f"From the environment alone: there is no {ENV_FILE.absolute()}."
    _require_private(ENV_FILE.absolute())
    return f"From the environment and {ENV_FILE.absolute()}."


def _database(config: Config) -> str:
    path = config.database
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Refused(f"Python has SQLite {sqlite3.sqlite_version}, and Paddock needs 3.35 or later.")
    _require_writable(path.parent)
    if not path.exists():
        return f"The first start will create {path}."
    contents = backup.check(path)
    if not os.access(path, os.W_OK):
        raise Refused(f"Cannot write {path}.")
    _require_private(path)
    upgrade = "" if contents.is_current else " The next start will back it up and upgrade it."
    return f"{path} is sound ({contents}).{upgrade}"


def _games(config: Config) -> str:
    if not config.database.exists():
        return "None yet."
    if broken := checkup.broken_games(config.database):
        lines = [f"Open games that do not load: {len(broken)}. `/admin end game:NUMBER` ends one."]
        lines += [f"{'':16}Game {game}: {why}" for game, why in broken.items()]
        raise Refused("\n".join(lines))
    return "Every open game loads."


def _backups(config: Config) -> str:
    if not config.backups:
        raise Caution("Daily backups are off, because PADDOCK_BACKUPS is 0.")
    _require_writable(config.backup_folder)
    if not (found := backup.listed(config.database, config.backup_folder)):
        return f"None yet. The running bot will keep {config.backups} in {config.backup_folder}."
    backup.check(found[-1])
    _require_private(found[-1])
    age = time.time() - found[-1].stat().st_mtime
    if age > 2 * DAY:
        raise Caution(f"The newest is {age // DAY:.0f} days old: {found[-1]}.")
    return f"The newest is sound and {age / HOUR:.0f} h old: {found[-1]}."


def _fonts(config: Config) -> str:
    try:
        podium_png("Paddock", ["Zoë", "Bolt"], [1, 2], ["$500", "$0"])
    except Exception as error:
        raise Refused(f"Cannot draw a picture ({error}). Install Paddock again.") from error
    return "A test picture was drawn."


def _token(config: Config) -> str:
    """A token begins with its bot's id, which is also its application's."""
    first, *rest = require_token(config).split(".")
    try:
        application = int(b64decode(first + "=="))
    except ValueError:
        application = 0
    if not application or len(rest) != 2:
        raise Refused("DISCORD_TOKEN does not look like a token. Take it from the Bot page, not from OAuth2.")
    return f"Set. `paddock doctor --token` tries it on Discord.{_invitation(application)}"


@asynccontextmanager
async def _logged_in(config: Config) -> AsyncIterator[discord.Client]:
    """It opens no gateway, so a running bot is not disturbed."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with process.discord_failures():
            await asyncio.wait_for(client.login(require_token(config)), PATIENCE)
        yield client


async def _try_channel(config: Config, channel: int) -> bool:
    async with _logged_in(config) as client:
        return await Trial(client, _report).run(channel)


def _token_online(config: Config) -> str:
    async def ask() -> discord.AppInfo | None:
        async with _logged_in(config) as client:
            return client.application

    application = asyncio.run(ask())
    assert application
    if application.interactions_endpoint_url:
        raise Refused("Clear the application's Interactions Endpoint URL, or no command will reach the bot.")
    if application.bot_require_code_grant:
        raise Refused("Turn off Requires OAuth2 Code Grant on the Bot page, or the invite link will fail.")
    return f"Discord accepts it, for {application.name}.{_invitation(application.id)}"


def _invitation(application: int) -> str:
    return f"\n\nInvite the bot to a server:\n{invite_link(application)}"


def _require_private(path: Path) -> None:
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise Caution(f"Other users can read {path}. Run: chmod 600 '{path}'")


def _require_writable(folder: Path) -> None:
    nearest = next((place for place in (folder, *folder.parents) if place.exists()), folder)
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise Refused(f"Cannot write in {nearest}.")
