import asyncio
import shutil
import signal
import ssl
import subprocess
from contextlib import suppress

import discord
import pytest

from cogs.app.process import Unreachable, discord_failures, until_stopped
from engine.core.errors import Refused


@pytest.fixture
def self_signed(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("It takes openssl to make a certificate.")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -nodes -subj /CN=localhost -newkey rsa:2048"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


async def test_a_certificate_that_cannot_be_checked_gets_its_own_advice(self_signed, monkeypatch):
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=self_signed) as server:
        monkeypatch.setattr(
            discord.http.Route, "BASE", f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        )
        async with discord.Client(intents=discord.Intents.none()) as client:
            with pytest.raises(Refused) as refusal, discord_failures():
                await client.login("token")
    assert "On macOS, run `Install Certificates.command`" in str(refusal.value)
    assert not isinstance(refusal.value, Unreachable)  # Trying again would not help.


async def test_a_stop_is_not_lost_when_its_cancellation_is_swallowed(monkeypatch):
    handlers, outlasted = {}, False
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr("cogs.app.process._INSIST_EVERY", 0.01)
    with until_stopped():
        handlers[signal.SIGTERM]()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(10)
        await asyncio.sleep(10)
        outlasted = True
    await asyncio.sleep(0.05)  # Clean-up is left in peace.
    assert not outlasted
    assert not asyncio.current_task().cancelling()
