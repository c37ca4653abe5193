"""Work that never ends, or takes long, holds up nothing else."""

import asyncio
import multiprocessing
import threading

import pytest

from cogs.runtime import pictures, workers
from engine.host import computers
from render import boards
from tests import hang
from tests.cogs.runtime.log import logged
from tests.cogs.runtime.pebbles import PATIENCE, soon


@pytest.fixture
def hung_thinker(monkeypatch):
    """Returns a function that sets the worker's patience."""
    monkeypatch.setattr(computers, "think_from", hang.for_ever)
    yield lambda patience: monkeypatch.setattr(workers, "thinker", workers.Worker(16, patience))
    workers.thinker.stop()


@pytest.fixture
def stuck():
    """A painter that hangs until the test is over."""
    over = threading.Event()
    yield lambda *_: over.wait() and None
    over.set()


async def test_a_hung_worker_is_killed_and_a_quicker_computer_moves(lay, hung_thinker, caplog):
    hung_thinker(0.5)
    table, others = lay(computers=1, options="level=hard"), set(multiprocessing.active_children())
    await table.start()
    ann, bo = table.users
    await table.turn(ann)
    assert "Bolt takes" in (await table.calls(bo)).text
    assert "A worker failed in game 1" in logged(caplog)
    await soon(lambda: set(multiprocessing.active_children()) <= others)


async def test_an_admin_ends_a_game_whose_worker_hangs_and_other_games_go_on(
    lay, hung_thinker, paddock, caplog
):
    hung_thinker(600)
    thinking, other = lay(game="derby", computers=1, options="level=hard"), lay()
    await thinking.open()
    await soon(lambda: workers.thinker.jobs)
    await other.start()
    assert "has ended" in await thinking.slash(thinking.users[0], "admin end")
    assert paddock.host.store.look(1).game.result
    workers.thinker.stop()  # As when its patience runs out.
    await soon(lambda: "An admin ended" in thinking.posts[-1].text)
    assert "A worker failed" in logged(caplog)


async def test_a_hung_painter_costs_one_picture(table, stuck, monkeypatch, caplog):
    ann, bo = table.users
    with monkeypatch.context() as patch:
        patch.setattr(pictures.for_posts, "patience", 0.2)
        patch.setattr(boards, "board_png", stuck)
        await table.turn(ann)
        assert "Ann takes 1" in (await table.calls(bo)).text
    assert "had not finished" in caplog.text
    await table.turn(bo)
    assert (await table.calls(ann)).is_board


async def test_a_press_goes_without_a_picture_that_is_slow(table, stuck, monkeypatch):
    monkeypatch.setattr(pictures.for_presses, "patience", 0.1)
    monkeypatch.setattr(boards, "board_png", stuck)
    assert "Ann has 0" in await table.slash(table.users[0], "board")


@pytest.mark.parametrize("command", ["history", "leaderboard", "profile", "records", "champions"])
async def test_a_long_read_neither_waits_for_the_writer_nor_holds_it_up(paddock, table, command):
    (ann, bo), db = table.users, paddock.host.db
    await table.slash(ann, command)  # The first may open the server's first season.
    async with db.transaction() as writing:
        await writing.run("BEGIN IMMEDIATE")
        assert "could not" not in await table.slash(bo, command)
    async with db.reading():
        reading = asyncio.create_task(table.slash(bo, command))
        await table.turn(ann)
        await table.calls(bo)
    await asyncio.wait_for(reading, PATIENCE)
