"""Life as a process: the log, signals, and failures to start put in an operator's words."""

import asyncio
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from cogs.app.client import Paddock
from cogs.runtime.config import Config
from cogs.runtime.places import invite_link
from engine.core.errors import Refused

log = logging.getLogger(__name__)

_TOKEN_REFUSED = (
    "Discord refused DISCORD_TOKEN. Reset the token on your application's Bot page, and use the new one."
)
_GATEWAY_REFUSALS = {
    4004: _TOKEN_REFUSED,
    4010: "Discord refused the shards. Check PADDOCK_SHARD_COUNT and PADDOCK_SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise PADDOCK_SHARD_COUNT, or leave it unset.",
}
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
_INSIST_EVERY = 1  # Seconds.


class Unreachable(Refused):
    """Discord is down or out of reach, so the same settings may work later."""


class _Format(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._token, "[token]") if self._token else line


def start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Format(config.token))
    # Libraries never log in detail: theirs would show players' secret moves and interactions' tokens.
    libraries = "ERROR" if config.log_level == "ERROR" else "WARNING"
    logging.basicConfig(level=libraries, handlers=[handler])
    for ours in ("cogs", "data", "engine"):
        logging.getLogger(ours).setLevel(config.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def discord_failures() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Refused(_TOKEN_REFUSED) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _GATEWAY_REFUSALS:
            raise Refused(_GATEWAY_REFUSALS[closed.code]) from None
        raise Unreachable(f"Discord closed the connection with code {closed.code}.") from None
    except discord.HTTPException as error:
        if error.status == 400:  # A bug here, which needs its traceback.
            raise
        raise Unreachable(f"Discord answered with status {error.status}. Try again later.") from None
    except aiohttp.ClientConnectorCertificateError:
        raise Refused(
            "Python could not check Discord's certificate. On macOS, run `Install Certificates.command` in "
            "Python's folder under Applications. "
            "Elsewhere, install the system's CA certificates and check its clock."
        ) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError) as error:
        raise Unreachable(
            f"Cannot reach Discord. Check the network. ({str(error) or 'Timed out.'})"
        ) from None


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C or SIGTERM ends the block quietly. Later ones are ignored, so that clean-up can finish."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    has_ended = False

    def stop(*_: object) -> None:
        ignore_more()
        loop.call_soon_threadsafe(insist)

    def insist() -> None:
        # Python 3.11's wait_for loses a cancellation that comes just as its work ends.
        if not has_ended:
            task.cancel()
            loop.call_later(_INSIST_EVERY, insist)

    def ignore_more() -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)  # Windows has no loop.add_signal_handler.
    try:
        yield
    except asyncio.CancelledError:
        while task.cancelling():
            task.uncancel()
    finally:
        has_ended = True
        ignore_more()


def run(client: Paddock) -> None:
    if sys.platform == "win32":  # uvloop is not made for Windows.
        asyncio.run(_serve(client))
    else:
        import uvloop

        uvloop.run(_serve(client))


async def _serve(client: Paddock) -> None:
    async def on_ready() -> None:
        log.info(
            "Connected as %s. Servers: %d. Shards: %d.", client.user, len(client.guilds), len(client.shards)
        )
        if not client.guilds and client.application_id:
            log.info("Invite the bot to a server: %s", invite_link(client.application_id))

    client.add_listener(on_ready)
    try:
        # Closing unloads the cogs, which finish the work in hand, before it drops the connections.
        async with client:
            with until_stopped(), discord_failures():
                await client.start(client.config.token)
    finally:
        if hasattr(client, "host"):  # A start that was cut short has no cog yet to close the database.
            await client.host.db.close()
    log.info("Stopped.")
