"""Discord's objects as JSON, with the fields that it usually sends, so that parsing them costs as much."""

from dataclasses import dataclass, field

from discord import Permissions

APPLICATION = 900_000_000_000_000_001
EPHEMERAL, SILENT = 1 << 6, 1 << 12
TEXT, DM, ANNOUNCEMENTS, FORUM = 0, 1, 5, 15
ANNOUNCEMENT_THREAD, THREAD, PRIVATE_THREAD = 10, 11, 12
_LONG_AGO = "2024-01-01T00:00:00+00:00"
_SUBCOMMAND, _USER, _CHANNEL = 1, 6, 7


def bits(*permissions):
    return sum(Permissions.VALID_FLAGS[name] for name in permissions)


VIEW = bits("view_channel")
_ORGANISER = Permissions.all().value
# The bot has no more than this either, so it cannot manage threads or pin.
_EVERYONE = VIEW | bits(
    *("send_messages", "send_messages_in_threads", "create_public_threads", "create_private_threads"),
    *("attach_files", "embed_links", "read_message_history", "use_application_commands"),
)


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str
    is_organiser: bool = True  # In their own commands and presses.


@dataclass(eq=False, slots=True)
class Channel:
    guild: int | None
    id: int
    parent: int | None = None  # A thread's channel.
    kind: int = TEXT
    name: str = ""
    owner: int | None = None  # Who opened a thread, or whom a DM is with.
    members: set[int] = field(default_factory=set)  # Of a thread.
    archived: bool = False
    locked: bool = False
    archive_after: int = 1440  # Minutes. It is only recorded.
    denied: dict[int, int] = field(default_factory=dict)  # Permissions, by user.

    def granted(self, who):
        return _EVERYONE & ~self.denied.get(who, 0)

    def shows_to(self, who):
        if self.kind == DM:
            return who in (self.owner, BOT.id)
        return bool(self.granted(who) & VIEW) and (self.kind != PRIVATE_THREAD or who in self.members)


BOT = User(APPLICATION, "Paddock", is_organiser=False)


def user(who):
    names = {"username": f"user{who.id % 10**6}", "global_name": who.name, "discriminator": "0"}
    return {"id": str(who.id), **names, "avatar": None, "bot": who is BOT, "public_flags": 0}


def member(who, place=None):
    """With a `place`, it has the member's permissions there, as in an interaction."""
    standing = {"roles": [], "joined_at": _LONG_AGO, "flags": 0}
    if place:
        standing["permissions"] = str(_ORGANISER if who.is_organiser else place.granted(who.id))
    return {"user": user(who), "nick": None, "deaf": False, "mute": False, **standing}


def thread_member(thread, who):
    return {"id": str(thread.id), "user_id": str(who), "join_timestamp": _LONG_AGO, "flags": 0}


def application():
    names = {"id": str(APPLICATION), "name": BOT.name, "description": "", "icon": None, "verify_key": ""}
    return {**names, "owner": user(BOT), "bot_public": False, "bot_require_code_grant": False, "flags": 0}


def channel(place):
    common = {"id": str(place.id), "type": place.kind}
    if place.kind == DM:
        return {**common, "recipients": [user(User(place.owner, "Member"))]}
    common |= {"guild_id": str(place.guild), "name": place.name or f"table-{place.id % 10**6}"}
    if place.parent is None:
        denials = [
            {"id": str(who), "type": 1, "allow": "0", "deny": str(n)} for who, n in place.denied.items()
        ]
        return {**common, "position": 0, "permission_overwrites": denials, "nsfw": False}
    state = {"archived": place.archived, "locked": place.locked, "archive_timestamp": _LONG_AGO}
    return {
        **common,
        "parent_id": str(place.parent),
        "owner_id": str(place.owner),
        "message_count": 1,
        "member_count": len(place.members),
        "thread_metadata": {**state, "auto_archive_duration": place.archive_after},
        **({"member": thread_member(place, BOT.id)} if BOT.id in place.members else {}),
    }


def guild(number, channels, threads):
    everyone = {"id": str(number), "name": "@everyone", "permissions": str(_EVERYONE), "position": 0}
    return {
        "id": str(number),
        "name": "Club",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 100,
        "roles": [{**everyone, "colors": {}}],
        "members": [member(BOT)],
        "channels": [channel(place) for place in channels],
        "threads": [channel(place) for place in threads],
    }


def message(number, channel_id):
    return {
        "id": str(number),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(BOT),
        "timestamp": _LONG_AGO,
        "content": "",
        "flags": 0,
        **{key: [] for key in ("attachments", "components", "embeds", "mentions", "mention_roles")},
    }


def attachment(number, name, size):
    url = f"http://127.0.0.1/attachments/{number}/{name}"
    return {"id": str(number), "filename": name, "size": size, "url": url, "proxy_url": url}


def interaction(number, kind, who, place, data, source):
    if place.kind == DM:
        setting = {"user": user(who), "context": 1}
    else:
        setting = {"guild_id": str(place.guild), "member": member(who, place), "context": 0}
    return {
        "id": str(number),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": str(number),
        "version": 1,
        **setting,
        "channel_id": str(place.id),
        "channel": channel(place),
        "app_permissions": str(place.granted(BOT.id)),
        "attachment_size_limit": 10 << 20,
        "authorizing_integration_owners": {"0": str(place.guild or 0)},
        "locale": "en-GB",
        "data": data,
        **({"message": source} if source else {}),
    }


def command(uploaded, name, values, focused=None):
    """What Discord sends for a slash command, such as "admin move", by the definitions that it was given."""
    top, _, sub = name.partition(" ")
    known = next(known for known in uploaded if known["name"] == top)
    leaf = next(option for option in known["options"] if option["name"] == sub) if sub else known
    types = {option["name"]: option["type"] for option in leaf.get("options", ())}
    options, resolved = [], {"users": {}, "members": {}, "channels": {}}
    for key, value in values.items():
        if types[key] == _USER:
            resolved["users"][str(value.id)], resolved["members"][str(value.id)] = user(value), member(value)
        elif types[key] == _CHANNEL:
            resolved["channels"][str(value.id)] = channel(value) | {"permissions": str(_ORGANISER)}
        sent = str(value.id) if types[key] in (_USER, _CHANNEL) else value
        options.append({"name": key, "type": types[key], "value": sent, "focused": key == focused})
    options = [{"name": sub, "type": _SUBCOMMAND, "options": options}] if sub else options
    return {"id": known["id"], "name": top, "type": 1, "options": options, "resolved": resolved}
