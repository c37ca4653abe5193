"""How much standing orders and computer players think of each ability and weapon, from 0 to 10."""

from engine.games.rally.cards import KIT

RATINGS = {card.key: 5.0 for card in KIT}
