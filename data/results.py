"""Results and ratings."""

from data.database import Transaction
from engine.host.sitting import Room


async def record(tx: Transaction, room: Room) -> None:
    """Called once for each finished game, in the transaction that ends it."""
