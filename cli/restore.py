"""`paddock restore`: puts a backup in the database's place."""

from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from cogs.app.settings import load
from cogs.runtime.config import Config
from data import backup
from engine.core.errors import Refused

_BLIND = """The present database was missing, damaged or new, so what followed the backup is not all known.
If the bot ran after the backup was taken, tell your players:
- Whoever used /forget-me since then may be back, and should use it again.
- A game that ended since then may be running and rated again, with its seed known. /admin end stops it."""


def configure(parser: ArgumentParser) -> None:
    parser.description = "Put a backup in the database's place. The bot must be stopped."
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="leave it out to list the backups")
    parser.add_argument("--no-repost", action="store_true", help="do not post each open game's board again")


def run(args: Namespace) -> int:
    config = load()
    if args.file is None:
        _list(config)
        return 0
    source = args.file.expanduser()
    if not source.exists() and (config.backup_folder / source).exists():
        source = config.backup_folder / source
    shards = (config.shard_ids, config.shard_count) if config.shard_ids and config.shard_count else None
    done = backup.restore(
        source, config.database, datetime.now(UTC), repost=not args.no_repost, shards=shards
    )
    print(f"Restored {source} to {config.database} ({done.contents}).")
    if shards:
        print("Only the servers on PADDOCK_SHARD_IDS were taken from it.")
    if done.aside:
        print(f"The database that it replaced is now {done.aside}. Restore that file to undo this.")
    if not done.knew_what_followed:
        print(_BLIND)
    return 0


def _list(config: Config) -> None:
    if not (found := backup.listed(config.database, config.backup_folder)):
        raise Refused(f"There are no backups in {config.backup_folder}. Name one: paddock restore FILE")
    for path in found:
        facts = path.stat()
        taken = datetime.fromtimestamp(facts.st_mtime)
        print(f"{taken:%Y-%m-%d %H:%M}  {facts.st_size / 1e6:8.1f} MB  {path}")
    print("Stop the bot, then run: paddock restore FILE")
