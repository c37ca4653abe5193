"""Derby: train a horse, race it each week, and be the last trainer with money."""
