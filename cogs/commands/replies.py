"""Answering an interaction."""

from collections.abc import Sequence

import discord

from cogs.ui.controls import CONTENT_LIMIT
from cogs.ui.words import clip

WHICH_GAME = "The game's number, from /history. By default, this channel's"
AS_TEXT = "Use words instead of a picture"
SHARE = "Show it to everyone in this channel"


def is_on_a_card(interaction: discord.Interaction) -> bool:
    """Whether this is a press on a private card, which is then edited in place."""
    return interaction.message is not None and interaction.message.flags.ephemeral


async def acknowledge(interaction: discord.Interaction, *, share: bool = False) -> None:
    """Buys time for `show`, which then fills the private card that was pressed, or a new one."""
    await interaction.response.defer(ephemeral=not share, thinking=not is_on_a_card(interaction))


async def show(
    interaction: discord.Interaction, view: discord.ui.LayoutView, files: Sequence[discord.File] = ()
) -> None:
    """Shows a card privately."""
    if interaction.response.is_done():
        await interaction.edit_original_response(view=view, attachments=files)
    elif is_on_a_card(interaction):
        await interaction.response.edit_message(view=view, attachments=files)
    else:
        await interaction.response.send_message(view=view, files=files, ephemeral=True)


async def whisper(interaction: discord.Interaction, text: str) -> None:
    """A private line. Defer only with `ephemeral=True`: what follows a public defer is public."""
    send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
    await send(clip(text, CONTENT_LIMIT), ephemeral=True)
