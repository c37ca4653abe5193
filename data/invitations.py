"""Invitations that were not taken up."""

from collections.abc import Sequence

from data.database import Database, Transaction
from engine.club import invitations
from engine.club.invitations import DECLINED_FOR, UNANSWERED_FOR, Sent
from engine.core.errors import Refused

_BETWEEN = (
    "SELECT inviter, invitee, is_declined FROM invitations WHERE (inviter = ? OR invitee = ?) AND expires > ?"
)


def may_send(db: Database, inviter: int, invitee: int, now: float) -> bool:
    sent = [Sent(*row) for row in db.peek(_BETWEEN, inviter, invitee, now)]
    return not invitations.why_not(sent, inviter, invitee)


async def record(tx: Transaction, game: int, inviter: int, invitees: Sequence[int], now: float) -> None:
    """Refuses if any of them would be one too many."""
    for invitee in invitees:
        sent = [Sent(*row) for row in await tx.run(_BETWEEN, inviter, invitee, now)]
        if why := invitations.why_not(sent, inviter, invitee):
            raise Refused(f"{why} Nobody was invited. Anybody can still **Join** an open table.")
        await tx.run(
            "INSERT INTO invitations VALUES (?, ?, ?, 0, ?)", game, inviter, invitee, now + UNANSWERED_FOR
        )


async def taken_up(db: Database, game: int, invitee: int) -> None:
    if db.peek("SELECT 1 FROM invitations WHERE game = ? AND invitee = ?", game, invitee):
        await db.write("DELETE FROM invitations WHERE game = ? AND invitee = ?", game, invitee)


async def declined(db: Database, game: int, invitee: int, now: float) -> None:
    await db.write(
        "UPDATE invitations SET is_declined = 1, expires = ? WHERE game = ? AND invitee = ?",
        *(now + DECLINED_FOR, game, invitee),
    )


async def drop_expired(db: Database, now: float) -> None:
    await db.write("DELETE FROM invitations WHERE expires <= ?", now)
