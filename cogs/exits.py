"""Stopping, or stepping aside: /resign, /handover and /vote."""

import discord
from discord import app_commands

from cogs.base import HostCog, Press, control, guarded
from cogs.hosting import places
from cogs.ui import words
from cogs.ui.controls import button, card, row, show, whisper
from engine.host import absence, turns, votes
from engine.host.sitting import Motion, Room


def _tally(room: Room) -> str:
    vote = room.sitting.vote
    if vote is None:
        return "The vote is settled."
    names = words.names(room.sitting)
    missing = [names[number] for number in votes.voters(room) if number not in vote.ayes]
    return f"Your vote is in. Still to agree: {', '.join(missing)}."


class Exits(HostCog):
    @app_commands.command(description="Give up this game. You rank last, and a computer plays your seat")
    @app_commands.guild_only()
    @guarded
    async def resign(self, interaction: discord.Interaction) -> None:
        room = await self.look_here(interaction)
        turns.own_seat(room, interaction.user.id)
        text = (
            "Resigning is final: you rank last, and a computer plays your seat.\n"
            "-# Only busy? `/away` keeps it for you."
        )
        await show(interaction, card(text, row(button("Resign", "resign", room.sitting.id, tone="danger"))))

    @control("resign")
    async def confirm_resignation(self, press: Press) -> None:
        async with press.edit() as room:
            absence.resign(room, press.user)
        await show(press.interaction, card("You have resigned."))

    @app_commands.command(description="Offer your seat to another member")
    @app_commands.describe(member="Who should play on. The result stays yours")
    @app_commands.guild_only()
    @guarded
    async def handover(self, interaction: discord.Interaction, member: discord.Member) -> None:
        room = await self.look_here(interaction)
        await places.require_player(self.host.client, member, room.sitting.place)
        async with self.host.edit(room.sitting.id, interaction.guild_id) as room:
            absence.offer_seat(room, interaction.user.id, member.id)
        await whisper(interaction, "The offer is made. The seat is yours until they take it.")

    @control("accept")
    async def accept(self, press: Press) -> None:
        person = await self.host.person(press.interaction.user)
        async with press.edit() as room:
            absence.accept_seat(room, press.number, person)
        await press.interaction.response.edit_message(view=None)

    @app_commands.command(
        description="Propose to pause, resume or end this game. Everyone still playing must agree"
    )
    @app_commands.describe(motion="Ending early leaves the game unrated")
    @app_commands.guild_only()
    @guarded
    async def vote(self, interaction: discord.Interaction, motion: Motion) -> None:
        async with self.host.edit(
            await self.host.game_in(interaction.channel_id), interaction.guild_id
        ) as room:
            votes.propose(room, interaction.user.id, motion)
        await whisper(interaction, _tally(room))

    @control("aye")
    async def agree(self, press: Press) -> None:
        await self._cast(press, agree=True)

    @control("nay")
    async def decline(self, press: Press) -> None:
        await self._cast(press, agree=False)

    async def _cast(self, press: Press, agree: bool) -> None:
        async with press.edit() as room:
            votes.cast(room, press.user, press.number, agree)
        if room.sitting.vote:
            await whisper(press.interaction, _tally(room))
        else:
            await press.interaction.response.edit_message(view=None)
