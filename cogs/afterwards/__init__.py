"""What outlasts a game: standings, history, replays and exports, and how all of it is erased."""
