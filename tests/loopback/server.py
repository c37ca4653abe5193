"""Discord's HTTP API, and what a test can do to it."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager

import msgspec
from aiohttp import web

from tests.loopback import payloads, spec
from tests.loopback.channels import Channels
from tests.loopback.faults import Failure, Faults, Limit
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, FORM, Interactions
from tests.loopback.messages import Messages
from tests.loopback.routes import OPEN_THREAD, POST, Routes

UPLOAD = "PUT applications/#/commands"

_EXEMPT = ("interactions", "webhooks")  # From the global limit.
_BUCKET = {"X-RateLimit-Limit": "5", "X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "1"}


class Discord:
    def __init__(self, limit, patience):
        self.port = 0
        self.gateway, self.messages, self.faults = Gateway(self._guilds), Messages(), Faults()
        self.channels = Channels(self.messages.ids, self.gateway.announce)
        self.departed = set()  # A server's id and a user's, for each member who has left.
        self.limit = Limit(limit)  # The global one.
        self.patience = patience  # Seconds in which an interaction must be answered.
        self.commands = []
        self.requests = Counter()  # By route.
        self.failures = Counter()  # By status and code, without the random faults.
        self.bodies = []  # Kept only if there is a spec to hold them to.
        self.posting = asyncio.Event()  # While it is clear, posts hang.
        self.posting.set()
        self._interactions = Interactions(self.gateway, self.messages)
        self._routes = {
            "GET users/@me": lambda *_: payloads.user(payloads.BOT),
            "GET oauth2/applications/@me": lambda *_: payloads.application(),
            "GET gateway/bot": lambda *_: {"url": self.gateway.url, "shards": 1, "session_start_limit": {}},
            "GET applications/#/commands": lambda *_: self.commands,
            UPLOAD: self._upload,
            **self._interactions.table(),
            **Routes(self.channels, self.messages, self.departed).table(),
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
        if wrong := spec.faults(discord.bodies):
            raise AssertionError("\n".join(["Requests do not fit Discord's spec:", *wrong]))

    def add_channel(self, guild=1 << 40, kind=payloads.TEXT):
        """The bot learns of a new server when it next connects."""
        return self.channels.add(guild, kind)

    async def slash(self, user, channel, name, /, focused=None, **options):
        """Like every interaction, returns None unless it is answered in time. `focused` autocompletes."""
        data = payloads.command(self.commands, name, options, focused)
        return await self._interact(AUTOCOMPLETE if focused else COMMAND, user, channel, data)

    async def press(self, user, channel, message, control, value=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": [value]} if value else {}
        return await self._interact(COMPONENT, user, channel, data, message)

    async def submit(self, user, channel, asked, text):
        """Fills in the form that the interaction `asked` opened."""
        fields = [
            {"type": 18, "component": f["component"] | {"value": text}} for f in asked.data["components"]
        ]
        data = {"custom_id": asked.data["custom_id"], "components": fields}
        return await self._interact(FORM, user, channel, data, asked.source)

    async def _interact(self, kind, user, channel, data, source=None):
        return await self._interactions.cause(kind, user, channel, data, source, self.patience)

    def give_up(self):
        """The bot is dead, so nobody need wait for its answers."""
        self.gateway.ready.clear()
        self._interactions.give_up()

    def _guilds(self):
        return [
            payloads.guild(
                guild, [c for c in held.values() if not c.parent], self.channels.active_threads(guild)
            )
            for guild, held in self.channels.guilds.items()
        ]

    async def _serve(self, request):
        if request.path == "/gateway":
            return await self.gateway.serve(request)
        parts = request.path.split("/")[2:]
        route = f"{request.method} {'/'.join('#' if part.isdecimal() else part for part in parts)}"
        try:
            body, files = _read(request.content_type, await request.content.read())
        except ConnectionError:  # The bot died as it was sending.
            return web.Response(status=400)
        self.requests[route] += 1
        if spec.SPEC:
            self.bodies.append((request.method, request.path.removeprefix("/api"), body))
        try:
            return await self._answer(
                request, route, parts, request.query if request.method == "GET" else body, files
            )
        except Failure as failure:
            self.failures[failure.status, failure.code] += 1
            return _json(failure.body, failure.status)

    async def _answer(self, request, route, parts, body, files):
        is_exempt = parts[0] in _EXEMPT
        if not is_exempt and (wait := self.limit.retry_after()):
            raise Failure(429, 0, "You are being rate limited.", retry_after=wait, **{"global": True})
        if route not in self._routes:
            raise Failure(404, 0, f"The loopback Discord does not serve {route}.")
        if route == POST:
            await self.posting.wait()
        fault = self.faults.draw(route, request.path)
        if not fault or fault.startswith("late"):
            answer = self._routes[route]([int(part) for part in parts if part.isdecimal()], body, files)
            if route in (POST, OPEN_THREAD) and self.faults.delay:
                await asyncio.sleep(self.faults.delay)
            if not fault:
                headers = {} if is_exempt else {"X-RateLimit-Bucket": route, **_BUCKET}
                return (
                    web.Response(status=204, headers=headers)
                    if answer is None
                    else _json(answer, 200, headers)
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
