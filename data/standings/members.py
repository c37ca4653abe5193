"""The players of a server, as the standings know them."""

from typing import NamedTuple

from data.database import Transaction
from engine.host.sitting import Seat


class Named(NamedTuple):
    """Both are empty once a member is forgotten."""

    name: str
    username: str


async def find(tx: Transaction, guild: int, user: int) -> int | None:
    rows = await tx.run("SELECT id FROM members WHERE guild = ? AND user = ?", guild, user)
    return rows[0][0] if rows else None


async def enrol(tx: Transaction, guild: int, user: int, name: str = "", username: str = "") -> int:
    """The user's id in this server's standings. A name that is given replaces the one known."""
    rows = await tx.run(
        "INSERT INTO members (guild, user, name, username) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE"
        " SET name = iif(?3 = '', name, ?3), username = iif(?4 = '', username, ?4) RETURNING id",
        *(guild, user, name, username),
    )
    return int(rows[0][0])


async def alias(tx: Transaction, guild: int, user: int) -> int:
    """Stands for a user who is being forgotten. It is negative, so it is nobody's id in Discord."""
    return -await enrol(tx, guild, user)


async def starter_of(tx: Transaction, guild: int, seat: Seat) -> int | None:
    """The member who owns this seat's result."""
    if seat.starter is None:
        return None
    if seat.starter < 0:
        return -seat.starter
    if seat.person and seat.person.id == seat.starter:
        return await enrol(tx, guild, seat.starter, seat.person.name, seat.person.username)
    return await enrol(tx, guild, seat.starter, seat.starter_name)
