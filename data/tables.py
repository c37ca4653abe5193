"""A server's public tables. Each comes as its number and its home, the channel that rules who sees it."""

from collections.abc import Iterator

from data.database import Database

NEWEST = 2**62
_AT_ONCE = 25


def newest_first(
    db: Database, guild: int, *, lobbies: bool, before: int = NEWEST
) -> Iterator[tuple[int, int]]:
    """Without those that cannot post. It reads only as far as the caller does."""
    while rows := db.peek(
        "SELECT id, home FROM games INDEXED BY open_tables WHERE guild = ? AND is_lobby = ? AND id < ?"
        " AND ended IS NULL AND home IS NOT NULL AND NOT parked ORDER BY id DESC LIMIT ?",
        *(guild, lobbies, before, _AT_ONCE),
    ):
        yield from ((game, home) for game, home in rows)
        before = rows[-1][0]


def standard(db: Database, guild: int, terms: str) -> list[tuple[int, int]]:
    """The standard tables that have yet to start, by the digest of their terms."""
    rows = db.peek(
        "SELECT id, home FROM games INDEXED BY standard_tables WHERE guild = ? AND pool = ? AND is_lobby",
        *(guild, terms),
    )
    return [(game, home) for game, home in rows]


def standard_of(db: Database, user: int, guild: int, terms: str) -> list[tuple[int, int]]:
    """Those where that user has a seat, started or not. Lobbies come first."""
    rows = db.peek(
        "SELECT id, home FROM seats CROSS JOIN games ON id = game"
        " WHERE user = ? AND open = 1 AND guild = ? AND pool = ? ORDER BY is_lobby DESC, id DESC",
        *(user, guild, terms),
    )
    return [(game, home) for game, home in rows]


def opened_by(db: Database, origin: str) -> int | None:
    rows = db.peek("SELECT id FROM games WHERE origin = ? AND ended IS NULL", origin)
    return rows[0][0] if rows else None
