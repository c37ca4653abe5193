"""What spans many games: ratings, finding a table, tournaments."""
