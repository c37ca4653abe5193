"""Ratings, seasons, leaderboards, profiles and records. data/results.py feeds them."""
