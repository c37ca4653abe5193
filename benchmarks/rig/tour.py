"""Uses every command and control once, and times each."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any

from benchmarks.rig.crowd import Crowd
from benchmarks.rig.meters import cpu
from benchmarks.rig.stock import Game
from cogs.ui import panel
from cogs.ui.lobby import ANOTHER_NUMBER
from tests.loopback.interactions import Interaction
from tests.loopback.messages import Message
from tests.loopback.payloads import Channel, User
from tests.loopback.process import Bot

_LINES = 12  # Moves to play through the panel.
_QUIET, _LONGEST = 0.04, 60  # Seconds.


@dataclass
class Timing:
    cpu: float  # Seconds, with the posts and the workers' jobs that it causes.
    answer: float
    said: str


@dataclass
class Cast:
    """What one tour uses up."""

    running: Game
    doomed: Game  # For the admin.
    finished: Game
    stranger: User
    free: list[Channel]
    field: list[User]  # For a tournament.


class Tour(Crowd):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot.discord, thinking=0, curiosity=0.3)
        self.bot = bot
        self.timings: dict[str, list[Timing]] = defaultdict(list)
        self.exported = b""

    async def act(self, interaction: Awaitable[Interaction | None]) -> Interaction:
        before = cpu(self.bot)
        answer = await super().act(interaction)
        await asyncio.wait_for(answer.finished, _LONGEST)
        used = await self._settle()
        said = answer.message.text if answer.message else ""
        self.timings[_name(answer.asked)].append(Timing(used - before, answer.seconds, said))
        return answer

    async def _settle(self) -> float:
        """Waits until the bot is idle, and returns its CPU time."""
        for _ in range(int(_LONGEST / _QUIET)):
            used = cpu(self.bot)
            await asyncio.sleep(_QUIET)
            if cpu(self.bot) - used < 1e-4:
                break
        return used

    async def slash(self, user: User, channel: Channel, name: str, /, **options: Any) -> Message:
        return (await self.act(self.discord.slash(user, channel, name, **options))).message

    async def use(
        self, user: User, channel: Channel, message: Message | None, *actions: str
    ) -> Message | None:
        """Follows controls from one answer to the next, while they are offered. Picks a list's last line."""
        for action in actions:
            offered = [c for c in message.controls(action) if not c.get("disabled")] if message else []
            if not offered:
                break
            value = offered[0].get("options", [{}])[-1].get("value")
            message = (await self.act(self.discord.press(user, channel, message, offered[0], value))).message
        return message

    async def use_post(self, user: User, channel: Channel, action: str) -> Message | None:
        return await self.use(user, channel, self.discord.messages.newest(channel.id, action), action)

    async def go(self, cast: Cast) -> None:
        await self._settle()
        for part in (self._look, self._play, self._look_back, self._open, self._find, self._organise):
            await part(cast)
        await self._manage(cast)
        await self._leave(cast)

    async def _look(self, cast: Cast) -> None:
        me, here = cast.running.users[0], cast.running.channel
        for name in ("help", "games", "board", "orders", "export"):
            await self.slash(me, here, name)
        await self.slash(me, here, "board", text=True)
        await self.use(me, here, await self.slash(me, here, "log"), "older", "newer")
        await self.use(me, here, await self.slash(me, here, "rules"), "rules")
        await self.slash(me, here, "rules", focused="topic", topic="the")
        await self.slash(me, here, "settings", focused="time_zone", time_zone="par")
        await self.slash(me, here, "play", focused="preset", game=cast.running.script.key, preset="")

    async def _play(self, cast: Cast) -> None:
        game, shown, undone = cast.running, None, False
        for _ in range(min(_LINES, len(game.script.lines) - game.at - 2)):
            user = game.users[game.line.seat]
            shown = await self.play_line(game, shown)
            if shown and shown.controls(panel.UNDO) and not undone:
                shown, undone = await self.use(user, game.channel, shown, panel.UNDO), True
                game.at -= 1
        user = game.users[game.line.seat]
        await self.use_post(user, game.channel, "seat")
        await self.slash(user, game.channel, "move", focused="choice", choice="")
        await self.slash(user, game.channel, "move", focused="choice", choice=game.line.presses[0])
        await self.slash(user, game.channel, "move", choice=game.line.presses[-1])

    async def _look_back(self, cast: Cast) -> None:
        me, here = cast.finished.users[0], cast.finished.channel
        for name in ("profile", "records", "replay", "admin csv"):
            await self.slash(me, here, name)
        self.exported = (await self.slash(me, here, "export")).document
        await self.use(me, here, await self.slash(me, here, "leaderboard"), "ladder")
        await self.use(me, here, await self.slash(me, here, "history"), "past")
        steps = ("pastgame", "stepon", "stepto", "stepback", "replay")
        await self.use(me, here, await self.slash(me, here, "history"), *steps)
        await self.use(me, here, await self.slash(me, here, "admin season"), "season")
        await self.use(me, here, await self.slash(me, here, "champions"), "champions")
        await self.use(me, here, await self.slash(me, here, "admin void"), "void")

    async def _open(self, cast: Cast) -> None:
        (me, rival, *_), key, here = cast.running.users, cast.running.script.key, cast.free[0]
        await self.use(me, here, await self.slash(me, here, "play", game=key), "addcpu", "cancel")
        lobby = await self.slash(me, here, "play", game=key, computers=1)
        options = await self.use(me, here, lobby, "options", "dropcpu")
        for control in options.controls("option"):
            if control["options"][-1]["value"] == ANOTHER_NUMBER:
                form = await self.act(self.discord.press(me, here, options, control, ANOTHER_NUMBER))
                await self.act(self.discord.submit(me, here, form, "8"))
        await self.use(me, here, options, "preset")
        await self.use(rival, here, lobby, "join", "leave", "join")
        for _ in cast.running.users[2:]:
            await self.use(me, here, lobby, "addcpu")
        await self.use(me, here, lobby, "start")
        await self.use(me, here, await self.slash(me, here, "play", game=key), "inthread")
        await self.slash(me, cast.free[1], "practice", game=key)

    async def _find(self, cast: Cast) -> None:
        (me, rival, *_), key, hub = cast.running.users, cast.running.script.key, cast.free[3]
        await self.slash(me, hub, "admin hub", channel=hub)
        await self.slash(me, hub, "find", game=key)
        await self.use(rival, hub, await self.slash(rival, hub, "tables"), "join")
        await self.use(me, hub, await self.slash(me, hub, "games"), "turn", "seat", "next")
        for action in ("find", "inbox", "practice"):
            await self.use(me, hub, await self.use_post(me, hub, action), action)
        await self.slash(me, hub, "admin hub", remove=True)

    async def _organise(self, cast: Cast) -> None:
        me, here, name = cast.stranger, cast.free[4], f"Cup {cast.running.id}"
        await self.slash(me, here, "tournament create", name=name, game=cast.running.script.key)
        for player in cast.field:
            await self.use_post(player, here, "tourjoin")
        await self.use_post(cast.field[0], here, "tourleave")
        await self.use_post(me, here, "tourstart")
        await self.use(me, here, await self.slash(me, here, "tournament show"), "tourshow")
        await self.slash(me, here, "tournament csv")
        await self.use(me, here, await self.slash(me, here, "tournament remove", member=player), "tourremove")
        await self.use(me, here, await self.slash(me, here, "tournament cancel"), "tourcancel")

    async def _manage(self, cast: Cast) -> None:
        admin, here = cast.stranger, cast.doomed.channel
        await self.use(admin, here, await self.slash(admin, here, "admin list"), "adminlist")
        await self.slash(admin, here, "admin check")
        await self.slash(admin, here, "admin defaults", pace="day")
        await self.slash(admin, here, "admin channels", action="anywhere")
        await self.slash(admin, here, "admin replace", seat=2)
        await self.slash(admin, here, "admin move", channel=cast.free[2])
        await self.slash(admin, cast.free[2], "admin end")
        await self.use_post(admin, cast.free[2], "rematch")

    async def _leave(self, cast: Cast) -> None:
        (me, rival, *_), here = cast.running.users, cast.running.channel
        for action in ("nay", "aye"):
            await self.slash(me, here, "vote", motion="pause")
            await self.use_post(rival, here, action)
        await self.slash(rival, here, "handover", member=cast.stranger)
        await self.use_post(cast.stranger, here, "accept")
        await self.use(cast.stranger, here, await self.slash(cast.stranger, here, "resign"), "resign")
        await self.slash(me, here, "settings", time_zone="Europe/Paris", quiet_hours="3-4")
        await self.slash(me, here, "away", days=3, table="wait")
        for action in ("keepme", "forget"):
            await self.use(me, here, await self.slash(me, here, "forget-me"), action)


def _name(asked: dict[str, Any]) -> str:
    if "custom_id" in asked:
        return asked["custom_id"].partition(":")[0]
    words = [option["name"] for option in asked["options"] if "options" in option]
    typing = ["(typing)" for option in asked["options"] if option.get("focused")]
    return " ".join([f"/{asked['name']}", *words, *typing])
