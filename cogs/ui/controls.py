"""Buttons, drop-downs and the messages that hold them.

Controls keep no state in the bot. All that a press needs is in its id, "action:game:argument", so it works
after a restart. Every view is stopped before it is sent, or discord.py would remember it for ever.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ui

from cogs.ui.words import clip

Item = ui.Item[Any]
Message = dict[str, Any]  # Keyword arguments for sending or editing.

CONTENT_LIMIT = 2000
TEXT_LIMIT = 4000
ALT_LIMIT = 1024
SELECT_LIMIT = 25
_ACCENT = 0x2F8F4E
_STYLES = {
    "plain": ButtonStyle.secondary,
    "main": ButtonStyle.primary,
    "go": ButtonStyle.success,
    "danger": ButtonStyle.danger,
}


def button(
    label: str, action: str, game: int = 0, argument: object = "", tone: str = "plain"
) -> ui.Button[Any]:
    return ui.Button(label=clip(label, 80), custom_id=f"{action}:{game}:{argument}", style=_STYLES[tone])


def option(label: str, value: str, detail: str = "", chosen: bool = False) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(label, 100), value=value, description=clip(detail, 100) or None, default=chosen
    )


def select(
    title: str, options: Sequence[discord.SelectOption], action: str, game: int = 0, argument: object = ""
) -> ui.Select[Any]:
    return ui.Select(
        custom_id=f"{action}:{game}:{argument}", placeholder=clip(title, 150), options=list(options)
    )


def row(*items: Item) -> ui.ActionRow[Any]:
    return ui.ActionRow(*items)


def picture(data: bytes, name: str, alt: str) -> discord.File:
    return discord.File(BytesIO(data), name, description=clip(alt, ALT_LIMIT))


def gallery(file: discord.File) -> ui.MediaGallery[Any]:
    return ui.MediaGallery(
        discord.MediaGalleryItem(f"attachment://{file.filename}", description=file.description)
    )


def card(*parts: str | Item) -> ui.LayoutView:
    """A whole message made of components. Text goes in as it is, and empty text is left out."""
    items = [ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part != ""]
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*items, accent_colour=_ACCENT))
    view.stop()
    return view


def beneath(*items: Item) -> ui.View:
    """Controls under an ordinary message, which can be edited without uploading its picture again."""
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def turn_controls(game: int) -> list[Item]:
    return [button("Take turn", "turn", game, tone="main"), button("My seat", "seat", game)]
