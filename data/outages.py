"""When the bot was down, and when it was last known to be up."""

from collections.abc import Sequence

from data.database import Database
from engine.host.clocks import Span


async def load(db: Database) -> tuple[list[Span], float | None]:
    outages = [(began, ended) for began, ended in await db.read("SELECT * FROM outages ORDER BY began")]
    alive = await db.read("SELECT value FROM facts WHERE name = 'alive'")
    return outages, float(alive[0][0]) if alive else None


async def save(db: Database, new: Sequence[Span], alive: float, forget_before: float) -> None:
    await db.commit(
        [
            *(("REPLACE INTO outages VALUES (?, ?)", outage) for outage in new),
            ("DELETE FROM outages WHERE began < ?1 AND ended < ?1", [forget_before]),
            ("REPLACE INTO facts VALUES ('alive', ?)", [alive]),
        ]
    )
