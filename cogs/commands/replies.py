"""Answering an interaction."""

from collections.abc import Sequence

import discord

from cogs.runtime.answering import is_on_a_card
from cogs.ui.controls import CONTENT_LIMIT
from cogs.ui.words import clip

WHICH_GAME = "The game's number, from /history. By default, this channel's"
AS_TEXT = "Use words instead of a picture"
SHARE = "Show it to everyone in this channel"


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
