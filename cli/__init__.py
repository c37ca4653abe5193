"""The operator's `paddock` command."""
