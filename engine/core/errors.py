"""The one error that a person is meant to read."""


class Refused(Exception):
    """The request was not carried out, and nothing changed. The message names the cause."""
