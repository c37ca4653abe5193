"""`paddock demo`: the real bot on a simulated Discord, in the browser, with no token."""

import asyncio
import os
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from cogs.app import process
from cogs.runtime.config import Config
from engine.core.errors import Refused

_NEEDED = ("simcord", "linkify_it", "regex")


def configure(parser: ArgumentParser) -> None:
    parser.description = "Play in your browser, on a simulated Discord. It needs no token and keeps nothing."
    parser.add_argument("--port", type=int, default=0, metavar="N", help="default: any free port")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: Namespace) -> int:
    if not all(map(find_spec, _NEEDED)):
        raise Refused('The demo needs its extra. In Paddock\'s folder, run: pip install ".[demo]"')
    if not 0 <= args.port <= 65535:
        raise Refused("--port must be from 0 to 65535.")
    # The simulated server is forgotten at exit, so its games would have no channel to come back to.
    with TemporaryDirectory(prefix="paddock-demo-") as folder:
        config = Config(Path(folder) / "demo.db", backups=0, log_level="ERROR")
        process.start_logging(config)
        asyncio.run(_serve(config, args.port, browse=not args.no_browser and _has_desktop()))
    return 0


def _has_desktop() -> bool:
    """Without one, Python would start a text browser over this terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys())


async def _serve(config: Config, port: int, browse: bool) -> None:
    from cli.demo.server import open_server

    async with open_server(config, port) as (url, clock):
        with process.until_stopped():
            print(f"Paddock's demo is at {url}\nPress Ctrl-C to stop it.", flush=True)
            if browse:
                webbrowser.open(url)
            await clock.run()
