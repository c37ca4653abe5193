"""A game as a JSON file. docs/fair-dice.md describes the format."""

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine.core.dice import commitment
from engine.core.errors import Refused
from engine.core.match import Match, Move
from engine.host.sitting import Sitting

FORMAT = "paddock-game"
VERSION = 1
SIZE_LIMIT = 4_000_000

Count = Annotated[int, Meta(ge=0, le=2**53)]
Positive = Annotated[int, Meta(ge=1, le=2**53)]
Words = Annotated[str, Meta(max_length=200)]
Rolls = list[tuple[Positive, Count]]  # Sides, and the face that came up.


class Player(Struct):
    name: Words
    resigned: Count  # 1 for the first to resign. 0 for those who did not.


class Played(Struct):
    seat: Positive
    prompt: Words
    answer: Words
    rolls: Rolls


class Result(Struct):
    ending: Literal["finished", "computers", "abandoned"]
    places: list[Positive]
    scores: list[Words]


class Log(Struct):
    """What stays secret until the game is over."""

    seed: Annotated[str, Meta(pattern=r"\A[ -~]{1,64}\Z")]
    fingerprint: Words
    rules: tuple[Count, Count]  # The versions under which the game began and ended.
    result: Result
    setup: Rolls
    moves: list[Played]


class Export(Struct):
    format: str
    version: Annotated[int, Meta(ge=VERSION, le=VERSION)]
    game: Words
    number: Count
    options: dict[Words, Words]
    players: Annotated[list[Player], Meta(min_length=1, max_length=10)]
    seed_hash: Words
    log: Log | None  # None while the game runs.


class _Rules(Struct):
    rules_version: int


def outline(sitting: Sitting, match: Match, names: Sequence[str]) -> Export:
    """Only what the first post showed. Answers are secret plans, and rolls shuffle decks."""
    players = [Player(name, seat.resigned) for name, seat in zip(names, sitting.seats, strict=True)]
    return Export(
        FORMAT, VERSION, match.key, sitting.id, match.options, players, commitment(match.seed), None
    )


def in_full(sitting: Sitting, last: bytes, names: Sequence[str], moves: Sequence[Move]) -> Export:
    """A game that is over. `last` is the snapshot of its last turn."""
    match = Match.load(last)
    export, standing, (setup, *played) = outline(sitting, match, names), match.standing(), moves
    result = Result("finished" if standing.ending else "computers", sitting.places, standing.scores)
    if not sitting.places:
        result.ending = "abandoned"
    # Loading a match brings its version up to date, so it is read from the snapshot.
    rules = int(setup.answer), msgspec.json.decode(last, type=_Rules).rules_version
    logged = [Played(move.seat + 1, move.prompt, move.answer, move.rolls) for move in played]
    export.log = Log(match.seed, "", rules, result, setup.rolls, logged)
    export.log.fingerprint = fingerprint(export, export.log)
    return export


def fingerprint(export: Export, log: Log) -> str:
    """Shown on the last post. It leaves out names, which can be forgotten."""
    resigned = [player.resigned for player in export.players]
    moves = [msgspec.structs.astuple(move) for move in log.moves]
    facts = [export.game, export.options, resigned, log.seed, log.rules, log.setup, moves]
    text = json.dumps([*facts, log.result.ending, log.result.places], separators=(",", ":"), sort_keys=True)
    return sha256(text.encode()).hexdigest()[:32]


def dump(export: Export) -> bytes:
    """A line for each move, so that people can read it."""
    tree = msgspec.to_builtins(export)
    return _indented(tree, "").encode() + b"\n"


def _indented(node: object, margin: str) -> str:
    inner = margin + "  "
    if isinstance(node, dict) and node:
        lines = [f"{inner}{json.dumps(key)}: {_indented(value, inner)}" for key, value in node.items()]
        return "{\n" + ",\n".join(lines) + f"\n{margin}}}"
    if isinstance(node, list) and node and isinstance(node[0], dict):
        return "[\n" + ",\n".join(inner + json.dumps(item) for item in node) + f"\n{margin}]"
    return json.dumps(node)


def load(data: bytes) -> Export:
    if len(data) > SIZE_LIMIT:
        raise Refused(f"The file is over {SIZE_LIMIT // 10**6} MB, which is too large to be a game's export.")
    try:
        tree = json.loads(data)
    except ValueError as error:
        raise Refused(f"The file is not JSON: {error}.") from error
    except RecursionError as error:
        raise Refused("The file is nested too deeply to be a game's export.") from error
    if not isinstance(tree, dict) or tree.get("format") != FORMAT:
        raise Refused("The file is JSON, but not a game from `/export`.")
    if isinstance(version := tree.get("version"), int) and version != VERSION:
        raise Refused(f"The file's format is version {version}, and this Paddock reads version {VERSION}.")
    try:
        return msgspec.convert(tree, Export, strict=False)  # Some tools save 1 as 1.0.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"The export is malformed: {error}.") from error
