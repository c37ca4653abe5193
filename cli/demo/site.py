"""Serves simcord's page, with the demo's own script and style at the end of simcord's."""

from pathlib import Path
from typing import Any

from simcord.preview._server import PreviewServer

_ADDITIONS = {"/app.js": ("sending.js", "places.js"), "/preview.css": ("page.css",)}


class Site(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for name in _ADDITIONS.get(request.path, ()):
            response.text += "\n" + Path(__file__).with_name(name).read_text("utf-8")
        return response
