"""Runs tournaments: `store` opens one, `director` moves it on, and `posting` tells its channel."""
