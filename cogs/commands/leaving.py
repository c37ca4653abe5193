"""Stopping, or stepping aside: /resign, /handover and /vote."""

import discord
from discord import app_commands

from cogs.commands.base import HostCog, Press, control, guarded
from cogs.commands.replies import show, whisper
from cogs.runtime import places
from cogs.runtime.actors import Asker
from cogs.ui import inbox, words
from cogs.ui.controls import button, card, row
from engine.host import absence, handover, votes
from engine.host.hosted import HostedGame, Motion


def _tally(game: HostedGame) -> str:
    if game.vote is None:
        return "The vote is settled."
    names = words.names(game)
    missing = [names[number] for number in votes.yet_to_agree(game, game.vote)]
    return f"Your vote is in. Still to agree: {', '.join(missing)}."


class Leaving(HostCog):
    @app_commands.command(description="Give up this game. You rank last, and a computer plays your seat")
    @guarded
    async def resign(self, interaction: discord.Interaction) -> None:
        edit = await self.look_here(interaction)
        if edit.game.seats[absence.own_seat(edit, interaction.user.id)].is_safe:
            text = "No rival is left in contention, so this costs you nothing: a stand-in finishes the game."
        else:
            text = (
                "Resigning is final: you rank last, and a computer plays your seat.\n"
                "-# Only busy? `/away` keeps it for you."
            )
        await show(
            interaction,
            card(inbox.title(edit.game), text, row(button("Resign", "resign", edit.game.id, tone="danger"))),
        )

    @control("resign")
    async def confirm_resignation(self, press: Press) -> None:
        async with press.edit() as edit:
            absence.resign(edit, press.user)
        has_resigned = edit.game.seats[edit.game.seat_of(press.user)].resigned
        text = "You have resigned." if has_resigned else "A stand-in finishes for you."
        another = row(button("Find another game", "find")) if press.interaction.guild_id else ""
        await show(press.interaction, card(text, another))

    @app_commands.command(description="Offer your seat to another member")
    @app_commands.describe(member="Who should play on. The result stays yours")
    @app_commands.guild_only()
    @guarded
    async def handover(self, interaction: discord.Interaction, member: discord.Member) -> None:
        game = (await self.look_here(interaction)).game
        await places.require_player(self.host.link, member, game.place)
        async with self.host.edit(game.id, Asker.of(interaction)) as edit:
            handover.offer(edit, interaction.user.id, self.host.person(member))
        await whisper(
            interaction,
            "The offer is made. The seat is yours until they take it, and **Call it off** withdraws it.",
        )

    @control("accept")
    async def accept(self, press: Press) -> None:
        async with press.edit() as edit:
            handover.accept(edit, press.number, self.host.person(press.interaction.user))
        await press.interaction.response.edit_message(view=None)

    @control("unoffer")
    async def call_off(self, press: Press) -> None:
        async with press.edit() as edit:
            handover.withdraw(edit, press.number, press.user)
        text = f"🤝 The offer of seat {press.number + 1} was called off."
        await press.interaction.response.edit_message(content=text, view=None)

    @app_commands.command(description="Propose to pause, resume or end this game")
    @app_commands.describe(
        motion="Ending needs everyone who is still playing, and decides nothing between them"
    )
    @app_commands.guild_only()
    @guarded
    async def vote(self, interaction: discord.Interaction, motion: Motion) -> None:
        async with self.edit_here(interaction) as edit:
            votes.propose(edit, interaction.user.id, motion)
        await whisper(interaction, _tally(edit.game))

    @control("aye")
    async def agree(self, press: Press) -> None:
        await self._cast(press, agree=True)

    @control("nay")
    async def decline(self, press: Press) -> None:
        await self._cast(press, agree=False)

    async def _cast(self, press: Press, *, agree: bool) -> None:
        async with press.edit() as edit:
            votes.cast(edit, press.user, press.number, agree=agree)
        if edit.game.vote:
            await whisper(press.interaction, _tally(edit.game))
        else:
            await press.interaction.response.edit_message(view=None)
