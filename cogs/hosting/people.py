"""Changes that follow a player into each of their games."""

import logging
from collections.abc import Callable

from msgspec.structs import replace

from cogs.hosting.host import Host
from data import games, settings
from data.database import StorageError
from engine.core.errors import Refused
from engine.host.sitting import Preferences, Room

log = logging.getLogger(__name__)


async def in_each_game(host: Host, user: int, change: Callable[[Room], None]) -> list[tuple[Room, str]]:
    """Returns each game, with the reason if it refused the change."""
    outcomes = []
    for game in await games.of_player(host.db, user):
        try:
            async with host.edit(game, None) as room:
                try:
                    change(room)
                    outcomes.append((room, ""))
                except Refused as refusal:
                    outcomes.append((room, str(refusal)))
                    raise
        except Refused:
            pass
        except StorageError:
            raise
        except Exception:
            log.exception("Game %d failed. The player's other games go on.", game)
    return outcomes


async def prefer(host: Host, user: int, preferences: Preferences) -> None:
    def update(room: Room) -> None:
        seat = room.sitting.seats[room.sitting.seat_of(user)]
        seat.person = seat.person and replace(seat.person, preferences=preferences)

    await settings.set_preferences(host.db, user, preferences)
    await in_each_game(host, user, update)
