"""The messages in every channel."""

import asyncio
from collections import defaultdict
from itertools import count
from time import perf_counter

from tests.loopback import payloads

NONCE_WINDOW = 300  # Seconds. Discord promises "a few minutes".


class Message:
    __slots__ = ("data", "document", "is_echo", "posted")

    def __init__(self, data):
        self.data, self.posted = data, perf_counter()
        self.is_echo = False  # It repeats a nonce whose window had passed.
        self.document = None  # Pictures are not kept.

    @property
    def components(self):
        found = list(self.data["components"])
        for component in found:
            found += [*component.get("components", ()), *filter(None, [component.get("accessory")])]
        return found

    @property
    def text(self):
        return "\n".join([self.data["content"], *(c["content"] for c in self.components if "content" in c)])

    @property
    def is_board(self):
        return bool(self.data["attachments"])

    def controls(self, *actions):
        return [c for c in self.components if c.get("custom_id", "").partition(":")[0] in actions]


class Messages:
    def __init__(self):
        self.ids = count(1 << 60)
        self.public = defaultdict(dict)  # By channel, then by id, oldest first.
        self.repeats = 0  # Posts that their nonce showed to be repeats.
        self._nonces = {}
        self._watchers = defaultdict(list)

    def post(self, channel, body, files=()):
        earlier = self._nonces.get(body["nonce"]) if body.get("enforce_nonce") else None
        if earlier and perf_counter() - earlier.posted < NONCE_WINDOW:
            self.repeats += 1
            return earlier
        message = self.edit(Message(payloads.message(next(self.ids), channel)), body, files)
        if "nonce" in body:
            self._nonces[body["nonce"]], message.is_echo = message, earlier is not None
        if not message.data["flags"] & payloads.EPHEMERAL:
            self.public[channel][message.data["id"]] = message
            for watcher in self._watchers.pop(channel, ()) if message.is_board else ():
                if not watcher.done():
                    watcher.set_result(message)
        return message

    def edit(self, message, body, files):
        data = message.data
        data.update((key, body[key] or type(data[key])()) for key in ("content", "components") if key in body)
        data["flags"] |= body.get("flags", 0)
        if files or "attachments" in body:
            data["attachments"] = [payloads.attachment(next(self.ids), name, len(raw)) for name, raw in files]
            message.document = next((raw for name, raw in files if name.endswith(".json")), None)
        return message

    def next_board(self, channel):
        self._watchers[channel].append(watcher := asyncio.get_running_loop().create_future())
        return watcher

    def boards(self, channel):
        return [message for message in self.public[channel].values() if message.is_board]

    def newest(self, channel, *actions):
        """The last post that has one of these controls."""
        return next((m for m in reversed(self.public[channel].values()) if m.controls(*actions)), None)
