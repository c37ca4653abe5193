"""An export says exactly what happened, and no edit of it passes."""

import json
from hashlib import sha256

import msgspec
import pytest

from engine.audit import export, verify
from engine.core.errors import Refused
from engine.host import results, turns
from engine.registry import GAMES
from tests.engine.host.scramble import SCRAMBLE
from tests.engine.host.table import ANN, BO, CY, Table


@pytest.fixture(autouse=True)
def scramble(monkeypatch):
    monkeypatch.setitem(GAMES, "scramble", SCRAMBLE)


def played(ending="finished"):
    """Ann changes her mind, Bo rolls, Cy resigns."""
    table = Table(3, heap="999" if ending == "computers" else "16")
    table.play(ANN, "take")
    table.do(turns.undo, ANN)
    table.play(BO, "note")
    table.turn(ANN)
    table.turn(BO, answer="roll")
    table.turn(CY)
    table.resign(CY)
    match ending:
        case "agreed":
            table.vote("end", ANN, BO)
        case "abandoned":
            table.do(results.abandon, "admin")
        case "computers":
            table.resign(ANN)
            table.resign(BO)
    table.play_out()
    return table


def check(tree):
    loaded = export.load(json.dumps(tree).encode())
    verify.verify(loaded, loaded.log)


def tree_of(table):
    return json.loads(export.dump(table.export()))


@pytest.mark.parametrize("ending", ["finished", "computers", "agreed", "abandoned"])
def test_every_kind_of_ending_is_exported_as_it_was(ending):
    table = played(ending)
    tree, result = tree_of(table), table.result
    assert tree["log"]["result"] == {
        "ending": ending,
        "places": result.places,
        "scores": table.game.standing.scores,
    }
    assert tree["players"][CY] == {"name": "Cy", "resigned": 1}
    assert (tree["number"], tree["log"]["fingerprint"]) == (table.game.id, result.fingerprint)
    assert tree["log"]["moves"][1] == {"seat": 1, "prompt": "undo", "answer": "take", "rolls": []}


def test_the_fingerprint_is_the_documented_hash():
    tree = tree_of(played())
    log = tree["log"]
    moves = [[move["seat"], move["prompt"], move["answer"], move["rolls"]] for move in log["moves"]]
    facts = ["scramble", dict(sorted(tree["options"].items())), [0, 0, 1], "seed", [1, 1], [], moves]
    text = json.dumps([*facts, "finished", log["result"]["places"]], separators=(",", ":"))
    assert log["fingerprint"] == sha256(text.encode()).hexdigest()[:32]


def test_a_running_games_export_holds_no_secret():
    table = Table(3)
    table.resign(BO)
    edit = table.look()
    outline = export.outline(edit.game, edit.match, ["A", "B", "C"])
    assert (outline.log, [player.resigned for player in outline.players]) == (None, [0, 1, 0])
    assert outline.seed_hash == sha256(b"seed").hexdigest()


def test_each_move_is_a_line():
    exported = played().export()
    lines = export.dump(exported).decode().splitlines()
    moves = [json.loads(line.rstrip(",")) for line in lines if line.startswith('      {"seat"')]
    assert moves == json.loads(msgspec.json.encode(exported.log.moves))


def roll(tree):
    return next(move for move in tree["log"]["moves"] if move["rolls"])


@pytest.mark.parametrize(
    ("ending", "change", "named"),
    [
        ("finished", lambda tree: tree["log"]["moves"].pop(2), "fingerprint is"),  # It is legal without.
        ("finished", lambda tree: tree["log"]["moves"][2].update(seat=3), "fingerprint is"),
        ("finished", lambda tree: tree["options"].update(rough="on"), "fingerprint is"),
        ("finished", lambda tree: tree["players"][CY].update(resigned=2), "fingerprint is"),
        ("finished", lambda tree: tree["players"][ANN].update(resigned=2), "give the places"),
        ("finished", lambda tree: tree["log"].update(seed="other"), "seed's hash"),
        ("finished", lambda tree: tree["log"].update(rules=[1, 2]), "keeps its rules"),
        ("finished", lambda tree: tree["log"].update(setup=[[6, 9]]), "Setting up, roll 1: the seed gives"),
        (
            "finished",
            lambda tree: roll(tree).update(rolls=[[4, 5]]),
            r"Move 6 \(seat 2.*roll 1: the seed gives",
        ),
        ("finished", lambda tree: roll(tree).update(rolls=[[1, 1]]), "roll 1: the rules roll a d4, not a d1"),
        ("finished", lambda tree: roll(tree).update(rolls=[]), "roll 1 dice, but the file has 0"),
        ("finished", lambda tree: tree["log"]["moves"][0].update(seat=4), "has 3 seats"),
        ("finished", lambda tree: tree["log"]["moves"][0].update(seat=3), "Move 1 .* against the rules"),
        ("finished", lambda tree: tree["log"]["moves"][0].update(prompt="note"), "against the rules"),
        ("finished", lambda tree: tree["options"].update(heap="0"), "Setting up: The option heap"),
        ("finished", lambda tree: tree["log"]["moves"].pop(), "is not over"),
        ("finished", lambda tree: tree["log"]["result"].update(ending="agreed"), "is over"),
        ("finished", lambda tree: tree["log"]["result"].update(scores=["9"] * 3), "give the scores"),
        ("agreed", lambda tree: tree["log"]["result"].update(places=[1, 2, 3]), "give the places"),
        (
            "agreed",
            lambda tree: tree["log"]["result"].update(ending="abandoned", places=[]),
            "fingerprint is",
        ),
        ("agreed", lambda tree: tree["log"]["result"].update(ending="computers"), "this is round 2"),
        ("abandoned", lambda tree: tree["log"]["result"].update(places=[1, 2, 3]), "give the places"),
    ],
)
def test_an_edit_is_caught_and_named(ending, change, named):
    change(tree := tree_of(played(ending)))
    with pytest.raises(verify.Difference, match=named):
        check(tree)


def test_names_can_be_forgotten_and_numbers_respelled():
    tree = tree_of(played())
    tree["players"][ANN]["name"], tree["log"]["moves"][0]["seat"] = "Former player", 1.0
    check(tree)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" " * export.SIZE_LIMIT, "not JSON"),
        (b" " * (export.SIZE_LIMIT + 1), "over 4 MB"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", "not a game"),
        (b'{"format": "other"}', "not a game"),
        (b'{"format": "paddock-game", "version": 3}', "version 3"),
        (b'{"format": "paddock-game", "version": 0}', "version 0"),
        (b'{"format": "paddock-game", "version": 1}', "malformed"),
    ],
    ids=range(8),
)
def test_other_files_are_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        export.load(data)
