"""What the commands that open games share: this server's usual terms, and a game's presets."""

import discord
from discord import app_commands

from cogs.runtime import places
from data import settings
from data.database import Database
from engine.core.errors import Refused
from engine.host.terms import Terms
from engine.registry import GAMES


def usual_terms(db: Database, interaction: discord.Interaction, key: str) -> Terms:
    """It refuses where the server does not play."""
    place = places.place_of(interaction.channel)
    server = settings.server(db, place.guild)
    if server.channels and not {place.channel, place.parent} & set(server.channels):
        raise Refused(f"This server plays in {', '.join(f'<#{channel}>' for channel in server.channels)}.")
    if key not in GAMES:
        raise Refused(f"The games are: {', '.join(GAMES)}.")
    return Terms.standard(GAMES[key]).with_options(server.defaults)


def preset_choices(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    game = GAMES.get(interaction.namespace.game)
    labels = [preset.label for preset in game.presets] if game else []
    return [
        app_commands.Choice(name=label, value=label) for label in labels if typed.lower() in label.lower()
    ]
