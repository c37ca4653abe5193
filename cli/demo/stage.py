"""Makes simcord's preview, which is built for tests, behave like a live chat.

This reaches into simcord's private parts, which is why its version is pinned exactly.
"""

import asyncio
import re
import time
from typing import Any

import simcord
from simcord.backend.access import can_access_message
from simcord.backend.models import Message
from simcord.preview import Preview

from engine.host.clocks import HOUR

_TICK = 0.25  # Seconds.
_SKIP = re.compile(r"skip\s*(\d{1,3})\s*(h|hours?)?\.?", re.IGNORECASE)


class Stage:
    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self._env = env
        self._preview = preview
        self._turn = asyncio.Lock()  # simcord refuses a press that overlaps a tick of the clock.
        self._read_up_to = 0
        self._requests_shown: dict[str, int] = {}  # By page.
        self._publish, self._act = preview._publish, preview._action
        vars(preview).update(_publish=self._show, _action=self._act_in_turn)

    @property
    def url(self) -> str:
        return self._preview.url

    @property
    def _messages(self) -> list[Message]:
        return list(self._env.backend.messages[self._preview.channel.id].values())

    async def keep_time(self) -> None:
        """Runs the simulated clock and shows what the bot posts unasked, until the page ends the session."""
        last = time.time()
        while not self._preview._closed:
            async with self._turn:
                passed, last = max(0, time.time() - last), time.time()
                skipped = self._hours_to_skip() * HOUR
                await self._env.advance_time(passed + skipped)
                # Only a page that is behind: a press that crosses a refresh is turned away as stale.
                for page in list(self._preview._pages.values()):
                    is_behind = skipped or self._requests_shown[page.id] != len(self._env.http_requests)
                    if is_behind and page.id in self._preview._pages:  # Showing one page expires others.
                        self._show(page, reason="refresh")
            await asyncio.sleep(_TICK)

    def _hours_to_skip(self) -> int:
        unread = [message for message in self._messages if message.id > self._read_up_to]
        self._read_up_to = unread[-1].id if unread else self._read_up_to
        return sum(int(asked[1]) for message in unread if (asked := _SKIP.fullmatch(message.content.strip())))

    async def _act_in_turn(self, *request: Any) -> dict[str, Any]:
        async with self._turn:
            return await self._act(*request)

    def _show(self, page: Any, **how: Any) -> None:
        """Every page follows its newest message, which also keeps its drop-downs in reach."""
        self._clear_clutter()
        self._preview._advance_presentation_time()
        if how.get("reason") != "navigation" or page.latest_action.kind == "viewer":
            newest = next(
                message
                for message in reversed(self._messages)
                if can_access_message(self._env, page.channel_id, message, page.viewer, history=True)
            )
            page.target_id, page.window_end_id = newest.id, None
        self._requests_shown[page.id] = len(self._env.http_requests)
        self._publish(page, **how)

    def _clear_clutter(self) -> None:
        """The preview cannot dismiss a private panel, and bogs down under many pictures."""
        has_board, has_panel = False, set()
        for message in reversed(self._messages):
            if message.is_ephemeral and message.interaction_metadata:
                if (owner := message.interaction_metadata["user"]["id"]) in has_panel:
                    self._env.backend.delete_message(message.channel_id, message.id)
                has_panel.add(owner)
            elif message.attachments and message.content:  # Not a game's ending, whose pictures are inlaid.
                if has_board:
                    message.attachments.clear()
                has_board = True
