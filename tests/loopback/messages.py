"""The messages in every channel."""

import asyncio
import re
from collections import defaultdict
from itertools import count
from time import perf_counter

from tests.loopback import payloads

NONCE_WINDOW = 300  # Seconds. Discord promises "a few minutes".
_MENTION = re.compile(r"<@(!?|&)(\d+)>")
_ALLOW_ALL = {"parse": ["users", "roles"]}


class Message:
    __slots__ = ("data", "document", "is_echo", "mentioned", "pinged", "posted")

    def __init__(self, data):
        self.data, self.posted = data, perf_counter()
        self.is_echo = False  # It repeats a nonce whose window had passed.
        self.document = None  # Pictures are not kept.
        self.pinged = set()  # The ids of the users and roles that were notified when it was posted.
        self.mentioned = set()  # Those that it highlights now.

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

    def post(self, channel, body, files=(), number=None):
        earlier = self._nonces.get(body["nonce"]) if body.get("enforce_nonce") else None
        if earlier and perf_counter() - earlier.posted < NONCE_WINDOW:
            self.repeats += 1
            return earlier
        message = Message(payloads.message(number or next(self.ids), channel))
        message.data["flags"] = body.get("flags", 0)
        self.edit(message, body, files)
        if not message.data["flags"] & (payloads.EPHEMERAL | payloads.SILENT):
            message.pinged = message.mentioned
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
        data["flags"] |= body.get("flags", 0) & ~payloads.EPHEMERAL  # No edit makes a message private.
        if files or "attachments" in body:
            kept = {str(attachment["id"]) for attachment in body.get("attachments") or ()}
            data["attachments"] = [old for old in data["attachments"] if old["id"] in kept]
            data["attachments"] += [
                payloads.attachment(next(self.ids), name, len(raw)) for name, raw in files
            ]
            message.document = next((raw for name, raw in files if name.endswith(".json")), None)
        allowed = body.get("allowed_mentions", _ALLOW_ALL)
        found = _MENTION.findall(message.text) if any(allowed.values()) else ()
        users = _allowed({who for sign, who in found if sign != "&"}, "users", allowed)
        roles = _allowed({who for sign, who in found if sign == "&"}, "roles", allowed)
        data["mentions"] = [payloads.user(payloads.User(who, "Member")) for who in users]
        data["mention_roles"], message.mentioned = list(map(str, roles)), users | roles
        return message

    def delete(self, message):
        """The bot is not told, since it has no intent for messages."""
        self.public[int(message.data["channel_id"])].pop(message.data["id"], None)

    def next_board(self, channel):
        self._watchers[channel].append(watcher := asyncio.get_running_loop().create_future())
        return watcher

    def boards(self, channel):
        return [message for message in self.public[channel].values() if message.is_board]

    def newest(self, channel, *actions):
        """The last post that has one of these controls."""
        return next((m for m in reversed(self.public[channel].values()) if m.controls(*actions)), None)


def _allowed(named, kind, allowed):
    ids = set(map(int, named))
    return ids if kind in allowed.get("parse", ()) else ids & set(map(int, allowed.get(kind, ())))
