"""A released version never changes. To retune, add a version in tuning.py, and record it with record.py."""

import json

import pytest

from engine.core.match import Match
from engine.games.rally.tuning import VERSIONS
from engine.registry import rules
from tests.engine.rally.record import FOLDER, digests, result

each_version = pytest.mark.parametrize("version", VERSIONS)


def recorded(version):
    return json.loads((FOLDER / f"version-{version}.json").read_text(encoding="utf-8"))


@each_version
def test_no_number_card_or_switch_has_changed(version):
    assert recorded(version)["rules"].items() <= digests(VERSIONS[version]).items()


@each_version
def test_recorded_games_ask_roll_and_end_as_they_did(version):
    endings = set()
    for game in recorded(version)["games"]:
        players = len(game["result"]["places"])
        match, _ = Match.begin(rules("rally", version), players, game["options"], game["seed"])
        moves = []
        for answer in game["answers"].split(", "):
            seat = match.awaited()[0]
            moves.append(match.answer(seat, answer, match.owed(seat).key))
        assert result(match, moves) == game["result"]
        endings.add(match.standing().ending)
    assert len(endings) == 2


def test_each_version_has_its_own_options_presets_and_rulebook():
    first, second = rules("rally", 1), rules("rally", 2)
    assert {option.key for option in second.options} - {option.key for option in first.options} == {
        "race",
        "draft",
    }
    assert len(second.presets) == len(first.presets) + 1
    assert ["quick race" in game.topics["Scoring and the end"] for game in (first, second)] == [False, True]


def test_a_state_that_names_no_version_is_of_the_first():
    saved = json.loads(Match.begin(rules("rally", 1), 2, {}, "seed")[0].dump())
    del saved["state"]["race"]["version"], saved["state"]["race"]["ranked_draft"]
    assert Match.load(json.dumps(saved).encode()).view().rules is VERSIONS[1]
