"""`paddock run`: the same as `python bot.py`."""

from argparse import ArgumentParser, Namespace

import bot


def configure(parser: ArgumentParser) -> None:
    parser.description = "Run the bot on Discord. Settings come from the environment, or from .env here."


def run(args: Namespace) -> int:
    return bot.main()
