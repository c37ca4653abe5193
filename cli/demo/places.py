"""The channels, threads and DM that a member can go to, and what they have not read there."""

from typing import Any

from simcord.backend import Backend
from simcord.backend.access import channel_accessible
from simcord.backend.models import Channel, Message
from simcord.enums import ChannelType

_PANELS_KEPT = 3


class Places:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._read_up_to: dict[tuple[int, int], int] = {}  # By member and place.

    def can_open(self, member: int, place: int) -> bool:
        """A forum has no messages of its own, only threads."""
        return (
            channel_accessible(self._backend, place, member, history=True)
            and self._backend.channels[place].type != ChannelType.FORUM
        )

    def read(self, member: int, place: int) -> int | None:
        """Marks the place as read, and returns its newest message."""
        newest = max((message.id for message in self._seen_by(member, place)), default=None)
        self._read_up_to[member, place] = newest or 0
        return newest

    def listed(self, member: int) -> list[dict[str, Any]]:
        """The DM, then each channel with its threads under it."""
        dm = self._backend.get_dm_channel(member)
        visible = [
            channel
            for channel in self._backend.channels.values()
            if channel.guild_id and channel_accessible(self._backend, channel.id, member)
        ]
        visible.sort(key=lambda channel: (channel.permission_channel_id(), channel.id))
        return [self._describe(member, channel) for channel in (dm, *visible)]

    def tidy(self, place: int) -> None:
        """The preview cannot dismiss a private panel, and bogs down under many pictures."""
        has_board, panel_owners = False, []
        for message in reversed(list(self._backend.messages.get(place, {}).values())):
            if message.is_ephemeral and message.interaction_metadata:
                panel_owners.append(owner := message.interaction_metadata["user"]["id"])
                if panel_owners.count(owner) > _PANELS_KEPT:
                    self._backend.delete_message(place, message.id)
            elif message.attachments and message.content:  # Not a game's ending, whose pictures are inlaid.
                if has_board:
                    message.attachments.clear()
                has_board = True

    def _seen_by(self, member: int, place: int) -> list[Message]:
        messages = self._backend.messages.get(place, {}).values()
        return [message for message in messages if message.visible_to(member)]

    def _describe(self, member: int, channel: Channel) -> dict[str, Any]:
        read_up_to = self._read_up_to.get((member, channel.id), 0)
        unread = [message for message in self._seen_by(member, channel.id) if message.id > read_up_to]
        is_dm = channel.guild_id is None
        return {
            "id": str(channel.id),
            "name": self._backend.bot_user.name if is_dm else channel.name,
            "kind": "dm" if is_dm else "thread" if channel.is_thread else "channel",
            "canOpen": self.can_open(member, channel.id),
            "isPrivate": channel.type == ChannelType.PRIVATE_THREAD,
            "isArchived": bool(channel.thread_metadata and channel.thread_metadata.archived),
            "isUnread": bool(unread),
            "pings": sum(is_dm or member in message.ping_user_ids for message in unread),
        }
