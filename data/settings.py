"""What players and servers have chosen, and the few facts that the bot keeps about itself."""

import msgspec
from msgspec import Struct

from data.database import Database
from engine.host.people import Preferences


class ServerSettings(Struct):
    defaults: dict[str, str] = {}  # For the host's options, such as the pace.
    channels: list[int] = []  # Where games may be opened. Empty means anywhere.


def preferences(db: Database, user: int) -> Preferences:
    rows = db.peek("SELECT preferences FROM players WHERE user = ?", user)
    return msgspec.json.decode(rows[0][0], type=Preferences) if rows else Preferences()


async def set_preferences(db: Database, user: int, chosen: Preferences) -> None:
    await db.write("REPLACE INTO players VALUES (?, ?)", user, msgspec.json.encode(chosen))


def server(db: Database, guild: int) -> ServerSettings:
    rows = db.peek("SELECT settings FROM servers WHERE guild = ?", guild)
    return msgspec.json.decode(rows[0][0], type=ServerSettings) if rows else ServerSettings()


async def set_server(db: Database, guild: int, chosen: ServerSettings) -> None:
    await db.write("REPLACE INTO servers VALUES (?, ?)", guild, msgspec.json.encode(chosen))


async def facts(db: Database) -> dict[str, str]:
    return {name: str(value) for name, value in await db.read("SELECT name, value FROM facts")}


async def set_facts(db: Database, **values: str | float) -> None:
    async with db.transaction() as tx:
        await tx.run_many("REPLACE INTO facts VALUES (?, ?)", list(values.items()))
