import asyncio
import os
import re
from base64 import b64encode

import pytest

from data.database import migrate
from tests.cli.test_backup import damage, run_sql
from tests.loopback import payloads
from tests.loopback.faults import Failure
from tests.loopback.routes import EDIT, POST
from tests.loopback.server import Discord
from tests.released import stock

TOKEN = f"{b64encode(b'1234567890123456789').decode().rstrip('=')}.hush.hush"


@pytest.fixture(autouse=True)
def token(home, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr("cogs.app.process.start_logging", lambda config: None)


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
    assert (
        "client_id=1234567890123456789&scope=bot+applications.commands&permissions=2252177770925056" in said
    )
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


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_each_open_game_that_does_not_load_is_named_and_nothing_changes(paddock, home, is_upgraded):
    (path := stock.unpack(home / "paddock.db")).chmod(0o600)
    if is_upgraded:
        migrate(path)
    assert "Every open game loads" in paddock("doctor")[1]
    newer = """CAST(replace(CAST(snapshot AS TEXT), '"rules_version":1', '"rules_version":99') AS BLOB)"""
    run_sql(path, f"UPDATE games SET {'record' if is_upgraded else 'sitting'} = x'00' WHERE id IN (1, 23)")
    run_sql(path, "UPDATE matches SET snapshot = x'00' WHERE game = 24")
    run_sql(path, f"UPDATE matches SET snapshot = {newer} WHERE game = 26")
    before = {file: file.read_bytes() for file in home.iterdir()}
    code, said = paddock("doctor")
    assert (code, failures(said), re.findall(r"  Game (\d+): ", said)) == (1, ["games"], ["23", "24", "26"])
    assert "version 99 of Derby's rules" in said
    assert {file: file.read_bytes() for file in home.iterdir()} == before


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


async def try_channel(paddock, channel):
    return await asyncio.to_thread(paddock, "doctor", "--token", "--channel", channel)


def left_behind(discord, channel):
    posts = [message for place in discord.messages.public.values() for message in place.values()]
    return posts + discord.channels.active_threads(channel.guild)


@pytest.mark.parametrize("kind", [payloads.TEXT, payloads.ANNOUNCEMENTS, payloads.FORUM])
async def test_a_channel_gets_a_board_an_edit_and_a_thread_and_is_left_tidy(paddock, discord, kind):
    channel, edited = discord.add_channel(kind=kind), []
    edit = discord._routes[EDIT]

    def watch(ids, *sent):
        (board,) = discord.messages.boards(ids[0])
        edited.append([control["type"] for control in board.components if "custom_id" in control])
        return edit(ids, *sent)

    discord._routes[EDIT] = watch
    code, said = await try_channel(paddock, f"https://discord.com/channels/{channel.guild}/{channel.id}")
    assert (code, failures(said)) == (0, [])
    assert edited == [[2, 3]]  # A button and a drop-down.
    assert len(discord.channels.threads(channel.guild)) == 1
    assert not left_behind(discord, channel)
    assert not discord.gateway.ready.is_set()


@pytest.mark.parametrize(
    ("denied", "failed", "named"),
    [
        ("view_channel", ["channel"], "View Channel"),
        ("attach_files", ["access", "board"], "Attach Files"),
        ("create_public_threads", ["access", "thread"], "Create Public Threads"),
        ("send_messages_in_threads", ["access", "thread"], "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named(paddock, discord, denied, failed, named):
    discord.channels.deny(channel := discord.add_channel(), denied)
    code, said = await try_channel(paddock, channel.id)
    assert (code, failures(said)) == (1, failed)
    assert named in said
    assert not left_behind(discord, channel)


async def test_the_thread_cap_and_a_failed_edit_are_both_named(paddock, discord):
    channel, discord.channels.thread_cap = discord.add_channel(), 0
    discord.faults.plan(EDIT, "503")
    code, said = await try_channel(paddock, f"<#{channel.id}>")
    assert (code, failures(said)) == (1, ["edit", "thread"])
    assert "Status 503" in said
    assert "Archive some" in said
    assert not left_behind(discord, channel)


async def test_a_thread_is_tried_as_it_is(paddock, discord):
    discord.channels.deny(channel := discord.add_channel(), "send_messages", "create_public_threads")
    thread = discord.channels.add_thread(channel, "Ours", owner=5)
    assert (await try_channel(paddock, thread.id))[0] == 0
    assert left_behind(discord, channel) == [thread]
    discord.channels.change(thread, locked=True)
    assert "The thread is locked" in (await try_channel(paddock, thread.id))[1]


async def test_what_cannot_be_tidied_is_linked(paddock, discord):
    channel = discord.add_channel()
    discord.faults.plan("DELETE channels/#/messages/#", "", "503")
    code, said = await try_channel(paddock, channel.id)
    (board,) = left_behind(discord, channel)
    assert (code, failures(said)) == (1, ["tidy"])
    assert f"{channel.guild}/{channel.id}/{board.data['id']}" in said


async def test_a_wrong_channel_posts_nothing(paddock, discord):
    assert "no such channel" in (await try_channel(paddock, 12345))[1]
    assert "text channel" in (await try_channel(paddock, discord.channels.dm(5).id))[1]
    assert "id or link" in (await try_channel(paddock, "#games"))[1]
    assert "needs --token" in paddock("doctor", "--channel", discord.add_channel().id)[1]
    assert not discord.requests[POST]
