import pytest

from engine.registry import GAMES
from tests.engine.host.scramble import SCRAMBLE


@pytest.fixture(autouse=True)
def scramble(monkeypatch):
    monkeypatch.setitem(GAMES, "scramble", SCRAMBLE)
