"""What the commands that open games share: where this server plays, its usual terms, and a game's presets."""

import discord
from discord import app_commands

from cogs.runtime import places
from data import hubs, settings
from data.database import Database
from engine.core.errors import Refused
from engine.host.people import NO_SERVER, Place
from engine.host.terms import Terms
from engine.registry import GAMES


def allowed_place(db: Database, interaction: discord.Interaction) -> Place:
    """Where they are asking, unless the server does not play there."""
    place = places.place_of(interaction.channel)
    allowed, hub = settings.server(db, place.guild).channels, hubs.of(db, place.guild)
    if allowed and not {place.channel, place.parent} & {*allowed, *([hub.choice.channel] if hub else [])}:
        raise Refused(f"This server plays in {', '.join(f'<#{channel}>' for channel in allowed)}.")
    return place


def usual_terms(db: Database, interaction: discord.Interaction, key: str, pace: str | None = None) -> Terms:
    server = settings.server(db, interaction.guild_id or NO_SERVER)
    if key not in GAMES:
        raise Refused(f"The games are: {', '.join(GAMES)}.")
    usual = Terms.standard(GAMES[key]).with_options(server.defaults)
    return usual.with_options({"pace": pace}) if pace else usual


def preset_choices(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    game = GAMES.get(interaction.namespace.game)
    labels = [preset.label for preset in game.presets] if game else []
    return [
        app_commands.Choice(name=label, value=label) for label in labels if typed.lower() in label.lower()
    ]
