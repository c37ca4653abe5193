"""`paddock backup`: a copy of the database, taken while the bot runs or not."""

from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from cogs.app.settings import load
from data import backup


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("to", nargs="?", metavar="FILE", help="a file or folder (default: the backup folder)")


def run(args: Namespace) -> int:
    config = load()
    target = Path(args.to).expanduser() if args.to else config.backup_folder
    if not args.to or args.to.endswith(("/", "\\")) or target.is_dir():
        target = backup.dated(config.database, target, datetime.now(UTC))
    print(f"Backed up to {target} ({backup.take(config.database, target)}).")
    return 0
