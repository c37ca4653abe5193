"""Discord's objects as JSON, with the fields that it usually sends, so that parsing them costs as much."""

from dataclasses import dataclass

APPLICATION = 900_000_000_000_000_001
EPHEMERAL = 1 << 6
_PERMISSIONS = str((1 << 47) - 1)
_LONG_AGO = "2024-01-01T00:00:00+00:00"
_SUBCOMMAND, _USER, _CHANNEL = 1, 6, 7


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Channel:
    guild: int
    id: int
    parent: int | None = None  # A thread's channel.


BOT = User(APPLICATION, "Paddock")


def user(who):
    names = {"username": f"user{who.id % 10**6}", "global_name": who.name, "discriminator": "0"}
    return {"id": str(who.id), **names, "avatar": None, "bot": who is BOT, "public_flags": 0}


def member(who):
    standing = {"roles": [], "joined_at": _LONG_AGO, "flags": 0, "permissions": _PERMISSIONS}
    return {"user": user(who), "nick": None, "deaf": False, "mute": False, **standing}


def application():
    names = {"id": str(APPLICATION), "name": BOT.name, "description": "", "icon": None, "verify_key": ""}
    return {**names, "owner": user(BOT), "bot_public": False, "bot_require_code_grant": False, "flags": 0}


def channel(place):
    common = {"id": str(place.id), "guild_id": str(place.guild), "name": f"table-{place.id % 10**6}"}
    if place.parent is None:
        return {**common, "type": 0, "position": 0, "permission_overwrites": [], "nsfw": False}
    archive = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": _LONG_AGO}
    family = {"parent_id": str(place.parent), "owner_id": str(BOT.id), "message_count": 1, "member_count": 1}
    return {**common, **family, "type": 11, "thread_metadata": archive}


def guild(number, channels):
    everyone = {"id": str(number), "name": "@everyone", "permissions": _PERMISSIONS, "position": 0}
    return {
        "id": str(number),
        "name": "Club",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 100,
        "roles": [{**everyone, "colors": {}}],
        "members": [member(BOT)],
        "channels": [channel(place) for place in channels],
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
    return {
        "id": str(number),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": str(number),
        "version": 1,
        "guild_id": str(place.guild),
        "channel_id": str(place.id),
        "channel": channel(place),
        "member": member(who),
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": 10 << 20,
        "authorizing_integration_owners": {"0": str(place.guild)},
        "context": 0,
        "locale": "en-GB",
        "data": data,
        **({"message": source} if source else {}),
    }


def command(uploaded, name, values, focused=None):
    """What Discord sends for a slash command, such as "admin move", by the definitions that it was given."""
    top, _, sub = name.partition(" ")
    known = next(known for known in uploaded if known["name"] == top)
    leaf = next(option for option in known["options"] if option["name"] == sub) if sub else known
    types = {option["name"]: option["type"] for option in leaf["options"]}
    options, resolved = [], {"users": {}, "members": {}, "channels": {}}
    for key, value in values.items():
        if types[key] == _USER:
            resolved["users"][str(value.id)], resolved["members"][str(value.id)] = user(value), member(value)
        elif types[key] == _CHANNEL:
            resolved["channels"][str(value.id)] = channel(value) | {"permissions": _PERMISSIONS}
        sent = str(value.id) if types[key] in (_USER, _CHANNEL) else value
        options.append({"name": key, "type": types[key], "value": sent, "focused": key == focused})
    options = [{"name": sub, "type": _SUBCOMMAND, "options": options}] if sub else options
    return {"id": known["id"], "name": top, "type": 1, "options": options, "resolved": resolved}
