"""Finds the command, and turns a refusal into one line."""

import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from io import TextIOWrapper

from engine.core.errors import Refused

REFUSED = 2  # As argparse exits for a bad argument.
_INTERRUPTED = 130

# Each is a module here, with configure(parser) and run(args). Only the one asked for is imported.
COMMANDS = {
    "run": "run the bot on Discord",
    "demo": "play in your browser, with no token",
    "doctor": "check the settings, database, fonts, token and a channel, and print the invite link",
    "backup": "copy the database, even while the bot runs",
    "restore": "list the backups, or put one in place",
    "simulate": "play computers against each other and report",
    "verify": "check an exported game against its seed and the rules",
}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = ArgumentParser(prog="paddock", description="A Discord bot for board games played over days.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if arguments[:1] == [name]:
            module = import_module(f"cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments or ["--help"])
    if isinstance(sys.stdout, TextIOWrapper):  # A pipe on Windows cannot spell every name or path.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code: int = args.run(args)
        sys.stdout.flush()
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return REFUSED
    except PermissionError as error:
        print(f"Cannot use {error.filename}: {error.strerror}. Run this as its owner.", file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # As after `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return code
