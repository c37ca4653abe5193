"""Starts Paddock. Worker processes import this module again, so Discord is imported only where needed."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cogs.app.client import Paddock
    from cogs.runtime.config import Config

# From sysexits.h, for a service manager. A crash exits with 1.
TRY_LATER = 75
NEEDS_FIXING = 78


def create_bot(config: "Config | None" = None) -> "Paddock":
    """The bot, unconnected."""
    from cogs.app.client import Paddock
    from cogs.app.settings import load

    return Paddock(config or load())


def main() -> int:
    """Runs the bot until it is told to stop, and returns the exit code."""
    from cogs.app import process
    from cogs.app.settings import load, require_token
    from data.database import migrate
    from data.files import Unavailable, database_failures, sole_use
    from engine.core.errors import Refused

    try:
        config = load()
        require_token(config)
        process.start_logging(config)
        with sole_use(config.database), database_failures(config.database):
            migrate(config.database)  # Before logging in, so that a bad file costs no request.
            client = create_bot(config)
            client.shard_count = config.shard_count  # type: ignore[assignment]  # None lets Discord choose.
            process.run(client)
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return TRY_LATER if isinstance(refusal, Unavailable | process.Unreachable) else NEEDS_FIXING
    return 0


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # During the imports, when there is nothing to finish.
        sys.exit(main())
