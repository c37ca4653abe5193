import logging

import pytest
import simcord
from discord import app_commands

from cogs.commands.base import GAME_CHOICES
from cogs.commands.lobby import Lobby
from cogs.runtime import pictures
from cogs.runtime.config import Config
from engine.registry import GAMES
from render.boards import PAINTERS
from tests import toy
from tests.cogs.club import Club, seeded_secrets

# Settling polls every 50 ms by default, which would make a whole game take minutes.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a busy machine a press could go without its picture, or a post cut into computers' play."""
    monkeypatch.setattr("cogs.runtime.computers._STINT", 60)
    monkeypatch.setattr(pictures.for_presses, "patience", 60)


@pytest.fixture
def config(tmp_path):
    return Config(
        tmp_path / "paddock.db",
        animations=False,
        backups=0,
        requests_per_second=10**6,
        presses_per_second=10**6,
    )


@pytest.fixture
def pebbles(monkeypatch):
    """Registers the toy game, and seeds every game's dice."""
    monkeypatch.setitem(GAMES, "pebbles", toy.PEBBLES)
    monkeypatch.setitem(PAINTERS, "pebbles", toy.PAINTER)
    choices = [*GAME_CHOICES, app_commands.Choice(name="Pebbles", value="pebbles")]
    monkeypatch.setattr(Lobby.play._params["game"], "choices", choices)
    monkeypatch.setattr("cogs.runtime.host.secrets", seeded_secrets())


@pytest.fixture
async def club(config, caplog, pebbles):
    """The real bot on a simulated server. An error that it logs fails the test, unless the test clears it."""
    async with Club.open(config) as opened:
        yield opened
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR], caplog.text
