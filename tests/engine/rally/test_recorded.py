"""A whole game for each way of ending.

If one changes, raise `rules_version` and run `python -m tests.engine.rally.record`.
"""

import json
from pathlib import Path

import pytest

from engine.core.match import Match
from engine.games.rally.game import RALLY

GAMES = json.loads(Path(__file__).with_name("recorded.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_recorded_game_ends_as_it_did(game):
    match, _ = Match.begin(RALLY, len(game["places"]), game["options"], game["seed"])
    for answer in game["answers"].split(", "):
        match.take_events()
        match.answer(match.awaited()[0], answer)
    standing = match.standing()
    assert [standing.ending, standing.places, standing.scores] == [
        game["ending"],
        game["places"],
        game["scores"],
    ]
    assert any(game["last words"] in event.text for event in match.events)
