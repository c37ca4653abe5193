import os
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from data import backup
from data.database import migrate
from data.files import sole_use
from tests.released import stock


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def marks(path):
    return [name for (name,) in run_sql(path, "SELECT name FROM facts ORDER BY name")]


def damage(path):
    """Spoils a table's page, which opening the file does not read."""
    ((page,),) = run_sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.fixture
def database(home):
    migrate(path := home / "paddock.db")
    run_sql(path, "INSERT INTO facts VALUES ('first', 1)")
    return path


def test_a_backup_beside_a_writer_holds_what_was_committed_and_no_more(paddock, database, home):
    with sole_use(database), closing(sqlite3.connect(database)) as writer:
        writer.executescript("INSERT INTO facts VALUES ('in the wal', 1)")
        writer.execute("INSERT INTO facts VALUES ('uncommitted', 1)")
        assert paddock("backup")[0] == 0
    (copy,) = (home / "backups").iterdir()
    assert marks(copy) == ["first", "in the wal"]
    assert str(copy) in paddock("restore")[1]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
def test_only_the_owner_can_read_a_backup_or_a_restored_database(paddock, database, home):
    paddock("backup", "new/copy.db")
    assert (home / "new/copy.db").stat().st_mode & 0o777 == 0o600
    (home / "new/copy.db").chmod(0o644)
    assert paddock("restore", "new/copy.db")[0] == 0
    assert database.stat().st_mode & 0o777 == 0o600


def test_a_backup_overwrites_nothing(paddock, database):
    code, said = paddock("backup", database)
    assert (code, marks(database)) == (2, ["first"])
    assert "exists already" in said


def test_a_backup_does_not_invent_a_database(paddock, home):
    assert "no database at" in paddock("backup")[1]
    assert not list(home.iterdir())


def test_a_restore_can_be_undone(paddock, database, home):
    paddock("backup", "copy.db")
    run_sql(database, "INSERT INTO facts VALUES ('later', 1)")
    assert paddock("restore", "copy.db")[0] == 0
    assert marks(database) == ["first"]
    assert paddock("restore", *home.glob("*.replaced-*"))[0] == 0
    assert marks(database) == ["first", "later"]


def test_a_restore_sets_aside_the_wal_of_a_crashed_bot(paddock, database, home):
    paddock("backup", "copy.db")
    with closing(sqlite3.connect(database)) as writer:
        writer.executescript("INSERT INTO facts VALUES ('later', 1)")
        left = {path: path.read_bytes() for path in (database, home / "paddock.db-wal")}
    for path, content in left.items():
        path.write_bytes(content)
    paddock("restore", "copy.db")
    assert marks(database) == ["first"]
    assert marks(*home.glob("*.replaced-*[0-9]")) == ["first", "later"]


def test_a_damaged_database_can_be_replaced(paddock, database):
    paddock("backup", "copy.db")
    database.write_text("ruined" * 100)
    code, said = paddock("restore", "copy.db")
    assert (code, marks(database)) == (0, ["first"])
    assert "/forget-me" in said


def test_the_first_release_s_backup_is_restored_without_whom_it_went_on_to_forget(paddock, home):
    stock.unpack(home / "copy.db")
    ann = stock.MANIFEST["users"]["Ann"]
    run_sql(stock.unpack(home / "paddock.db"), f"UPDATE members SET user = NULL WHERE user = {ann}")
    code, said = paddock("restore", "copy.db")
    assert (code, "not all known" in said) == (0, False)
    assert run_sql(home / "paddock.db", "SELECT user FROM forgetting") == [(ann,)]
    assert not run_sql(home / "paddock.db", "SELECT id FROM games WHERE instr(delivery, 'restored')")


def test_a_process_with_some_shards_restores_only_their_servers(paddock, database, home):
    for shard in range(4):
        guild = (400 + shard) << 22
        run_sql(
            database, f"INSERT INTO games (id, guild, key, record) VALUES ({shard}, {guild}, 'derby', x'00')"
        )
        run_sql(database, f"INSERT INTO matches VALUES ({shard}, '')")
        run_sql(database, f"INSERT INTO servers VALUES ({guild}, '{shard}')")
    paddock("backup", "copy.db")
    (home / ".env").write_text("PADDOCK_SHARD_COUNT=4\nPADDOCK_SHARD_IDS=1,3")
    assert "open games: 2," in paddock("restore", "copy.db")[1]
    assert run_sql(database, "SELECT game FROM matches") == [(1,), (3,)]
    assert run_sql(database, "SELECT settings FROM servers") == [("1",), ("3",)]


def test_a_restore_is_refused_beside_a_running_bot(paddock, database):
    paddock("backup", "copy.db")
    with sole_use(database):
        assert paddock("restore", "copy.db") == (2, f"Another Paddock is using {database}. Stop it first.\n")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damage, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.write_text("A shopping list\n" * 20), "is not a database"),
        (lambda path: path.write_text(""), "not a Paddock database"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer Paddock"),
        (lambda path: path.unlink(), "no database at"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(paddock, database, home, spoil, cause):
    paddock("backup", "copy.db")
    spoil(home / "copy.db")
    before = database.read_bytes()
    code, said = paddock("restore", "copy.db")
    assert (code, said.count("\n"), database.read_bytes()) == (2, 1, before)
    assert cause in said
    assert "copy.db" in said
    assert not [*home.glob("*.partial*"), *home.glob("*.replaced-*")]


def test_only_this_database_s_daily_backups_are_rotated(database, home):
    kept = [home / "paddock-2020-01-01-120000.db", home / "other-daily-2020-01-01.db"]
    for path in [*kept, home / "paddock-daily-2020-01-01.db.77.partial"]:
        path.touch()
    taken = [backup.daily(database, home, date(2030, 1, day), keep=2) for day in (1, 2, 3, 3)]
    assert taken[3] is None
    assert set(home.glob("*-20*")) == {*kept, taken[1], taken[2]}


def test_a_damaged_database_does_not_push_out_a_good_backup(database, home):
    good = backup.daily(database, home / "backups", date(2030, 1, 1), keep=1)
    damage(database)
    with pytest.raises(backup.Refused, match="is damaged"):
        backup.daily(database, home / "backups", date(2030, 1, 2), keep=1)
    assert list((home / "backups").iterdir()) == [good]
