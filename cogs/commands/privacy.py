"""/forget-me."""

import discord
from discord import app_commands

from cogs.commands.base import HostCog, Press, control, guarded
from cogs.commands.replies import show
from cogs.runtime.erasure import forget
from cogs.ui.controls import button, card, row
from data import privacy
from engine.core.errors import Refused
from engine.host.people import FORMER_PLAYER

_WARNING = f"""### Forget you, in every server?
- Your name, Discord id and settings are erased, and you leave the leaderboards.
- You resign from the games that you are playing.
- Your invitations, and your practice games in DMs, are deleted.
- Past games stay for the other players, with you as "{FORMER_PLAYER}".
- Messages already posted in Discord stay as they are.

**This cannot be undone.** If you play again, you start as a newcomer."""


class Privacy(HostCog):
    @app_commands.command(
        name="forget-me", description="Erase your name and id from Paddock, in every server"
    )
    @guarded
    async def forget_me(self, interaction: discord.Interaction) -> None:
        confirm = button("Forget me", "forget", tone="danger")
        await show(interaction, card(_WARNING, row(confirm, button("Cancel", "keepme"))))

    @control("keepme")
    async def cancel(self, press: Press) -> None:
        await show(press.interaction, card("Nothing was erased."))

    @control("forget")
    async def confirm(self, press: Press) -> None:
        if not await privacy.begin_forgetting(self.host.db, press.user):
            raise Refused("Paddock is already erasing you, and will finish by itself.")
        await show(press.interaction, card("Erasing…"))
        done = await forget(self.host, press.user)
        text = (
            "Paddock has forgotten you."
            if done
            else "Paddock has not finished erasing you yet, and will go on by itself."
        )
        await show(press.interaction, card(text))
