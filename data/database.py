"""The connection: durability, transactions and migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from data.migrations import sittings
from engine.core.errors import Refused

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_AFTER_THE_SQL = {3: sittings.convert_all}  # By migration, and in its transaction.
OWNER_ONLY = 0o600
_BUSY_SECONDS = 1  # Discord gives three to answer a press.

# secure_delete, so that a forgotten player's name does not linger in free pages.
_WRITING = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
_READING = "PRAGMA query_only = ON"

Row = Sequence[Any]
Statement = tuple[str, Row]


class StorageError(Exception):
    """SQLite could not read or write, as on a full disk or a locked file. Nothing was changed."""


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StorageError(str(error)) from error


def _connect(path: Path, pragmas: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
    with _storage_errors():
        connection.executescript(pragmas)
    return connection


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

    async def run_all(self, statements: Iterable[Statement]) -> None:
        for sql, values in statements:
            await self.run(sql, *values)


class _Shared:
    """One connection has one transaction, so without a lock a task could commit another's half-done work."""

    def __init__(self, plain: sqlite3.Connection, connection: aiosqlite.Connection) -> None:
        self._plain, self._connection = plain, connection  # The same one.
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path, pragmas: str) -> "_Shared":
        plain = _connect(path, pragmas)
        return cls(plain, await aiosqlite.Connection(lambda: plain, iter_chunk_size=64))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._lock:
            with _storage_errors():
                try:
                    yield Transaction(self._connection)
                    await self._connection.commit()
                except BaseException:
                    await self._connection.rollback()
                    raise

    async def commit(self, statements: Sequence[Statement]) -> None:
        def work() -> None:
            with _storage_errors(), self._plain:
                for sql, values in statements:
                    self._plain.execute(sql, values)

        async with self._lock:
            job = asyncio.get_running_loop().run_in_executor(None, work)
            try:
                await asyncio.shield(job)
            except asyncio.CancelledError:
                await asyncio.wait([job])  # The lock is held until the thread is done with the connection.
                raise

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()


class Database:
    """Three connections, so that neither a long read nor a commit holds up a press."""

    def __init__(self, writer: _Shared, reader: _Shared, by_key: sqlite3.Connection) -> None:
        self._writer, self._reader, self._by_key = writer, reader, by_key

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(migrate, path)
        return cls(
            await _Shared.open(path, _WRITING), await _Shared.open(path, _READING), _connect(path, _READING)
        )

    async def close(self) -> None:
        await self._reader.close()
        self._by_key.close()
        await self._writer.close()

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """All that the block writes is on disk when it ends, or none of it is. Every move waits for it."""
        return self._writer.transaction()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """Every read in the block sees the same moment."""
        async with self._reader.transaction() as transaction:
            await transaction.run("BEGIN")
            yield transaction

    async def read(self, sql: str, *values: object) -> list[Row]:
        async with self._reader.transaction() as transaction:
            return await transaction.run(sql, *values)

    def peek(self, sql: str, *values: object) -> list[Row]:
        """A few rows by an index, read on the spot: quicker than a trip to a thread."""
        with _storage_errors():
            return self._by_key.execute(sql, values).fetchall()

    async def commit(self, statements: Sequence[Statement]) -> None:
        """A whole transaction in one trip to a thread. On a busy bot, each trip holds the lock a while."""
        await self._writer.commit(statements)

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
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON;")
        upgrade(connection)


def upgrade(connection: sqlite3.Connection) -> None:
    """Each migration is one transaction. If one fails, closing the connection takes it back."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN; {script.read_text('utf-8')}; PRAGMA user_version = {number};")
        if number in _AFTER_THE_SQL:
            _AFTER_THE_SQL[number](connection)
        connection.commit()
