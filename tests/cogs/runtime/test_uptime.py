"""On a machine that sleeps, the time of day moves on while every timer stands still."""

from datetime import timedelta

import pytest
from discord import utils

from engine.host.clocks import DAY, HOUR, MINUTE
from tests.loopback.routes import POST

SLEEP = 30 * HOUR


@pytest.mark.parametrize("first", ["timer", "press"])
async def test_waking_from_a_long_suspend_makes_nobody_miss(club, first):
    await club.start("derby")
    await club.wait(5 * HOUR + 20 * MINUTE)
    deadline = club.game().deadline(0)
    club.env.backend.advance_clock(SLEEP)
    if first == "press":
        await club.press(club.ann, "Take turn")
    await club.wait(2 * HOUR)
    assert club.game().turns == 1
    assert club.awaited() == [club.ann, club.bo]
    assert 0 <= club.game().deadline(0) - deadline - SLEEP <= HOUR
    await club.wait(DAY)
    assert club.game().turns == 2


async def test_the_scheduler_wakes_with_the_machine(discord, paddock, table, monkeypatch):
    awake = utils.utcnow
    monkeypatch.setattr(utils, "utcnow", lambda: awake() + timedelta(seconds=SLEEP))
    discord.faults.plan(POST, "503")
    await table.turn(table.users[0])
    await table.calls(table.users[1])  # By a retry that is due in a second, not at the next old timer.
