"""Makes simcord's preview, which is built to test one channel, behave like a live chat.

This reaches into simcord's private parts, which is why its version is pinned exactly.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import simcord
from simcord.actors import MemberActor
from simcord.builders import ChannelHandle, UserHandle
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._pages import _Page

from cli.demo.places import Places
from cli.demo.site import Site

_FRESH_FOR = 30  # Seconds, after which a page's "in 5 minutes" is worked out again.


@dataclass
class _Shown:
    """What a browser's page was last given."""

    world: tuple[int, int] = (0, 0)
    newest: int | None = None
    controls: dict[str, tuple[list[Any], int]] = field(default_factory=dict)  # And since which revision.


class Stage(Preview):
    def __init__(self, env: simcord.Env, home: ChannelHandle, members: list[MemberActor], port: int) -> None:
        look: dict[str, Any] = {"layout": "channel", "display": "responsive", "width": 960, "height": 720}
        look |= {"locale": "en-US", "timezone": "UTC", "presentation_time": None, "assets": None}
        super().__init__(env, home, tuple(members), port=port, **look)
        self.turn = asyncio.Lock()  # simcord refuses a press that overlaps a tick of the clock.
        self._server = Site(self, port)
        self._home = home
        self._places = Places(env.backend)
        self._shown: dict[str, _Shown] = defaultdict(_Shown)  # By page.

    @property
    def is_closed(self) -> bool:
        return self._closed

    def catch_up(self) -> None:
        """Refreshes each page that is behind."""
        for page in list(self._pages.values()):
            # Showing one page can expire others.
            if page.id in self._pages and self._shown[page.id].world != self._world():
                self._publish(page, reason="refresh")

    def _world(self) -> tuple[int, int]:
        """Changes when the bot does anything, and as time passes."""
        return len(self.env.http_requests), int(self.env.now().timestamp() // _FRESH_FOR)

    @contextmanager
    def _in(self, place: int) -> Iterator[None]:
        """simcord acts in the preview's one channel, whichever a page shows."""
        channel = self.env.backend.channels.get(place) or self.env.backend.channels[self._home.id]
        before = self.channel
        self.channel = ChannelHandle(self.env, self._home.guild if channel.guild_id else None, channel)
        try:
            yield
        finally:
            self.channel = before

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        with self._in(self._home.id):
            return super()._open_page(viewer_id, target_id)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.turn:
            page = self._get_page(context_id)
            if isinstance(body, Mapping) and self._still_applies(page, body):
                body = {**body, "published_revision": page.revision}
            with self._in(page.channel_id):
                return await super()._action(context_id, body)

    def _still_applies(self, page: _Page, body: Mapping[str, Any]) -> bool:
        """simcord drops whatever crosses a refresh. Only a press on controls that changed deserves that."""
        if body.get("kind") not in ("click", "select"):
            return True
        _, since = self._shown[page.id].controls.get(str(body.get("target_id")), ([], 0))
        return isinstance(seen := body.get("published_revision"), int) and seen >= since

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """To go elsewhere is a change of viewer with a `place`, since both clear all that the page holds."""
        plan = super()._prepare_action(page, kind, body)
        if kind == "viewer" and "place" in body:
            page.channel_id = int(str(body["place"]))
        return plan

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        shown = self._shown[page.id]
        shown.world = self._world()
        if page is self._python:  # simcord's own page, which nobody sees.
            return
        self._seat(page)
        self._places.tidy(page.channel_id)
        self._advance_presentation_time()
        newest = self._places.read(page.viewer.id, page.channel_id)
        if newest != shown.newest or (reason == "navigation" and page.window_end_id == page.target_id):
            page.target_id, page.window_end_id = newest, None  # Which also keeps its drop-downs in reach.
        shown.newest = newest
        super()._publish(page, reason=reason)
        page.snapshot["places"] = self._places.listed(page.viewer.id)
        self._note_controls(page, shown)

    def _seat(self, page: _Page) -> None:
        """Moves a viewer out of a place that is not theirs to see. In a DM they are a user, not a member."""
        backend, who = self.env.backend, page.viewer.id
        if page.channel_id in backend.dm_channels.values():
            page.channel_id = backend.get_dm_channel(who).id
            page.viewer = UserHandle(self.env, backend.get_user(who))
            return
        page.viewer = self._viewer(who)
        if not self._places.can_open(who, page.channel_id):
            page.channel_id = self._home.id

    def _note_controls(self, page: _Page, shown: _Shown) -> None:
        before, shown.controls = shown.controls, {}
        for key in page.snapshot["timeline"]:
            components = self.env.backend.get_message(page.channel_id, int(key)).components
            now = [component.get("custom_id") for component in walk_components(components)]
            then, since = before.get(key, (None, 0))
            shown.controls[key] = now, since if now == then else page.revision
