"""What runs behind the commands: opening games, computers' moves, posting and the background loop."""
