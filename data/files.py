"""The database as a file: one process to each, and its faults in an operator's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from data.database import OWNER_ONLY, StorageError
from engine.core.errors import Refused


class Unavailable(Refused):
    """The database is in use or its disk is full, so the same request may work later."""


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system frees the lock however the process ends."""
    real = database.resolve()  # A link to the database must meet the same lock.
    lock = FileLock(f"{real}.lock", mode=OWNER_ONLY, blocking=False)
    try:
        if real.is_dir():
            raise Refused(
                f"{database} is a folder. PADDOCK_DB must name a file, such as {real / 'paddock.db'}."
            )
        real.parent.mkdir(0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Unavailable(f"Another Paddock is using {database}. Stop it first.") from None
    except OSError as error:
        raise Refused(f"Cannot write in {real.parent}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def database_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, StorageError) as error:
        code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Refused(
                f"{path} is damaged or is not a database ({error}). `paddock restore` lists the backups."
            ) from None
        passing = code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        raise (Unavailable if passing else Refused)(f"Cannot use {path}: {error}.") from None
