"""The WebSocket that events come down: one shard, compressed as Discord does it."""

import asyncio
import zlib
from contextlib import suppress

import msgspec
from aiohttp import web

from tests.loopback import payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, guilds):
        self._guilds = guilds  # Gives each server as JSON.
        self.url = ""
        self.ready = asyncio.Event()
        self._reachable = asyncio.Event()
        self._reachable.set()
        self._connection = None
        self._sequence = 0
        self._announcing = set()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        await self._reachable.wait()
        deflate = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None
        self._connection = connection = socket, deflate, request.transport
        await self._send({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is web.WSMsgType.TEXT:
                await self._answer(frame.json()["op"])
        if self._connection is connection:
            self.ready.clear()
        return socket

    async def _answer(self, operation):
        if operation == _HEARTBEAT:
            await self._send({"op": _HEARTBEAT_ACK})
        elif operation == _IDENTIFY:
            session = {"session_id": "1", "resume_gateway_url": self.url, "shard": [0, 1]}
            guilds = self._guilds()
            stubs = [{"id": guild["id"], "unavailable": True} for guild in guilds]
            await self.dispatch("READY", {"user": payloads.user(payloads.BOT), "guilds": stubs, **session})
            for guild in guilds:
                await self.dispatch("GUILD_CREATE", guild)
            self.ready.set()
        elif operation == _RESUME:
            await self.dispatch("RESUMED", {})
            self.ready.set()

    def announce(self, event, data):
        """Dispatches soon, in order, if the bot is there to hear."""
        if self.ready.is_set():
            self._announcing.add(task := asyncio.create_task(self.dispatch(event, data)))
            task.add_done_callback(self._announcing.discard)

    async def dispatch(self, event, data):
        self._sequence += 1
        await self._send({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def _send(self, payload):
        """What is sent to a bot that has gone is lost."""
        socket, deflate, _ = self._connection
        data = msgspec.json.encode(payload)
        with suppress(ConnectionError):
            if deflate:
                await socket.send_bytes(deflate.compress(data) + deflate.flush(zlib.Z_SYNC_FLUSH))
            else:
                await socket.send_frame(data, web.WSMsgType.TEXT)

    async def drop(self, seconds):
        """Cuts the connection, and lets the bot back in after that long."""
        self._reachable.clear()
        self.ready.clear()
        self._connection[2].abort()
        await asyncio.sleep(seconds)
        self._reachable.set()
