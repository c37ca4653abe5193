"""A thread that the bot opened: when it takes its players' names, and when it is archived."""

from hashlib import blake2b

from engine.host.clocks import DAY, HOUR, MINUTE
from engine.host.delivery import OwnThread
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame

RENAME_EVERY = 10 * MINUTE  # Discord allows two in that time, and makes a third wait.


def digest(game: HostedGame) -> str:
    """Of what its name tells. Too short to identify anybody."""
    return blake2b(f"{game.id}{sorted(game.users)}".encode(), digest_size=2).hexdigest()


def rename_at(edit: GameEdit) -> float | None:
    """Not in the lobby, where people come and go."""
    thread = edit.delivery.thread
    if thread is None or edit.game.phase != "running" or thread.digest == digest(edit.game):
        return None
    return thread.renamed_at + RENAME_EVERY


def archive_at(edit: GameEdit) -> float | None:
    """There is time to talk the game over, and to press Rematch."""
    game, thread = edit.game, edit.delivery.thread
    if thread is None or thread.is_archived or game.result is None:
        return None
    return game.result.at + (DAY if game.turns and not game.terms.is_live else HOUR)


def inherit(edit: GameEdit, earlier: GameEdit) -> None:
    """The next game in such a thread looks after it."""
    if thread := earlier.delivery.thread:
        edit.delivery.thread = OwnThread(renamed_at=thread.renamed_at)
