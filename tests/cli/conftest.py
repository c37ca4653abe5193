import os

import pytest

from cli.main import main


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty current folder, with no setting but the database's path."""
    for name in [name for name in os.environ if name.startswith(("PADDOCK_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PADDOCK_DB", str(tmp_path / "paddock.db"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def paddock(home, capsys, monkeypatch):
    """Runs a command, and returns its exit code and all that it printed."""
    monkeypatch.setattr("discord.http.Route.BASE", "http://127.0.0.1:0")  # Never the real Discord.

    def run(*arguments):
        code = main(list(map(str, arguments)))
        return code, "".join(capsys.readouterr())

    return run
