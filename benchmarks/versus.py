"""The CPU of a finished turn, beside an earlier commit's. The two take turns in one run.

Each side is the real process on its own commit's loopback Discord, played as in `benchmarks.load`. A finished
turn is all that people press up to a move that posts a board, and the computers' turns and posts that follow.
Both sides play the same games, under the rules that both have, unless each is told to play its own default.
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
    parser.add_argument("--own-rules", action="store_true")
    flags = parser.parse_args(arguments)
    with ExitStack() as stack:
        earlier = stack.enter_context(TemporaryDirectory())
        archive = subprocess.run(["git", "archive", flags.commit], cwd=_ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive.stdout, check=True)
        sides = [
            stack.enter_context(_side(tree, "" if flags.own_rules else "1")) for tree in (earlier, str(_ROOT))
        ]
        for side in sides:
            _round(side, flags.seconds)  # To fill the caches.
        rounds = [[_round(side, flags.seconds) for side in sides] for _ in range(flags.rounds)]
    costs = []
    for name, measured in zip((flags.commit, "this tree"), zip(*rounds, strict=True), strict=True):
        seconds, turns, boards, presses = map(sum, zip(*measured, strict=True))
        costs.append(seconds / turns)
        print(
            f"{name}: {1e3 * costs[-1]:.1f} ms of CPU a turn, over {turns:.0f} turns",
            f"of {presses / turns:.1f} presses and {boards / turns:.2f} boards",
        )
    return report("CPU a finished turn, against the earlier commit", costs[1] / costs[0], 0.75, "×")


def _side(tree: str, version: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).parent / "rig" / "side.py"],
        cwd=tree,
        env=os.environ | {"PYTHONPATH": tree, "RULES_VERSION": version},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _round(side: subprocess.Popen[str], seconds: int) -> list[float]:
    print(seconds, file=side.stdin, flush=True)
    return [float(figure) for figure in side.stdout.readline().split()]


if __name__ == "__main__":
    raise SystemExit(not main(None))
