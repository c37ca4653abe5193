"""The routes for messages, channels and members. Each takes the path's ids, the body and the files."""

from tests.loopback import payloads
from tests.loopback.faults import Failure
from tests.loopback.payloads import BOT, User

POST, EDIT = "POST channels/#/messages", "PATCH channels/#/messages/#"
OPEN_THREAD, EDIT_THREAD = "POST channels/#/threads", "PATCH channels/#"
OPEN_DM = "POST users/@me/channels"


class Routes:
    def __init__(self, channels, messages, departed):
        self._channels, self._messages, self._departed = channels, messages, departed

    def table(self):
        return {
            POST: self._post,
            EDIT: self._edit,
            "GET channels/#/messages": self._history,
            "GET channels/#/messages/#": lambda ids, *_: self._message(ids).data,
            "DELETE channels/#/messages/#": self._delete,
            "PUT channels/#/messages/pins/#": self._pin,
            "GET channels/#": lambda ids, *_: payloads.channel(self._channels.reach(ids[0])),
            "DELETE channels/#": self._delete_thread,
            OPEN_THREAD: self._open_thread,
            "POST channels/#/messages/#/threads": self._open_thread_on_message,
            EDIT_THREAD: lambda ids, body, _: payloads.channel(self._channels.edit_thread(ids[0], body)),
            "GET guilds/#/threads/active": self._active_threads,
            "GET channels/#/threads/archived/public": self._archived_threads,
            "GET channels/#/thread-members": self._thread_members,
            "GET channels/#/thread-members/#": self._thread_member,
            "PUT channels/#/thread-members/#": self._add_to_thread,
            "PUT channels/#/thread-members/@me": lambda ids, *_: self._add_to_thread([*ids, BOT.id]),
            "DELETE channels/#/thread-members/#": self._remove_from_thread,
            "GET guilds/#": lambda ids, *_: payloads.guild(ids[0], [], []),
            "GET guilds/#/members/#": lambda ids, *_: self._member(*ids),
            OPEN_DM: lambda _, body, __: payloads.channel(self._channels.open_dm(int(body["recipient_id"]))),
        }

    def _message(self, ids):
        self._channels.reach(ids[0])
        if (message := self._messages.public[ids[0]].get(str(ids[1]))) is None:
            raise Failure(404, 10008, "Unknown Message")
        return message

    def _post(self, ids, body, files):
        self._channels.admit_post(ids[0], has_files=bool(files))
        return self._messages.post(ids[0], body, files).data

    def _edit(self, ids, body, files):
        self._channels.reach_awake(ids[0])
        self._channels.reach(ids[0], *["attach_files"] * bool(files))
        return self._messages.edit(self._message(ids), body, files).data

    def _delete(self, ids, *_):
        self._messages.delete(self._message(ids))

    def _pin(self, ids, *_):
        self._channels.reach(ids[0], "pin_messages")
        self._message(ids).data["pinned"] = True

    def _history(self, ids, query, _):
        self._channels.reach(ids[0])
        after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
        found = [m.data for key, m in self._messages.public[ids[0]].items() if after < int(key) < before]
        limit = int(query.get("limit", 50))
        return (found[:limit] if "after" in query else found[-limit:])[::-1]

    def _open_thread(self, ids, body, files):
        self._channels.reach(ids[0], *["attach_files"] * bool(files))
        thread = self._channels.open_thread(ids[0], body)
        if "message" not in body:
            return payloads.channel(thread)
        first = self._messages.post(thread.id, body["message"], files, number=thread.id)
        return payloads.channel(thread) | {"message": first.data}

    def _open_thread_on_message(self, ids, body, _):
        self._message(ids)
        return payloads.channel(self._channels.open_thread(ids[0], body, message=ids[1]))

    def _delete_thread(self, ids, *_):
        self._channels.delete(thread := self._channels.reach(ids[0], "manage_threads"))
        return payloads.channel(thread)

    def _active_threads(self, ids, *_):
        threads = self._channels.active_threads(ids[0])[::-1]
        joined = [payloads.thread_member(thread, BOT.id) for thread in threads if BOT.id in thread.members]
        return {"threads": [payloads.channel(thread) for thread in threads], "members": joined}

    def _archived_threads(self, ids, *_):
        threads = [
            payloads.channel(thread)
            for thread in self._channels.threads(self._channels.reach(ids[0]).guild)
            if thread.parent == ids[0] and thread.archived and thread.kind != payloads.PRIVATE_THREAD
        ]
        return {"threads": threads[::-1], "members": [], "has_more": False}

    def _thread_members(self, *_):
        raise Failure(403, 50001, "Missing Access")  # Listing them takes a privileged intent.

    def _thread_member(self, ids, *_):
        if ids[1] not in (thread := self._channels.reach(ids[0])).members:
            raise Failure(404, 10007, "Unknown Member")
        return payloads.thread_member(thread, ids[1])

    def _add_to_thread(self, ids, *_):
        thread = self._channels.reach_awake(ids[0])
        self._member(thread.guild, ids[1])
        if not thread.granted(ids[1]) & payloads.VIEW:
            raise Failure(403, 50001, "Missing Access")
        self._channels.add_member(thread, ids[1])

    def _remove_from_thread(self, ids, *_):
        thread = self._channels.reach_awake(ids[0])
        if (thread.kind, thread.owner) != (payloads.PRIVATE_THREAD, BOT.id):
            self._channels.reach(ids[0], "manage_threads")
        thread.members.discard(ids[1])

    def _member(self, guild, user):
        if (guild, user) in self._departed:
            raise Failure(404, 10007, "Unknown Member")
        return payloads.member(BOT if user == BOT.id else User(user, "Member"))
