"""Tournaments, for any game. `progress` runs one; the other modules are its parts."""
