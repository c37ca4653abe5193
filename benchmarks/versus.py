"""The CPU of a finished turn, beside an earlier commit's. The two take turns in one run.

Each side is the real process on its own commit's loopback Discord, playing its own default games as
`benchmarks.load` does. A finished turn posts a board, and includes every press that leads to it.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.views import report

RELEASED = "6cadc07"
_ROOT = Path(__file__).parents[1]


def main(arguments: Sequence[str] | None = ()) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASED)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=int, default=15, help="in each round")
    flags = parser.parse_args(arguments)
    with ExitStack() as stack:
        earlier = stack.enter_context(TemporaryDirectory())
        archive = subprocess.run(["git", "archive", flags.commit], cwd=_ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive.stdout, check=True)
        sides = [stack.enter_context(_side(tree)) for tree in (earlier, str(_ROOT))]
        for side in sides:
            _round(side, flags.seconds)  # To fill the caches.
        rounds = [[_round(side, flags.seconds) for side in sides] for _ in range(flags.rounds)]
    costs = []
    for name, measured in zip((flags.commit, "this tree"), zip(*rounds, strict=True), strict=True):
        seconds, turns, presses = map(sum, zip(*measured, strict=True))
        costs.append(seconds / turns)
        print(f"{name}: {1e3 * costs[-1]:.1f} ms of CPU a turn ({turns:.0f} turns, {presses:.0f} presses)")
    return report("CPU a finished turn, against the earlier commit", costs[1] / costs[0], 0.75, "×")


def _side(tree: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).parent / "rig" / "side.py"],
        cwd=tree,
        env=os.environ | {"PYTHONPATH": tree},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _round(side: subprocess.Popen[str], seconds: int) -> list[float]:
    print(seconds, file=side.stdin, flush=True)
    return [float(figure) for figure in side.stdout.readline().split()]


if __name__ == "__main__":
    raise SystemExit(not main(None))
