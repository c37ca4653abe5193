"""Pillow: views in, bytes out."""
