"""Games that each released version played. If one changes, undo the change and make it a new version."""

import json

import pytest

from engine.core.match import Match
from engine.games.derby import DERBY
from tests.engine.derby.recorder import FOLDER, play

GAMES = [
    pytest.param(game, json.loads(line), id=f"v{game.rules_version}-{number}")
    for game in (DERBY, *DERBY.earlier)
    for number, line in enumerate((FOLDER / f"version-{game.rules_version}.jsonl").read_text().splitlines())
]


@pytest.mark.parametrize(("game", "recorded"), GAMES)
def test_a_recorded_game_plays_as_it_did(game, recorded):
    match, _ = Match.begin(game, recorded["players"], recorded["options"], recorded["seed"])
    assert play(match, recorded["moves"]) == recorded["hash"]
    for played, snapshot in recorded.get("snapshots", {}).items():
        saved = Match.load(snapshot.encode())
        play(saved, recorded["moves"][int(played) :])
        assert saved.game is game
        assert saved.standing() == match.standing()
        assert saved.standing().scores == recorded["scores"]
