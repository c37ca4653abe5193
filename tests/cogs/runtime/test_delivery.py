"""Whatever Discord makes of one post, the game's next board comes."""

from dataclasses import replace

import pytest

from cogs.runtime import delivery, link
from cogs.ui import story
from engine.host.delivery import RETRY_SECONDS
from engine.registry import GAMES
from tests.cogs.runtime.log import logged
from tests.cogs.runtime.pebbles import soon
from tests.loopback.faults import Failure
from tests.loopback.routes import EDIT, OPEN_DM, POST


def parked(paddock):
    return paddock.host.store.look(1).delivery.parked


def rate_limit(seconds):
    return Failure(429, 0, "You are being rate limited.", retry_after=seconds)


async def test_posts_go_on_after_a_global_limit_that_outlasts_a_requests_patience(
    discord, table, lay, monkeypatch
):
    (ann, bo), other = table.users, lay()
    await other.start()
    monkeypatch.setattr(link, "_TIMEOUT", 0.3)
    discord.limit.block(1.2)
    await table.turn(ann)
    await other.turn(other.users[0])
    await table.calls(bo)
    await other.calls(other.users[1])
    await table.turn(bo)
    await table.calls(ann)
    assert discord.limit.refusals
    assert (len(table.boards), len(other.boards)) == (3, 2)


@pytest.mark.parametrize(("status", "code"), [(400, 400001), (400, 20009), (413, 40005), (400, 50045)])
async def test_a_board_whose_file_is_refused_is_posted_without_it(discord, table, status, code):
    ann, bo = table.users
    discord.faults.plan(POST, Failure(status, code))
    await table.turn(ann)
    post = await table.calls(bo)
    assert "Ann takes 1" in post.text
    assert not post.is_board
    await table.turn(bo)
    assert (await table.calls(ann)).is_board


@pytest.mark.parametrize(("status", "code"), [(400, 200000), (403, 200000), (400, 240000), (400, 50035)])
async def test_a_board_whose_words_are_refused_is_posted_without_them(discord, table, status, code):
    ann, bo = table.users
    discord.faults.plan(POST, Failure(status, code))
    await table.turn(ann)
    post = await table.calls(bo)
    assert "Ann" not in post.text
    assert post.is_board
    await table.turn(bo)
    await soon(lambda: not post.controls("turn"))
    assert "Ann" not in post.text  # Or the edit would be refused too.
    assert "Bo takes 1" in (await table.calls(ann)).text


async def test_a_post_that_is_refused_however_it_is_trimmed_goes_as_a_bare_call(discord, table):
    discord.faults.plan(POST, *[Failure(400, 200000)] * 3)
    await table.turn(table.users[0])
    assert "`/board`" in (await table.calls(table.users[1])).text


async def test_a_post_that_parked_its_game_goes_whole_once_it_is_taken(discord, paddock, table):
    ann, bo = table.users
    discord.faults.plan(POST, *[Failure(400, 200000)] * 4)
    await table.turn(ann)
    assert (await soon(lambda: parked(paddock))).why == "refused"
    await table.press(bo, "turn")
    post = await table.calls(bo)
    assert post.is_board
    assert "Ann takes 1" in post.text


@pytest.mark.parametrize("fault", [Failure(401, 0), Failure(403, 40333), Failure(404, 0), "503", "reset"])
async def test_a_passing_error_does_not_park(discord, paddock, table, fault, monkeypatch):
    monkeypatch.setattr("engine.host.delivery.RETRY_SECONDS", [0.05] * len(RETRY_SECONDS))
    discord.faults.plan(POST, fault, fault)
    await table.turn(table.users[0])
    post = await table.calls(table.users[1])  # A parked game would wait for a minute.
    assert post.is_board
    assert "Ann takes 1" in post.text


async def test_a_board_whose_wording_raises_still_calls_its_player(table, monkeypatch, caplog):
    ann, bo = table.users
    with monkeypatch.context() as patch:
        patch.setattr(story, "headed", None)
        await table.turn(ann)
        assert (await table.calls(bo)).is_board
        await table.turn(bo)
        await table.calls(ann)
        await soon(lambda: not table.posts[-2].controls("turn"))
    assert "Could not word a post of game 1" in logged(caplog)
    await table.turn(ann)
    assert "Ann takes 1" in (await table.calls(bo)).text


async def test_a_board_whose_view_raises_is_told_without_its_picture(table, monkeypatch, caplog):
    monkeypatch.setitem(GAMES, "pebbles", replace(GAMES["pebbles"], describe=None))
    await table.turn(table.users[0])
    assert "Ann takes 1" in (await table.calls(table.users[1])).text
    assert "Could not draw" in logged(caplog)


async def test_a_game_whose_every_post_raises_still_ends(table, monkeypatch, caplog):
    monkeypatch.setattr("cogs.ui.notices._text", None)
    monkeypatch.setattr("cogs.ui.ending.result", None)
    ann, bo = table.users
    await table.slash(bo, "away", days=1)
    await soon(lambda: "`/board`" in table.posts[-1].text)
    await table.slash(ann, "admin end")
    await soon(lambda: "is over" in table.posts[-1].text and ann.id in table.posts[-1].pinged)
    assert "Could not word" in logged(caplog)


async def test_an_edit_keeps_the_mentions_of_those_who_are_still_awaited(lay):
    table = lay(game="derby")
    await table.start()
    (ann, bo), board = table.users, table.posts[-1]
    assert board.mentioned == {ann.id, bo.id}
    await table.slash(ann, "move", choice="rest flat out")
    await soon(lambda: "✅ Ann" in board.text)
    assert board.mentioned == {bo.id}


@pytest.mark.parametrize("fault", [rate_limit(300), "503"])
async def test_an_edit_that_is_held_or_keeps_failing_does_not_hold_up_the_next_board(
    discord, lay, fault, monkeypatch
):
    table = lay(game="derby")
    await table.start()
    await soon(lambda: not table.posts[0].controls("start"))
    monkeypatch.setattr(delivery, "_EDIT_PATIENCE", 0.2)
    monkeypatch.setattr("engine.host.delivery.RETRY_SECONDS", [600])
    edits = discord.requests[EDIT]
    discord.faults.plan(EDIT, *[fault] * 9)
    await table.slash(table.users[0], "move", choice="rest flat out")
    await soon(lambda: discord.requests[EDIT] > edits)
    await table.slash(table.users[1], "move", choice="rest flat out")
    await soon(lambda: len(table.boards) == 2)


async def test_a_rate_limited_dm_holds_up_no_board(discord, table):
    ann, bo = table.users
    await table.slash(bo, "settings", dms=True)
    discord.faults.plan(OPEN_DM, rate_limit(300))
    await table.turn(ann)
    await soon(lambda: discord.requests[OPEN_DM])
    await table.turn(bo)
    await table.calls(ann)
    assert not discord.messages.public[discord.channels.dm(bo.id).id]


async def test_opening_dms_too_fast_only_delays_one(discord, table, monkeypatch):
    monkeypatch.setattr("cogs.runtime.dms.MINUTE", 0.2)
    ann, bo = table.users
    await table.slash(bo, "settings", dms=True)
    discord.faults.plan(OPEN_DM, Failure(400, 40003))
    await table.turn(ann)
    await soon(lambda: discord.messages.public[discord.channels.dm(bo.id).id])
    assert discord.failures[400, 40003] == 1
