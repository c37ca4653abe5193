"""Installed as paddock_bot/__main__.py. It makes the checkout's flat imports work from there."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).parent))
    from cli.main import main as paddock

    return paddock()


if __name__ == "__main__":
    sys.exit(main())
