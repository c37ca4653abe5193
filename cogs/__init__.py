"""Discord: commands, controls, posting and the background loop."""
