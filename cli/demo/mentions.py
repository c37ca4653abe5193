"""In a DM, simcord's preview shows a server's channels and members as numbers. Discord shows their names."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from simcord.backend.access import can_access_channel
from simcord.preview import _messages


@contextmanager
def named_in_dms() -> Iterator[None]:
    plain_context = _messages._markdown_context

    def context(preview: Any, page: Any, *arguments: Any, **options: Any) -> dict[str, Any]:
        found = plain_context(preview, page, *arguments, **options)
        found["channels"] = {
            str(channel.id): channel.name
            for channel in preview.env.backend.channels.values()
            if channel.guild_id and can_access_channel(preview.env, channel.id, page.viewer)
        }
        return found

    def is_known(preview: Any, page: Any, user: int) -> bool:
        return user in preview.env.backend.users

    with patch.multiple(_messages, _markdown_context=context, _user_allowed=is_known):
        yield
