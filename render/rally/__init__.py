"""Cyborg Rally's pictures: a neon arena at night."""
