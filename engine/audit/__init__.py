"""Exporting a game, and checking an export."""
