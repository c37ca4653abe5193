import asyncio
import sqlite3

import pytest

from data.database import Database

INSERT = "INSERT INTO facts VALUES (?, 1)"


@pytest.fixture
async def db(tmp_path):
    yield (opened := await Database.open(tmp_path / "paddock.db"))
    await opened.close()


def names(db):
    return [name for (name,) in db.peek("SELECT name FROM facts ORDER BY name")]


async def test_each_writer_returns_only_once_its_rows_can_be_read(db):
    async def write(name):
        await asyncio.sleep(ord(name) % 3 / 1000)
        await db.write_together({INSERT: [(name,)]})
        assert name in names(db)

    await asyncio.gather(*map(write, "abcdef"))


async def test_a_failed_commit_keeps_nothing_and_tells_every_writer(db):
    writers = [db.write_together({INSERT: [(name,)]}) for name in "aba"]
    outcomes = await asyncio.gather(*writers, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [sqlite3.IntegrityError] * 3
    await db.write_together({INSERT: [("c",)]})
    assert names(db) == ["c"]


async def test_a_cancelled_writer_stays_until_its_write_is_settled(db):
    writer = asyncio.create_task(db.write_together({INSERT: [("a",)]}))
    await asyncio.sleep(0)
    writer.cancel()
    await asyncio.wait([writer])
    assert writer.cancelled()
    assert names(db) == ["a"]


async def test_a_peek_never_sees_a_transaction_in_progress(db):
    async with db.transaction() as tx:
        await tx.run(INSERT, "a")
        assert names(db) == []
