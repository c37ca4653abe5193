import asyncio
import os
import sqlite3
from contextlib import closing, suppress

import aiosqlite
import pytest

from data import database
from data.database import MIGRATIONS, Database, migrate
from engine.core.errors import Refused


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def path(tmp_path):
    migrate(path := tmp_path / "new folder" / "paddock.db")
    return path


def add_migration(monkeypatch, path, sql):
    (script := path.with_name("next.sql")).write_text(sql)
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, script])


async def test_writes_are_durable_and_private(path):
    db = await Database.open(path)
    await db.write("INSERT INTO facts VALUES ('a', 1)")
    async with db.transaction() as tx:
        modes = [(await tx.run(f"PRAGMA {name}"))[0][0] for name in ("journal_mode", "synchronous")]
    readable = [file.stat().st_mode & 0o077 for file in path.parent.iterdir()]
    await db.close()
    assert modes == ["wal", 2]
    assert os.name == "nt" or readable == [0, 0, 0]


async def test_one_tasks_commit_never_keeps_anothers_failed_write(path):
    db = await Database.open(path)

    async def fail():
        with suppress(ZeroDivisionError):
            async with db.transaction() as tx:
                await tx.run("INSERT INTO facts VALUES ('failed', 1)")
                await asyncio.sleep(0.01)
                raise ZeroDivisionError

    await asyncio.gather(fail(), db.write("INSERT INTO facts VALUES ('kept', 1)"))
    await db.close()
    assert query(path, "SELECT name FROM facts") == [("kept",)]


async def test_a_write_leaves_no_open_cursor_for_the_event_loop_to_free(path, monkeypatch):
    db, cursors = await Database.open(path), []
    wrap = aiosqlite.Cursor.__init__
    monkeypatch.setattr(
        aiosqlite.Cursor,
        "__init__",
        lambda self, on, cursor: cursors.append(cursor) or wrap(self, on, cursor),
    )
    async with db.transaction() as tx:
        await tx.run_many("INSERT INTO facts VALUES (?, ?)", [("a", 1)])
    try:
        with pytest.raises(sqlite3.ProgrammingError, match="closed cursor"):
            await tx._connection._execute(cursors[0].fetchall)
    finally:
        await db.close()


async def test_a_reader_neither_waits_for_a_write_nor_sees_it_unfinished(path):
    db = await Database.open(path)
    async with db.transaction() as tx:
        await tx.run("INSERT INTO facts VALUES ('a', 1)")
        seen = db.peek("SELECT * FROM facts"), await asyncio.wait_for(db.read("SELECT * FROM facts"), 10)
    await db.close()
    assert seen == ([], [])


def test_a_newer_database_is_refused_untouched(path):
    query(path, "PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(Refused, match="newer Paddock"):
        migrate(path)
    assert path.read_bytes() == before


def test_a_migration_takes_a_backup_first(path, monkeypatch):
    query(path, "INSERT INTO facts VALUES ('old', 1)")
    add_migration(monkeypatch, path, "UPDATE facts SET value = 2;")
    migrate(path)
    (backup,) = path.parent.glob("*.before-*[0-9]")
    assert (query(backup, "SELECT value FROM facts"), query(path, "SELECT value FROM facts")) == (
        [(1,)],
        [(2,)],
    )


def test_a_failed_migration_changes_nothing(path, monkeypatch):
    add_migration(monkeypatch, path, "DROP TABLE facts; nonsense;")
    with pytest.raises(sqlite3.OperationalError):
        migrate(path)
    assert query(path, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    assert query(path, "SELECT * FROM facts") == []
