"""`paddock doctor --channel`: does in a real channel what a game does there, and tidies up."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from io import BytesIO
from typing import Any, Final

import aiohttp
import discord

from cogs.runtime.places import INVITE_PERMISSIONS
from engine.core.errors import Refused
from engine.core.match import Match
from engine.core.options import settle
from engine.registry import GAMES
from render.boards import board_png

PATIENCE = 30  # Seconds for Discord to answer.

_TITLE = "Paddock's check"
_TEXT = "**Paddock is checking its set-up.** This board is not a game, and will go in a moment."
_WEEK: Final = 10_080  # Minutes.
_CHANNEL = re.compile(r"(?:<#|https://[\w.]+/channels/\d+/)?(\d{1,20})(?:>|/\d*)?", re.ASCII)
_CAUSES = {  # By Discord's error code.
    10003: "There is no such channel. Right-click one and choose Copy Link.",
    50001: "The bot cannot see it. Invite it to the server, give it View Channel, or add it to the thread.",
    50013: "The bot lacks a permission there.",
    160005: "The thread is locked.",
    160006: "The server has all the active threads that Discord allows. Archive some.",
    200000: "The server's AutoMod blocked it.",
    400001: "Discord has limited this server's uploads.",
}

Playable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel


def read_channel(typed: str) -> int:
    """From an id, a mention or a link."""
    if not (found := _CHANNEL.fullmatch(typed.strip(" '\""))) or not int(found[1]):
        raise Refused("--channel takes a channel's id or link. Right-click the channel and choose Copy Link.")
    return int(found[1])


class Trial:
    def __init__(self, client: discord.Client, report: Callable[[str, str, str], None]) -> None:
        self._client, self._report = client, report
        self._passed = True
        self._channel: Playable | discord.ForumChannel | None = None
        self._granted = discord.Permissions.none()
        self._board: discord.Message | None = None
        self._thread: discord.Thread | None = None
        self._greeting: discord.Message | None = None

    async def run(self, number: int) -> bool:
        """Whether every step passed. A step that fails does not stop those that can do without it."""
        async with self._step("channel"):
            await self._find(number)
        if self._channel is None:
            return False
        async with self._step("access"):
            self._check_permissions()
        try:
            async with self._step("board"):
                await self._post(self._channel)
            if self._board:
                async with self._step("edit"):
                    await self._board.edit(content=f"{_TEXT}\nIt has been edited.", view=None)
                    self._report("ok", "edit", "Changed its text and took its controls away.")
            async with self._step("thread"):
                await self._try_thread()
        finally:
            await self._tidy()
        return self._passed

    @asynccontextmanager
    async def _step(self, name: str, advice: str = "") -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except (Refused, discord.DiscordException, aiohttp.ClientError, OSError) as error:
            self._passed = False
            self._report("FAIL", name, f"{_explain(error)} {advice}".strip())

    async def _find(self, number: int) -> None:
        channel = await self._client.fetch_channel(number)
        if not isinstance(channel, Playable | discord.ForumChannel):
            raise Refused("Name a server's text channel, forum or thread.")
        # With no gateway there is no cache, so the roles must be fetched. A thread follows its channel.
        guild = await self._client.fetch_guild(channel.guild.id)
        ruling = await guild.fetch_channel(
            channel.parent_id if isinstance(channel, discord.Thread) else number
        )
        assert self._client.user
        me = await guild.fetch_member(self._client.user.id)
        # A text channel's own method would drop Attach Files along with Send Messages, even for a thread.
        granted = discord.abc.GuildChannel.permissions_for(ruling, me)  # type: ignore[arg-type]
        self._channel, self._granted = channel, granted
        self._report("ok", "channel", f"#{channel.name} in {guild.name}.")

    def _check_permissions(self) -> None:
        wanted = discord.Permissions(INVITE_PERMISSIONS)
        wanted.pin_messages = False  # A hub does without it, and says so.
        if isinstance(self._channel, discord.Thread):
            wanted.send_messages = False
        if not isinstance(self._channel, discord.TextChannel):  # Only there do threads take a permission.
            wanted.create_public_threads = wanted.create_private_threads = False
        if lacking := [_label(name) for name, is_lacking in wanted & ~self._granted if is_lacking]:
            raise Refused(f"Give the bot these permissions there: {', '.join(lacking)}.")
        self._report("ok", "access", "The bot has the permissions that it asks for.")

    async def _post(self, channel: Playable | discord.ForumChannel) -> None:
        if isinstance(channel, discord.ForumChannel):
            opened = await channel.create_thread(name=_TITLE, auto_archive_duration=_WEEK, **_board())
            self._thread, self._board = opened
        else:
            self._board = await channel.send(**_board())
        if not self._board.attachments:
            raise Refused("The board was posted, but without its picture.")
        self._report("ok", "board", "Posted a picture with controls.")

    async def _try_thread(self) -> None:
        if self._board and isinstance(self._channel, discord.TextChannel):
            # One that hangs from a post leaves no "started a thread" line behind.
            self._thread = await self._channel.create_thread(
                name=_TITLE, message=self._board, auto_archive_duration=_WEEK
            )
        if self._thread:
            self._greeting = await self._thread.send(_TEXT)
            self._report("ok", "thread", "Opened one and posted in it.")
        else:
            why = "this kind of channel has none" if self._board else "there is no board to open it from"
            self._report("note", "thread", f"Not tried: {why}.")

    async def _tidy(self) -> None:
        for message in filter(None, (self._greeting, self._board)):
            async with self._step("tidy", f"Delete this yourself: {message.jump_url}"):
                await message.delete()
                self._report(
                    "ok",
                    "tidy",
                    f"Deleted the {'board' if message is self._board else 'post in the thread'}.",
                )
        if thread := self._thread:
            async with self._step("tidy", f"Delete this yourself: {thread.jump_url}"):
                if self._granted.manage_threads:
                    await thread.delete()
                    self._report("ok", "tidy", "Deleted the thread.")
                else:
                    await thread.edit(archived=True)
                    self._report("ok", "tidy", "Archived the empty thread. Deleting takes Manage Threads.")


def _board() -> dict[str, Any]:
    """A real game's first board. Its controls are disabled, so that no press reaches a running bot."""
    game = next(iter(GAMES.values()))
    players = game.seats(settle(game.options, {}))[0]
    match, _ = Match.begin(game, players, {}, _TITLE)
    picture = board_png(game.key, match.view(), [f"Seat {seat + 1}" for seat in range(players)])
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Take turn", style=discord.ButtonStyle.primary, disabled=True))
    view.add_item(discord.ui.Select(options=[discord.SelectOption(label=game.title)], disabled=True))
    view.stop()
    return {"content": _TEXT, "file": discord.File(BytesIO(picture), "board.png"), "view": view}


def _label(permission: str) -> str:
    """As Discord's settings spell it."""
    name = "view_channel" if permission == "read_messages" else permission
    return name.replace("_", " ").title().replace(" In ", " in ")


def _explain(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        cause = _CAUSES.get(error.code, f"Discord answered: {error.text[:200] or 'nothing'}.")
        return f"{cause} (Status {error.status}, code {error.code}.)"
    if isinstance(error, TimeoutError):
        return f"Discord gave no answer in {PATIENCE} seconds, or is limiting the bot. Try again later."
    return str(error) if isinstance(error, Refused) else f"The request failed: {error}."
