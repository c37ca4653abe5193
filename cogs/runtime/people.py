"""Changes that follow a player into each of their games."""

import logging
from collections.abc import Callable

from msgspec.structs import replace

from cogs.runtime.actors import BOT
from cogs.runtime.host import Host
from data import lists, settings
from data.database import StorageError
from engine.core.errors import Refused
from engine.host import absence
from engine.host.edit import GameEdit
from engine.host.people import Preferences

log = logging.getLogger(__name__)


async def in_each_game(host: Host, user: int, change: Callable[[GameEdit], None]) -> dict[int, str]:
    """Returns each game's number, with the reason if it refused the change."""
    outcomes = {}
    for game in lists.of_player(host.db, user):
        try:
            async with host.edit(game, BOT) as edit:
                change(edit)
            outcomes[game] = ""
        except Refused as refusal:
            outcomes[game] = str(refusal)
        except StorageError:
            raise
        except Exception:
            log.exception("Game %d failed. The player's other games go on.", game)
    return outcomes


async def prefer(host: Host, user: int, preferences: Preferences) -> None:
    def update(edit: GameEdit) -> None:
        if person := edit.game.seats[edit.game.seat_of(user)].person:
            absence.update_person(edit, replace(person, preferences=preferences))

    await settings.set_preferences(host.db, user, preferences)
    await in_each_game(host, user, update)
