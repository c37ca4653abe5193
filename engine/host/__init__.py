"""The rules of hosting, the same for every game: lobbies, clocks, absences and votes."""
