"""Discord's HTTP API, and the interactions that users cause."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import perf_counter

import msgspec
from aiohttp import web

from tests.loopback import payloads
from tests.loopback.faults import Faults, GlobalLimit
from tests.loopback.gateway import Gateway
from tests.loopback.messages import Message, Messages
from tests.loopback.payloads import Channel, User

POST, EDIT = "POST channels/#/messages", "PATCH channels/#/messages/#"
ANSWER, UPLOAD = "POST interactions/#/#/callback", "PUT applications/#/commands"

_COMMAND, _COMPONENT, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_REPLY, _THINKING, _UPDATE_LATER, _UPDATE = 4, 5, 6, 7
_EXEMPT = ("interactions", "webhooks")  # From the global limit.
_BUCKET = {"X-RateLimit-Limit": "5", "X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "1"}


@dataclass(slots=True)
class Interaction:
    asked: dict  # The command, or the control.
    channel: int
    source: Message | None  # What was pressed.
    sent: float
    answered: asyncio.Future
    finished: asyncio.Future  # Later than `answered` if the bot deferred.
    seconds: float = 0  # Until the answer.
    message: Message | None = None
    data: dict | None = None  # A form, or autocomplete's choices.


class Failure(Exception):
    """An HTTP status and Discord's own error code."""


class Discord:
    def __init__(self, limit, patience):
        self.port = 0
        self.gateway, self.messages, self.faults = Gateway(), Messages(), Faults()
        self.limit = GlobalLimit(limit)
        self.patience = patience  # Seconds in which an interaction must be answered.
        self.commands = []
        self.requests = Counter()  # By route.
        self.posting = asyncio.Event()  # While it is clear, posts hang.
        self.posting.set()
        self._interactions = {}
        self._routes = {
            "GET users/@me": lambda *_: payloads.user(payloads.BOT),
            "GET oauth2/applications/@me": lambda *_: payloads.application(),
            "GET gateway/bot": lambda *_: {"url": self.gateway.url, "shards": 1, "session_start_limit": {}},
            "GET applications/#/commands": lambda *_: self.commands,
            UPLOAD: self._upload,
            ANSWER: self._callback,
            "POST webhooks/#/#": self._follow_up,
            "PATCH webhooks/#/#/messages/@original": self._follow_up,
            POST: lambda ids, *sent: self.messages.post(ids[0], *sent).data,
            EDIT: self._edit,
            "POST channels/#/threads": self._open_thread,
            "GET guilds/#/members/#": lambda ids, *_: payloads.member(User(ids[1], "Member")),
        }

    @classmethod
    @asynccontextmanager
    async def open(cls, limit=50, patience=3):
        discord = cls(limit, patience)
        runner = web.ServerRunner(web.Server(discord._serve, access_log=None), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        discord.port = runner.addresses[0][1]
        discord.gateway.url = f"ws://127.0.0.1:{discord.port}/gateway"
        try:
            yield discord
        finally:
            await runner.cleanup()

    def add_channel(self, guild=1 << 40):
        """The bot learns of it when it next connects."""
        channel = Channel(guild, next(self.messages.ids))
        self.gateway.guilds.setdefault(guild, []).append(channel)
        return channel

    async def slash(self, user, channel, name, /, focused=None, **options):
        """Like every interaction, returns None unless it is answered in time. `focused` autocompletes."""
        data = payloads.command(self.commands, name, options, focused)
        return await self._interact(_AUTOCOMPLETE if focused else _COMMAND, user, channel, data)

    async def press(self, user, channel, message, control, value=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": [value]} if value else {}
        return await self._interact(_COMPONENT, user, channel, data, message)

    async def submit(self, user, channel, asked, text):
        """Fills in the form that the interaction `asked` opened."""
        fields = [
            {"type": 18, "component": f["component"] | {"value": text}} for f in asked.data["components"]
        ]
        data = {"custom_id": asked.data["custom_id"], "components": fields}
        return await self._interact(_FORM, user, channel, data, asked.source)

    async def _interact(self, kind, user, channel, data, source=None):
        number, future = next(self.messages.ids), asyncio.get_running_loop().create_future
        self._interactions[number] = pending = Interaction(
            data, channel.id, source, perf_counter(), future(), future()
        )
        asyncio.get_running_loop().call_later(self.patience + 30, self._interactions.pop, number)
        event = payloads.interaction(number, kind, user, channel, data, source and source.data)
        await self.gateway.dispatch("INTERACTION_CREATE", event)
        await asyncio.wait([pending.answered], timeout=self.patience)
        return None if pending.answered.cancel() or not pending.answered.result() else pending

    def give_up(self):
        """The bot is dead, so nobody need wait for its answers."""
        self.gateway.ready.clear()
        for pending in self._interactions.values():
            if not pending.answered.done():
                pending.answered.set_result(False)

    async def _serve(self, request):
        if request.path == "/gateway":
            return await self.gateway.serve(request)
        parts = request.path.split("/")[2:]
        route = f"{request.method} {'/'.join('#' if part.isdecimal() else part for part in parts)}"
        try:
            sent = _read(request.content_type, await request.content.read())
        except ConnectionError:  # The bot died as it was sending.
            return web.Response(status=400)
        self.requests[route] += 1
        if parts[0] not in _EXEMPT and (wait := self.limit.retry_after(perf_counter())):
            return _json({"retry_after": wait, "global": True}, 429)
        if route == POST:
            await self.posting.wait()
        fault = self.faults.draw(route, request.path)
        if not fault or fault.startswith("late"):
            try:
                answer = self._routes[route]([int(part) for part in parts if part.isdecimal()], *sent)
            except Failure as failure:
                return _json({"code": failure.args[1], "message": "Refused"}, failure.args[0])
            if route == POST and self.faults.delay:
                await asyncio.sleep(self.faults.delay)
            if not fault:
                return _json(
                    answer, 200, {} if parts[0] in _EXEMPT else {"X-RateLimit-Bucket": route, **_BUCKET}
                )
        if not fault.endswith("reset"):
            return _json({"retry_after": 0.2, "global": False, "message": "Injected"}, int(fault[-3:]))
        if request.transport:
            request.transport.abort()
        return web.Response()

    def _upload(self, _, body, files):
        owner = {"application_id": str(payloads.APPLICATION)}
        self.commands = [{"id": str(next(self.messages.ids)), **owner, **command} for command in body]
        return self.commands

    def _callback(self, ids, body, files):
        pending = self._interactions.get(ids[0])
        if pending is None or pending.answered.done():
            raise Failure(400, 40060) if pending and pending.seconds else Failure(404, 10062)
        pending.seconds, pending.data, kind = (
            perf_counter() - pending.sent,
            body.get("data") or {},
            body["type"],
        )
        answer = {"interaction": {"id": str(ids[0])}, "resource": {"type": kind}}
        if kind in (_REPLY, _THINKING):
            pending.message = self.messages.post(pending.channel, pending.data, files)
        elif kind in (_UPDATE_LATER, _UPDATE):
            pending.message = self.messages.edit(pending.source, pending.data, files)
        if pending.message:
            answer["interaction"]["response_message_id"] = pending.message.data["id"]
            answer["resource"]["message"] = pending.message.data
        pending.answered.set_result(True)
        if kind not in (_THINKING, _UPDATE_LATER):
            pending.finished.set_result(perf_counter())
        return answer

    def _follow_up(self, ids, body, files):
        """Takes the place of the first answer, which is what a user sees after a deferral."""
        pending = self._interactions.get(ids[1])
        if pending is None or not pending.seconds:
            raise Failure(404, 10015)
        if not pending.finished.done():
            pending.finished.set_result(perf_counter())
        return self.messages.edit(pending.message, body, files).data

    def _edit(self, ids, body, files):
        if (message := self.messages.public[ids[0]].get(str(ids[1]))) is None:
            raise Failure(404, 10008)
        return self.messages.edit(message, body, files).data

    def _open_thread(self, ids, body, files):
        parent = next(c for channels in self.gateway.guilds.values() for c in channels if c.id == ids[0])
        return payloads.channel(Channel(parent.guild, next(self.messages.ids), parent.id))


def _read(content_type, raw):
    """A request's JSON, and the name and bytes of each file. aiohttp's reader costs too much under load."""
    if content_type != "multipart/form-data":
        return msgspec.json.decode(raw or b"{}"), []
    parts = [part.partition(b"\r\n\r\n") for part in raw.split(raw[: raw.index(b"\r\n")])[1:-1]]
    files = [(re.search(rb'filename="(.*?)"', head)[1].decode(), data[:-2]) for head, _, data in parts[1:]]
    return msgspec.json.decode(parts[0][2]), files


def _json(data, status=200, headers=None):
    # discord.py reads JSON only if no charset is named, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback", **(headers or {})}
    return web.Response(body=msgspec.json.encode(data), status=status, headers=headers)
