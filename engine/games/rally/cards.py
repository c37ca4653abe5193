"""Every card, by key."""

from engine.games.rally.effects import DISTANCE, SPEED, Card

CARDS: dict[str, Card] = {"burst": Card("burst", "Burst", "boost", {DISTANCE: 2}, SPEED)}
