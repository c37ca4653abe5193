"""What players see. Values go in and messages come out: there is no host here, and no query."""
