"""What runs unasked: opening a game, the scheduler, delivery, workers and maintenance."""
