"""Copies of the whole database: taking, checking, rotating and restoring them."""

import glob
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from data import rejoining
from data.database import MIGRATIONS, copy, upgrade
from data.files import database_failures, sole_use
from engine.core.errors import Refused

_COMPANIONS = ("", "-wal", "-shm")  # Confirmed moves may still be in the WAL, so these move as one.


@dataclass(frozen=True)
class Contents:
    is_current: bool  # If not, the next start upgrades it.
    open_games: int
    ended_games: int

    def __str__(self) -> str:
        return f"open games: {self.open_games:,}, ended games: {self.ended_games:,}"


@dataclass(frozen=True)
class Restored:
    contents: Contents
    aside: Path | None  # Where the replaced database, which may be damaged, now is.
    knew_what_followed: bool  # Whether that database could say what had happened since the backup.


def check(path: Path) -> Contents:
    """Reads every page. Refuses a file that the bot could not run on."""
    with _opened(path) as connection:
        return _check(connection, path)


def take(database: Path, target: Path) -> Contents:
    """Safe while the bot runs. The target appears only when it is whole and sound."""
    if target.exists():
        raise Refused(f"{target} exists already, and is left as it is. Choose another name.")
    with _staged(database, target) as (staged, contents):
        staged.replace(target)
    return contents


def dated(database: Path, folder: Path, moment: datetime) -> Path:
    return folder / f"{database.stem}-{moment:%Y-%m-%d-%H%M%S}.db"


def daily(database: Path, folder: Path, today: date, keep: int) -> Path | None:
    """Takes today's backup unless it is there. Only then do the oldest copies go."""
    target = folder / f"{database.stem}-daily-{today}.db"
    if target.exists():
        return None
    pattern = f"{glob.escape(database.stem)}-daily-????-??-??.db"
    for abandoned in folder.glob(f"{pattern}.*.partial*"):
        abandoned.unlink()
    take(database, target)
    for old in sorted(set(folder.glob(pattern)) - {target}, reverse=True)[keep - 1 :]:
        old.unlink()
    _expire_copies(database, [date.fromisoformat(path.stem[-10:]) for path in folder.glob(pattern)], keep)
    return target


def _expire_copies(database: Path, days: list[date], keep: int) -> None:
    """What an upgrade or a restore left lasts as long as that day's backup."""
    for path in [*_left_beside(database, "before"), *_left_beside(database.resolve(), "replaced")]:
        made = datetime.fromtimestamp(path.stat().st_mtime, UTC).date()
        if sum(day > made for day in days) >= keep:
            for suffix in reversed(_COMPANIONS):
                Path(f"{path}{suffix}").unlink(missing_ok=True)


def _left_beside(database: Path, kind: str) -> list[Path]:
    """Not one that the operator has renamed, to keep it."""
    named = re.compile(rf"{re.escape(database.name)}\.{kind}-[\d-]+_*")
    return [path for path in database.parent.glob("*") if named.fullmatch(path.name)]


def listed(database: Path, folder: Path) -> list[Path]:
    """This database's backups, oldest first."""
    stem = glob.escape(database.stem)
    files = list(folder.iterdir()) if folder.is_dir() else []  # A glob would hide a lack of permission.
    found = [
        *(path for path in files if path.match(f"{stem}-daily-????-??-??.db")),
        *(path for path in files if path.match(f"{stem}-????-??-??-??????.db")),
        *_left_beside(database, "before"),
    ]
    return sorted(found, key=lambda path: path.stat().st_mtime)


def restore(
    source: Path,
    database: Path,
    moment: datetime,
    *,
    repost: bool,
    shards: tuple[list[int], int] | None = None,
) -> Restored:
    """`shards` is this process's own and how many there are. Other shards' servers are left out."""
    database = database.resolve()
    if source.resolve() == database:
        raise Refused(f"{source} is the database itself. Name a backup.")
    aside = database.with_name(f"{database.name}.replaced-{moment:%Y-%m-%d-%H%M%S}")
    while aside.exists():
        aside = aside.with_name(f"{aside.name}_")
    with sole_use(database), _staged(source, database) as (staged, contents):
        with _opened(staged) as connection, _replaced(database) as replaced:
            connection.execute("PRAGMA secure_delete = ON")
            upgrade(connection)
            rejoining.rejoin(connection, replaced, moment.timestamp(), repost=repost)
            connection.commit()
            if shards:
                _keep_shards(connection, *shards)
                contents = _check(connection, source)
                connection.commit()
        for suffix in _COMPANIONS:
            with suppress(FileNotFoundError):
                Path(f"{database}{suffix}").replace(f"{aside}{suffix}")
        with suppress(OSError):
            os.utime(aside)  # It expires from today, however long the bot has been stopped.
        staged.replace(database)
    return Restored(contents, aside if aside.exists() else None, replaced.is_whole)


@contextmanager
def _replaced(database: Path) -> Iterator[rejoining.Replaced]:
    """Read only, so that a damaged file is set aside as it was."""
    try:
        connection = sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)
    except sqlite3.Error:
        yield rejoining.Replaced(None)
    else:
        with closing(connection):
            yield rejoining.Replaced(connection)
        if (wal := Path(f"{database}-wal")).exists() and not wal.stat().st_size:  # Reading made these two.
            wal.unlink()
            Path(f"{database}-shm").unlink(missing_ok=True)


def _keep_shards(connection: sqlite3.Connection, mine: list[int], count: int) -> None:
    """Two processes with the same game would both play its deadlines."""
    connection.execute("PRAGMA foreign_keys = ON")
    for (table,) in connection.execute(
        "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.name = 'guild'"
    ).fetchall():
        connection.execute(
            f"DELETE FROM {table} WHERE (guild >> 22) % ? NOT IN ({', '.join('?' * len(mine))})",
            (count, *mine),
        )


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise Refused(f"There is no database at {path}.")
    with database_failures(path), closing(sqlite3.connect(path)) as connection:
        yield connection


@contextmanager
def _staged(source: Path, target: Path) -> Iterator[tuple[Path, Contents]]:
    """A checked copy beside the target, from where a rename puts it in place at once."""
    staged = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        with _opened(source) as connection:
            _check_version(connection, source)
            target.parent.mkdir(0o700, parents=True, exist_ok=True)
            with database_failures(target):
                copy(connection, staged)
        with database_failures(source), closing(sqlite3.connect(staged)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")  # One file, readable on any medium.
            contents = _check(connection, source)
        yield staged, contents
    except OSError as error:
        raise Refused(f"Cannot write {target}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            staged.unlink()


def _check_version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if not version or not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'facts'").fetchone():
        raise Refused(f"{path} is not a Paddock database.")
    if version > len(MIGRATIONS):
        raise Refused(f"{path} was written by a newer Paddock. Upgrade Paddock first.")
    return version


def _check(connection: sqlite3.Connection, path: Path) -> Contents:
    version = _check_version(connection, path)
    if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise Refused(f"{path} is damaged ({verdict.splitlines()[-1]}). `paddock restore` lists the backups.")
    games, ended = connection.execute("SELECT count(*), count(ended) FROM games").fetchone()
    return Contents(version == len(MIGRATIONS), games - ended, ended)
