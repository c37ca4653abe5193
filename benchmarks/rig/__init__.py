"""What the host's benchmarks share: recorded games, a database full of them, and people to play them."""
