import json
from argparse import ArgumentParser
from dataclasses import replace
from functools import cache

import pytest
from engine.host.sitting import Person, Place

from cli import verify
from engine.audit import export
from engine.core.errors import Refused
from engine.host import lobby, turns
from engine.registry import GAMES


@cache
def exported(key="derby", over=True):
    room = lobby.open_lobby(GAMES[key], Place(1, 1), Person(1, "Zoë", "zoe"), {}, "tag", 0)
    lobby.join(room.sitting, Person(2, "Bo", "bo"))
    lobby.start(room, 1, "a seed")
    if not over:
        return export.dump(export.outline(room.sitting, room.match, ["Zoë", "Bo"]))
    while awaited := room.match.awaited():
        turns.play_for(room, awaited[0], turns.think(room.match, awaited[0], "normal"))
    return export.dump(export.in_full(room.sitting, room.match.dump(), ["Zoë", "Bo"], room.moves))


@pytest.fixture
def check(tmp_path, capsys):
    def run(data):
        path = tmp_path / "game.json"
        if data is not None:
            path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        verify.configure(parser := ArgumentParser())
        return verify.run(parser.parse_args([str(path)])), capsys.readouterr().out

    return run


def rolling(game):
    return next(move for move in game["log"]["moves"] if move["rolls"])


def change_a_face(game):
    rolling(game)["rolls"][0][1] = rolling(game)["rolls"][0][1] % 6 + 1


@pytest.mark.parametrize("key", list(GAMES))
def test_a_real_export_is_verified(check, key):
    status, said = check(exported(key))
    assert (status, said.split(".")[0]) == (0, "VERIFIED")
    assert json.loads(exported(key))["seed_hash"] in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_saved_again_by_an_editor_is_the_same(check, encoding):
    again = json.dumps(json.loads(exported()), indent=4, sort_keys=True, ensure_ascii=False)
    assert check(again.replace("\n", "\r\n").encode(encoding)) == check(exported())


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda game: game["log"].update(seed="another"), "The seed's hash is"),
        (change_a_face, "roll 1: the seed gives"),
        (lambda game: rolling(game)["rolls"].pop(), "the rules roll"),
        (
            lambda game: game["log"]["moves"][0].update(answer="speed 9999"),
            "Move 1 (seat 1, 'plan': 'speed 9999') is",
        ),
        (lambda game: game["log"]["moves"][0].update(answer="rest steady"), "Move "),
        (lambda game: game["log"]["moves"][0].update(seat=3), "the game has 2 seats"),
        (lambda game: game["log"]["moves"].pop(), "the game is not over"),
        (lambda game: game["log"]["moves"].append(game["log"]["moves"][0]), "against the rules"),
        (lambda game: game["log"]["result"]["places"].reverse(), "The moves give the places"),
        (lambda game: game["log"]["result"].update(scores=["$1", "$2"]), "The moves give the scores"),
        (lambda game: game["log"]["result"].update(ending="abandoned", places=[]), "the game is over"),
        (lambda game: game["options"].update(weeks="often"), "Setting up: The option weeks"),
        (lambda game: game["log"].update(rules=[0, 0]), "fingerprint"),
    ],
)
def test_a_change_is_rejected_and_named(check, change, named):
    change(game := json.loads(exported()))
    status, said = check(game)
    assert status == 1
    assert named in said


def test_under_newer_rules_the_dice_and_the_fingerprint_are_still_checked(check, monkeypatch):
    game, altered = json.loads(exported()), json.loads(exported())
    monkeypatch.setitem(GAMES, "derby", replace(GAMES["derby"], rules_version=99))
    status, said = check(game)
    assert (status, said.split(".")[0]) == (0, "PARTLY VERIFIED")
    assert "The rules have changed" in said
    change_a_face(game)
    assert "the seed gives" in check(game)[1]
    altered["log"]["result"]["places"].reverse()
    assert check(altered)[0] == 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: None, "Cannot read"),
        (lambda: b"", "not JSON"),
        (lambda: b"\x89PNG\r\n\x1a\n", "not JSON"),
        (lambda: exported()[:500], "not JSON"),
        (lambda: b"[" * 100_000, "nested too deeply"),
        (lambda: exported() + b" " * export.SIZE_LIMIT, "too large"),
        (lambda: b"[1, 2]", "not a game"),
        (lambda: exported().replace(b'"version": 1', b'"version": 2'), "version 2"),
        (lambda: exported().replace(b'"rolls": [[', b'"rolls": [[0, 1], ['), "malformed"),
        (lambda: exported().replace(b"a seed", b"a seed" * 20), "malformed.*seed"),
        (lambda: exported().replace(b"a seed", rb"\ud800"), "malformed"),
        (lambda: exported().replace(b'"players"', b'"people"'), "malformed.*players"),
        (lambda: exported(over=False), "still running"),
    ],
)
def test_a_file_that_is_no_finished_game_is_refused_with_the_cause(check, make, cause):
    with pytest.raises(Refused, match=cause):
        check(make())
