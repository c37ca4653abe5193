"""Loads every open game, for `paddock doctor`. It changes nothing."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from data.database import MIGRATIONS, upgrade
from data.files import database_failures
from data.games import Saved
from engine.core.errors import Refused


def broken_games(path: Path) -> dict[int, str]:
    """Why each open game that cannot be played fails, by its number."""
    with database_failures(path), ExitStack() as stack:
        db = stack.enter_context(closing(sqlite3.connect(path)))
        if db.execute("PRAGMA user_version").fetchone()[0] < len(MIGRATIONS):
            # With no name, SQLite keeps a database in a private file that goes when it is closed.
            rehearsal = stack.enter_context(closing(sqlite3.connect("", isolation_level=None)))
            db.backup(rehearsal)
            upgrade(db := rehearsal)
        rows = db.execute(
            "SELECT id, record, delivery, due, snapshot FROM games LEFT JOIN matches ON game = id"
            " WHERE ended IS NULL ORDER BY id"
        )
        return {row[0]: fault for row in rows if (fault := _fault(Saved(*row)))}


def _fault(saved: Saved) -> str | None:
    try:
        edit = saved.open(0)
        edit.game.terms.with_options({})
        if edit.game.phase == "running":
            if saved.snapshot is None:
                return "Its position is missing."
            edit.match.awaited()
            edit.match.view()
    except Refused as refusal:
        return str(refusal)
    except Exception as error:
        return f"Its position cannot be read ({type(error).__name__})."  # The details could show a secret.
    return None
