"""Changes that follow a player into each of their games."""

import logging
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from cogs.runtime.actors import BOT, Asker, Sight, Unchecked
from cogs.runtime.host import Host
from data import lists, settings
from data.database import StorageError
from engine.core.errors import Refused
from engine.host import absence
from engine.host.edit import GameEdit
from engine.host.people import Preferences

log = logging.getLogger(__name__)


async def games_in_sight(host: Host, asker: Asker) -> tuple[list[GameEdit], int]:
    """Their open games that they can still see, and how many more Discord did not answer about."""
    sight, found, unchecked = Sight(host.link, asker), [], 0
    for game in lists.of_player(host.db, asker.user.id):
        try:
            edit = host.store.look(game)
        except Refused as refusal:
            log.warning("A player's list leaves out a game: %s", refusal)
            continue
        try:
            if edit.game.find_seat(asker.user.id) is not None and await sight.covers(edit.game):
                found.append(edit)
        except Unchecked:
            unchecked += 1
    return found, unchecked


async def in_each_game(
    host: Host, games: Iterable[int], change: Callable[[GameEdit], None]
) -> dict[int, str]:
    """Returns each game's number, with the reason if it refused the change."""
    outcomes = {}
    for game in games:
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
    await in_each_game(host, lists.of_player(host.db, user), update)
