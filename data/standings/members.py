"""The players of a server, as the standings know them."""

from typing import NamedTuple

from data.database import Database, Transaction
from engine.host.seats import Holder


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


async def of_holder(tx: Transaction, guild: int, holder: Holder) -> int | None:
    """None for a computer."""
    if holder.user is None:
        return holder.member
    return await enrol(tx, guild, holder.user, holder.name, holder.username)


async def rename(db: Database, guild: int, user: int, name: str, username: str) -> None:
    known = db.peek("SELECT name, username FROM members WHERE guild = ? AND user = ?", guild, user)
    if known and known != [(name, username)]:
        await db.write(
            "UPDATE members SET name = ?, username = ? WHERE guild = ? AND user = ?",
            name,
            username,
            guild,
            user,
        )
