"""The connection: durability, transactions and migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite

from engine.core.errors import Refused

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
OWNER_ONLY = 0o600
_BUSY_SECONDS = 1  # Discord gives three to answer a press.

Row = Sequence[Any]


class StorageError(Exception):
    """SQLite could not read or write, as on a full disk or a locked file. Nothing was changed."""


class Transaction:
    """The connection, for whoever holds its lock."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: object) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        cursor = await self._connection.executemany(sql, rows)
        # Freed open, it would reset its cached statement from the event loop, under the next write's feet.
        await cursor.close()


class Database:
    def __init__(self, connection: aiosqlite.Connection, reader: sqlite3.Connection) -> None:
        self._connection = connection
        self._reader = reader
        self._gathering: tuple[dict[str, list[Row]], asyncio.Task[None]] | None = None
        # One connection has one transaction, so without this a task could commit another's half-done work.
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(migrate, path)
        connection = await aiosqlite.connect(path, timeout=_BUSY_SECONDS)
        # secure_delete, so that a forgotten player's name does not linger in free pages.
        await connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        reader = sqlite3.connect(path, timeout=_BUSY_SECONDS)
        reader.execute("PRAGMA query_only = ON")
        return cls(connection, reader)

    async def close(self) -> None:
        async with self._lock:
            self._reader.close()
            await self._connection.close()

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[Transaction]:
        async with self._lock:
            try:
                yield Transaction(self._connection)
            except sqlite3.OperationalError as error:
                raise StorageError(str(error)) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Everything written in the block is on disk when it ends, or none of it is."""
        async with self._locked() as transaction:
            try:
                yield transaction
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    async def read(self, sql: str, *values: object) -> list[Row]:
        async with self._locked() as transaction:
            return await transaction.run(sql, *values)

    def peek(self, sql: str, *values: object) -> list[Row]:
        """A few rows by their key, read on the spot: quicker than a trip to the thread, behind a commit."""
        try:
            return self._reader.execute(sql, values).fetchall()
        except sqlite3.OperationalError as error:
            raise StorageError(str(error)) from error

    async def write_together(self, statements: Mapping[str, Sequence[Row]]) -> None:
        """Shares one commit with whoever else is waiting. The statements must not depend on their order."""
        if self._gathering is None:
            self._gathering = {}, asyncio.create_task(self._commit_gathered())
        gathered, commit = self._gathering
        for sql, rows in statements.items():
            if rows:
                gathered.setdefault(sql, []).extend(rows)
        try:
            await asyncio.shield(commit)
        except asyncio.CancelledError:
            await asyncio.wait([commit])  # The caller's lock must be held until the outcome is on disk.
            raise

    async def _commit_gathered(self) -> None:
        async with self.transaction() as transaction:
            assert self._gathering
            (gathered, _), self._gathering = self._gathering, None
            for sql, rows in gathered.items():
                await transaction.run_many(sql, rows)

    async def write(self, sql: str, *values: object) -> None:
        async with self.transaction() as transaction:
            await transaction.run(sql, *values)


def copy(source: sqlite3.Connection, target: Path) -> None:
    """A consistent copy, even while the bot is writing."""
    target.touch(OWNER_ONLY)
    with closing(sqlite3.connect(target)) as connection:
        source.backup(connection)


def migrate(path: Path) -> None:
    """Creates the database or brings it up to date, after a backup. A newer one is left untouched."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(OWNER_ONLY)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise Refused(f"{path} was written by a newer Paddock. Upgrade Paddock, or restore a backup.")
        if 0 < version < len(MIGRATIONS):
            copy(connection, path.with_name(f"{path.name}.before-{version + 1}"))
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(
                f"BEGIN; {script.read_text('utf-8')}; PRAGMA user_version = {number}; COMMIT;"
            )
