"""Starts Paddock."""

from cogs import config as configuration
from cogs.client import Paddock
from cogs.config import Config


def create_bot(config: Config | None = None) -> Paddock:
    """The bot, unconnected."""
    return Paddock(config or configuration.load())
