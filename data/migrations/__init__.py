"""Numbered SQL files, and the Python steps that follow some of them."""
