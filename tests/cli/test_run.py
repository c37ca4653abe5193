"""The ways in which a start can fail. tests/test_process.py follows a bot that has started."""

import asyncio
import logging
import re
import signal
import subprocess
import sys

import pytest
import simcord

import bot
from cogs.app.process import start_logging
from cogs.runtime.config import Config
from data.database import migrate
from tests.cli.test_backup import run_sql
from tests.loopback.faults import Failure
from tests.loopback.process import PATIENCE, ROOT, Bot, until
from tests.loopback.server import Discord


@pytest.fixture
async def process(tmp_path):
    async with Discord.open() as discord:
        made = Bot(discord, tmp_path / "paddock.db")
        yield made
        await made.stop(signal.SIGKILL)


async def failed_start(process):
    await process.spawn()
    code = await asyncio.wait_for(process.process.wait(), PATIENCE)
    (line,) = process.log.splitlines()
    return code, line


def test_a_missing_token_is_one_line_and_creates_nothing(paddock, home):
    code, said = paddock("run")
    assert (code, said.count("\n")) == (bot.NEEDS_FIXING, 1)
    assert f"DISCORD_TOKEN is not set. Put your bot's token in {home / '.env'}" in said
    assert not list(home.iterdir())


async def test_a_refused_token_needs_fixing(process):
    def refuse(*_):
        raise Failure(401, 0)

    process.discord._routes["GET users/@me"] = refuse
    code, line = await failed_start(process)
    assert code == bot.NEEDS_FIXING
    assert line.startswith("Discord refused DISCORD_TOKEN")


async def test_no_network_is_worth_another_try(tmp_path):
    async with Discord.open() as gone:
        process = Bot(gone, tmp_path / "paddock.db")
    code, line = await failed_start(process)
    assert code == bot.TRY_LATER
    assert line.startswith("Cannot reach Discord")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer Paddock"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
    ],
)
async def test_a_bad_database_is_refused_untouched_before_any_request(process, spoil, cause):
    migrate(process.database)
    spoil(process.database)
    before = process.database.read_bytes()
    code, line = await failed_start(process)
    assert code == bot.NEEDS_FIXING
    assert cause in line
    assert process.database.read_bytes() == before
    assert not process.discord.requests


async def test_ctrl_c_twice_stops_cleanly_and_the_log_is_quiet(process):
    process.discord.add_channel()
    await process.start()
    await until(lambda: "Connected as" in process.log)
    process.process.send_signal(signal.SIGINT)
    assert await process.stop(signal.SIGINT) == 0
    assert [line.split()[2:4] for line in process.log.splitlines()] == [
        ["INFO", "Connected"],
        ["INFO", "Stopped."],
    ]
    assert process.discord.requests["GET gateway/bot"] == 1
    assert not process.database.with_suffix(".db-wal").exists()


def test_the_token_is_hidden_even_in_a_traceback(home, capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    start_logging(Config(home, token="hush.hush.hush", log_level="WARNING"))
    logging.getLogger("cogs").setLevel(logging.NOTSET)
    logging.getLogger("discord").error("Failed", exc_info=ValueError("Bot hush.hush.hush"))
    assert "ValueError: Bot [token]" in capsys.readouterr().err


async def test_the_bot_needs_no_arguments_and_no_token_under_simcord(home):
    async with simcord.run(bot.create_bot()) as env:
        guild = env.create_guild()
        answer = await guild.add_member(env.create_user("Ann")).slash(
            guild.create_text_channel("games"), "games"
        )
    assert answer.response.ephemeral


def test_the_entry_points_are_light_because_workers_import_them_again():
    probe = "import sys, bot, cli.__main__; print({'discord', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True) == "set()\n"


def test_bot_py_stands_below_the_cli():
    assert not re.search(r"^\s*(from|import) cli\b", (ROOT / "bot.py").read_text("utf-8"), re.MULTILINE)
