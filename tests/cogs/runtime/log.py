import logging


def logged(caplog):
    """The errors so far, which the test expected."""
    errors = [
        logging.Formatter().format(record) for record in caplog.records if record.levelno >= logging.ERROR
    ]
    caplog.clear()
    return "\n".join(errors)
