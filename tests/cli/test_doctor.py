import asyncio
import os
from base64 import b64encode

import pytest

from data.database import migrate
from tests.cli.test_backup import damage
from tests.loopback import payloads
from tests.loopback.server import Discord, Failure

TOKEN = f"{b64encode(b'1234567890123456789').decode().rstrip('=')}.hush.hush"


@pytest.fixture(autouse=True)
def token(home, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr("cogs.process.start_logging", lambda config: None)


@pytest.fixture
async def discord(paddock, monkeypatch):
    async with Discord.open() as opened:
        monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{opened.port}/api")
        yield opened


def failures(said):
    return [line.split()[1] for line in said.splitlines() if line.startswith("FAIL")]


async def test_a_fresh_installation_gets_its_invite_link_without_a_request(paddock, home, discord):
    code, said = await asyncio.to_thread(paddock, "doctor")
    assert code == 0
    assert "client_id=1234567890123456789&scope=bot+applications.commands&permissions=309237763072" in said
    assert "hush" not in said
    assert not discord.requests
    assert not list(home.iterdir())


@pytest.mark.parametrize("wrong", ["", "1234567890123456789", "aClientSecret-of_32_letters_0123", "a b"])
def test_what_is_not_a_token_fails(paddock, monkeypatch, wrong):
    monkeypatch.setenv("DISCORD_TOKEN", wrong)
    code, said = paddock("doctor")
    assert code == 1
    assert "DISCORD_TOKEN" in said


def test_damage_deep_in_the_database_or_its_newest_backup_is_found(paddock, home):
    migrate(home / "paddock.db")
    paddock("backup")
    assert paddock("doctor")[0] == 0
    damage(home / "paddock.db")
    assert failures(paddock("doctor")[1]) == ["database"]
    damage(*(home / "backups").iterdir())
    assert failures(paddock("doctor")[1]) == ["database", "backups"]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
def test_a_readable_token_file_gets_a_note(paddock, home):
    (home / ".env").touch()
    (home / ".env").chmod(0o644)
    code, said = paddock("doctor")
    assert code == 0
    assert "chmod 600" in said


async def test_the_token_is_tried_on_request(paddock, discord):
    code, said = await asyncio.to_thread(paddock, "doctor", "--token")
    assert code == 0
    assert f"client_id={payloads.APPLICATION}" in said
    assert not discord.gateway.ready.is_set()


async def test_a_refused_token_fails(paddock, discord):
    def refuse(*_):
        raise Failure(401, 0)

    discord._routes["GET users/@me"] = refuse
    code, said = await asyncio.to_thread(paddock, "doctor", "--token")
    assert (code, failures(said)) == (1, ["token"])
    assert "Discord refused" in said
