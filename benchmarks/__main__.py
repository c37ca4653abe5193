"""Runs every benchmark, or those named, and says which missed a target. It takes about 50 minutes."""

import subprocess
import sys
from argparse import ArgumentParser

NAMES = (
    "boards",
    "animations",
    "standings",
    "days",
    "moves",
    "races",
    "requests",
    "scale",
    "deadlines",
    "load",
    "versus",
    "club",
    "tournaments",
    "commands",
)


def main() -> bool:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]}. Choose from {', '.join(NAMES)}.")
    # A process each, so that none inherits warm caches and one failure hides no other figure.
    missed = [
        name for name in names if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode
    ]
    print(f"Missed a target, or could not run: {', '.join(missed)}." if missed else "Every target is met.")
    return not missed


if __name__ == "__main__":
    raise SystemExit(not main())
