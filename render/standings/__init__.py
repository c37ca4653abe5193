"""A server's leaderboard, and a player's profile card. Names come from `names.drawable`."""

from render.standings.leaderboard import PAGE, Row, leaderboard_png
from render.standings.profile import Card, GameRating, Rival, profile_png

__all__ = ["PAGE", "Card", "GameRating", "Rival", "Row", "leaderboard_png", "profile_png"]
