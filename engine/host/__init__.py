"""One hosted game, of any kind: its seats, clocks, votes and result, and what it owes its channel."""
