"""Launches the bot with a timer on its event loop, and leaves how late each tick was in lag.json."""

import json
import sys
import time
from array import array
from pathlib import Path

from tests.loopback import launch

FILE = "lag.json"
_TICK = 0.01


def main() -> int:
    import asyncio  # Not at the top, since workers import this module again.

    import discord

    moments, lags = array("d"), array("d")

    def tick(loop: asyncio.AbstractEventLoop, due: float) -> None:
        now = time.perf_counter()
        while due <= now:  # A stall counts once for each tick that it held up.
            moments.append(due)
            lags.append(now - due)
            due += _TICK
        loop.call_later(due - now, tick, loop, due)

    login = discord.Client.login

    async def start_ticking(client: discord.Client, token: str) -> None:
        tick(asyncio.get_running_loop(), time.perf_counter())
        await login(client, token)

    discord.Client.login = start_ticking
    status = launch.main()
    Path(FILE).write_text(json.dumps(list(zip(moments, lags, strict=True))))
    return status


if __name__ == "__main__":
    sys.exit(main())
