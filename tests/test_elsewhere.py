"""Playing from a DM against the real process: private threads, and a Discord that is slow."""

import pytest

from tests.loopback import payloads
from tests.loopback.payloads import BOT, User
from tests.loopback.process import Bot, until
from tests.loopback.server import Discord

ANN = User(1 << 50, "Ann")


@pytest.fixture
async def table(tmp_path):
    """Ann is called by DM to a practice game in a private thread."""
    async with Discord.open() as discord:
        thread = discord.channels.add_thread(discord.add_channel(), kind=payloads.PRIVATE_THREAD)
        thread.members |= {BOT.id, ANN.id}
        async with Bot.running(discord, tmp_path / "paddock.db", animations=0, backups=0) as bot:
            dm = discord.channels.dm(ANN.id)
            await discord.slash(ANN, dm, "settings", dms=True)
            await discord.slash(ANN, thread, "practice", game="derby")
            (call,) = await until(lambda: list(discord.messages.public[dm.id].values()))
            yield discord, thread, dm, call
            assert "Traceback" not in bot.log


async def shown(interaction):
    await interaction.finished
    assert interaction.message.data["flags"] & payloads.EPHEMERAL
    return interaction.message


async def test_a_private_threads_game_is_played_from_a_dm_until_i_am_taken_out(table):
    discord, thread, dm, call = table
    (take_turn,) = call.controls("turn")
    assert call.is_board

    discord.limit.block(4)  # Longer than Discord waits for an answer.
    slow = await discord.press(ANN, dm, call, take_turn)
    assert slow.is_thinking
    assert (await discord.slash(ANN, dm, "move", focused="choice", choice="")).data["choices"] == []
    panel = await shown(slow)
    assert panel.is_board
    assert panel.controls("sg")

    thread.members.remove(ANN.id)
    refused = await discord.press(ANN, dm, call, take_turn)
    assert "no longer see" in (await shown(refused)).text
    parent = discord.channels.guilds[thread.guild][thread.parent]
    for place in (dm, parent):
        assert "in no games" in (await shown(await discord.slash(ANN, place, "games"))).text
