import json
from argparse import ArgumentParser
from functools import cache
from hashlib import sha256

import pytest

from cli import verify
from engine.audit import export
from engine.core.errors import Refused
from engine.host import absence, computers, start, turns, votes
from engine.host.people import Person, Place
from engine.host.seats import Seat
from engine.host.terms import Terms
from engine.registry import GAMES

PEOPLE = [Person(1, "Zoë", "zoe"), Person(2, "Bo", "bo"), Person(3, "Cy", "cy")]


def begin(key, players):
    edit = start.new_game(Terms.standard(GAMES[key]), list(map(Seat, PEOPLE[:players])), Place(1, 1), "", 2e9)
    start.start(edit, "a seed")
    return edit


def play(edit, until_round=1000):
    while (awaited := edit.game.awaited_seats) and edit.game.standing.round < until_round:
        turns.answer(edit, edit.game.users[awaited[0]], computers.think(edit.match, awaited[0], "easy"))


def dump(edit):
    names = [seat.person.name for seat in edit.game.seats]
    if not edit.game.result:
        return export.dump(export.outline(edit.game, edit.match, names))
    export.seal(edit.game, edit.match, edit.moves)
    return export.dump(export.in_full(edit.game, edit.match, names, edit.moves))


@cache
def exported(key="derby", over=True):
    edit = begin(key, 2)
    if over:
        play(edit)
    return dump(edit)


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
        (lambda game: game["log"].update(rules=[1, 2]), "A game keeps its rules"),
        (lambda game: game["log"].update(fingerprint="0" * 32), "the fingerprint is"),
    ],
)
def test_a_change_is_rejected_and_named(check, change, named):
    change(game := json.loads(exported()))
    status, said = check(game)
    assert status == 1
    assert named in said


def test_rules_that_this_paddock_lacks_are_refused(check):
    game = json.loads(exported())
    game["log"]["rules"] = [99, 99]
    with pytest.raises(Refused, match="version 99 of Derby's rules"):
        check(game)


def test_a_game_ended_by_agreement_is_verified_and_keeps_its_resignation(check):
    play(edit := begin("derby", 3), until_round=2)
    absence.resign(edit, 2)
    for user in (1, 3):
        votes.propose(edit, user, "end")
    game = json.loads(dump(edit))
    assert game["log"]["result"] | {"scores": []} == {"ending": "agreed", "places": [1, 3, 1], "scores": []}
    assert check(game)[0] == 0
    game["players"][1]["resigned"], game["log"]["result"]["places"] = 0, [1, 1, 1]
    assert "the fingerprint is" in check(game)[1]


def test_another_way_to_the_same_result_has_another_fingerprint(check):
    """The replay cannot catch this: every move is legal, and the rolls and the result are the same."""
    game = json.loads(exported())
    first, second = game["log"]["moves"][:2]
    for field in ("seat", "answer"):  # Plans are made at once, so either can come first.
        first[field], second[field] = second[field], first[field]
    assert "the fingerprint is" in check(game)[1]


@pytest.mark.parametrize("field", ["seat", "prompt", "answer", "rolls"])
def test_the_fingerprint_covers_every_part_of_every_move(field):
    game = export.load(exported())
    other = {"seat": 9, "prompt": "other", "answer": "other", "rolls": [(7, 7)]}[field]
    prints = {game.log.fingerprint}
    for move in game.log.moves:
        setattr(move, field, other)
        prints.add(export.fingerprint(game, game.log))
    assert len(prints) == len(game.log.moves) + 1


def test_the_fingerprint_is_what_the_manual_says():
    game = json.loads(exported())
    log = game["log"]
    facts = [game["game"], game["options"], [player["resigned"] for player in game["players"]]]
    facts += [log["seed"], log["rules"], log["setup"], [list(move.values()) for move in log["moves"]]]
    facts += [log["result"]["ending"], log["result"]["places"]]
    text = json.dumps(facts, separators=(",", ":"), sort_keys=True)
    assert sha256(text.encode()).hexdigest()[:32] == log["fingerprint"]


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
        (lambda: exported().replace(b'"version": 2', b'"version": 3'), "version 3"),
        (lambda: exported().replace(b'"derby"', b'"chess"'), "no game called 'chess'"),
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
