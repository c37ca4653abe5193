"""Work that never ends. `python -m tests.hang PORT` is the bot with such a painter and such a computer."""

import multiprocessing
import sys
import threading
from pathlib import Path


def for_ever(*_):
    threading.Event().wait()


def leave_a_mark_and_hang(*_):
    Path("hung-worker" if multiprocessing.parent_process() else "hung-painter").touch()
    for_ever()


def main():
    from cogs.runtime import pictures, tasks
    from engine.host import computers
    from render import boards
    from tests import hang
    from tests.loopback import launch

    boards.board_png = computers.think_from = hang.leave_a_mark_and_hang
    tasks._SHUTDOWN_PATIENCE, pictures.for_posts.patience = 0.1, 1
    return launch.main()


if __name__ == "__main__":
    sys.exit(main())
