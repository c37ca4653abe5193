"""Keeping to the three seconds that Discord allows for an answer."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

import discord

from cogs.runtime.tasks import now

T = TypeVar("T")

_SPARE_SECONDS = 1  # The rest is for saving, drawing, and the answer's own journey.


def is_on_a_card(interaction: discord.Interaction) -> bool:
    """Whether this is a press on a private card, which is then edited in place."""
    return interaction.message is not None and interaction.message.flags.ephemeral


async def acknowledge(interaction: discord.Interaction, *, share: bool = False) -> None:
    """Buys time for `show`, which then fills the private card that was pressed, or a new one."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=not share, thinking=not is_on_a_card(interaction))


async def in_time(interaction: discord.Interaction, work: Coroutine[Any, Any, T]) -> T:
    """Acknowledges only if the work turns out slow. An autocomplete cannot wait, and gets TimeoutError."""
    spare = interaction.extras.setdefault("answer_by", now() + _SPARE_SECONDS) - now()
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=max(0, spare))
        if not task.done():
            if interaction.type is discord.InteractionType.autocomplete:
                raise TimeoutError
            await acknowledge(interaction)
        return await task
    finally:
        task.cancel()
