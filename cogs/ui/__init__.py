"""What players see: words, controls, panels and posts."""
