"""Channels, threads and DMs, and Discord's rules for what the bot may do in each."""

from collections import defaultdict

from tests.loopback import payloads
from tests.loopback.faults import Failure, Limit
from tests.loopback.payloads import ANNOUNCEMENTS, BOT, DM, FORUM, PRIVATE_THREAD, TEXT, Channel

_THREAD_KINDS = {
    TEXT: (payloads.THREAD, PRIVATE_THREAD),
    ANNOUNCEMENTS: (payloads.ANNOUNCEMENT_THREAD,),
    FORUM: (payloads.THREAD,),
}


class Channels:
    """A test calls the methods that change things as a server's admin would. The bot hears of each change."""

    def __init__(self, ids, announce):
        self.guilds = defaultdict(dict)  # Each server's channels and threads, by id.
        self.thread_cap = 1000  # Active threads in a server.
        self.closed_dms = set()  # Users' ids.
        self.dm_limit = Limit(None)  # On opening DMs.
        self._all, self._dms = {}, {}
        self._renames = defaultdict(lambda: Limit(2, window=600))
        self._ids, self._announce = ids, announce

    def add(self, guild, kind=TEXT):
        channel = self._keep(Channel(guild, next(self._ids), kind=kind))
        self._announce("CHANNEL_CREATE", payloads.channel(channel))
        return channel

    def add_thread(self, parent, name="", *, kind=None, owner=BOT.id, number=None):
        kind = kind or _THREAD_KINDS[parent.kind][0]
        thread = Channel(parent.guild, number or next(self._ids), parent.id, kind, name, owner, {owner})
        thread.denied = parent.denied
        self._tell("THREAD_CREATE", self._keep(thread), newly_created=True)
        return thread

    def dm(self, user):
        """The DM with the user who has this id."""
        if user not in self._dms:
            dm = self._dms[user] = Channel(None, next(self._ids), kind=DM, owner=user)
            self._all[dm.id] = dm
        return self._dms[user]

    def threads(self, guild):
        return [channel for channel in self.guilds[guild].values() if channel.parent]

    def active_threads(self, guild):
        """Those that the bot can see."""
        return [thread for thread in self.threads(guild) if not thread.archived and thread.shows_to(BOT.id)]

    def change(self, channel, **changes):
        """Such as `archived=True, locked=True`."""
        for key, value in changes.items():
            setattr(channel, key, value)
        self._tell("THREAD_UPDATE" if channel.parent else "CHANNEL_UPDATE", channel)

    def deny(self, channel, *permissions, to=BOT):
        """Replaces what is denied to someone in a channel and its threads. Names are discord.py's."""
        channel.denied[to.id] = payloads.bits(*permissions)
        self._announce("CHANNEL_UPDATE", payloads.channel(channel))

    def add_member(self, thread, user):
        if user not in thread.members:
            thread.members.add(user)
            if user == BOT.id:
                self._tell("THREAD_CREATE", thread)
                added = {"added_members": [payloads.thread_member(thread, user)]}
                self._announce("THREAD_MEMBERS_UPDATE", payloads.channel(thread) | added)

    def delete(self, channel):
        for gone in [channel, *(t for t in self.threads(channel.guild) if t.parent == channel.id)]:
            del self._all[gone.id], self.guilds[gone.guild][gone.id]
        self._announce("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", payloads.channel(channel))

    # The rest answer the bot, and raise Failure as Discord would.

    def reach(self, number, *permissions):
        if (channel := self._all.get(number)) is None:
            raise Failure(404, 10003, "Unknown Channel")
        if not channel.shows_to(BOT.id):
            raise Failure(403, 50001, "Missing Access")
        if permissions and payloads.bits(*permissions) & ~channel.granted(BOT.id):
            raise Failure(403, 50013, "Missing Permissions")
        return channel

    def reach_awake(self, number):
        if (channel := self.reach(number)).archived:
            raise Failure(400, 50083, "Thread is archived")
        return channel

    def admit_post(self, number, *, has_files):
        channel = self.reach(number, *["attach_files"] * has_files)
        self.reach(number, "send_messages_in_threads" if channel.parent else "send_messages")
        if channel.kind == FORUM:
            raise Failure(400, 50008, "Cannot send messages in a non-text channel")
        if channel.kind == DM and channel.owner in self.closed_dms:
            raise Failure(403, 50007, "Cannot send messages to this user")
        if channel.parent:
            self._reopen(channel)
            self.add_member(channel, BOT.id)

    def open_dm(self, user):
        if self.dm_limit.retry_after():
            raise Failure(400, 40003, "You are opening direct messages too fast")
        return self.dm(user)

    def open_thread(self, number, body, message=None):
        """`message` is the id of the post that it hangs from, and becomes its own."""
        parent = self.reach(number)
        kinds = _THREAD_KINDS.get(parent.kind, ())
        is_implied = message or parent.kind == FORUM
        kind = kinds[0] if kinds and is_implied else body.get("type", PRIVATE_THREAD)
        if (parent.kind, kind) == (ANNOUNCEMENTS, payloads.THREAD):  # Discord makes one of its own kind.
            kind = payloads.ANNOUNCEMENT_THREAD
        if kind not in kinds:
            raise Failure(400, 50024, "Cannot execute action on this channel type")
        needed = "create_private_threads" if kind == PRIVATE_THREAD else "create_public_threads"
        self.reach(number, "send_messages" if parent.kind == FORUM else needed)
        if ("message" in body) != (parent.kind == FORUM):
            raise Failure(400, 50035, "Invalid Form Body")
        if message in self._all:
            raise Failure(400, 160004, "A thread has already been created for this message")
        self._require_room(parent.guild)
        thread = self.add_thread(parent, _checked_name(body["name"]), kind=kind, number=message)
        thread.archive_after = body.get("auto_archive_duration") or thread.archive_after
        return thread

    def edit_thread(self, number, body):
        thread = self.reach(number) if body.get("archived") is False else self.reach_awake(number)
        if not thread.parent or "locked" in body or (thread.owner != BOT.id and body != {"archived": False}):
            self.reach(number, "manage_threads")
        if "name" in body and _checked_name(body["name"]) and (wait := self._renames[number].retry_after()):
            raise Failure(429, 0, "You are being rate limited.", retry_after=wait)
        self._reopen(thread)
        thread.archive_after = body.get("auto_archive_duration", thread.archive_after)
        self.change(thread, **{key: body[key] for key in ("name", "archived") if key in body})
        return thread

    def _reopen(self, thread):
        if thread.locked:
            raise Failure(403, 160005, "Thread is locked")
        if thread.archived:
            self._require_room(thread.guild)
            self.change(thread, archived=False)

    def _require_room(self, guild):
        if sum(not thread.archived for thread in self.threads(guild)) >= self.thread_cap:
            raise Failure(400, 160006, "Maximum number of active threads reached")

    def _keep(self, channel):
        self._all[channel.id] = self.guilds[channel.guild][channel.id] = channel
        return channel

    def _tell(self, event, channel, **more):
        if channel.shows_to(BOT.id):
            self._announce(event, payloads.channel(channel) | more)


def _checked_name(name):
    if not 1 <= len(name.strip()) <= 100:
        raise Failure(400, 50035, "Invalid Form Body")
    return name
