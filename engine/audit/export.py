"""A game as a JSON file. docs/fair-dice.md describes the format."""

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.dice import commitment
from engine.core.errors import Refused
from engine.core.match import Match, Move
from engine.host.hosted import HostedGame

FORMAT = "paddock-game"
VERSION = 2
SIZE_LIMIT = 4_000_000

Count = Annotated[int, Meta(ge=0, le=2**53)]
Positive = Annotated[int, Meta(ge=1, le=2**53)]
Words = Annotated[str, Meta(max_length=200)]
Rolls = list[tuple[Positive, Count]]  # Sides, and the face that came up.
Ending = Literal["finished", "computers", "agreed", "abandoned"]

_ENDINGS: dict[str, Ending] = {"finished": "finished", "computers": "computers", "agreed": "agreed"}


class Player(Struct):
    name: Words
    resigned: Count  # 1 for the first to resign, and so on to those who stopped playing. Else 0.


class Played(Struct):
    seat: Positive
    prompt: Words
    answer: Words
    rolls: Rolls


class Result(Struct):
    ending: Ending
    places: list[Positive]
    scores: list[Words]


class Log(Struct):
    """What stays secret until the game is over."""

    seed: Annotated[str, Meta(pattern=r"\A[ -~]{1,64}\Z")]
    fingerprint: Words
    rules: tuple[Count, Count]  # The version under which the game began and ended, which is the same.
    result: Result
    setup: Rolls
    moves: list[Played]


class Export(Struct):
    format: str
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    game: Words
    number: Count
    options: dict[Words, Words]
    players: Annotated[list[Player], Meta(min_length=1, max_length=10)]
    seed_hash: Words
    log: Log | None  # None while the game runs.


def outline(game: HostedGame, match: Match, names: Sequence[str]) -> Export:
    """Only what the first post showed. Answers are secret plans, and rolls shuffle decks."""
    forfeits = [placing.forfeit for placing in game.result.placings] if game.result else []
    forfeits = forfeits or [seat.resigned for seat in game.seats]
    players = [Player(name, forfeit) for name, forfeit in zip(names, forfeits, strict=True)]
    return Export(FORMAT, VERSION, match.key, game.id, match.options, players, commitment(match.seed), None)


def in_full(game: HostedGame, match: Match, names: Sequence[str], moves: Sequence[Move]) -> Export:
    """A game that is over."""
    assert game.result and game.standing
    export, (setup, *played) = outline(game, match, names), moves
    ending = _ENDINGS[game.result.ending] if game.result.placings else "abandoned"
    result = Result(ending, game.result.places, game.standing.scores)
    logged = [Played(move.seat + 1, move.prompt, move.answer, move.rolls) for move in played]
    rules = match.rules_version, match.rules_version
    export.log = Log(match.seed, game.result.fingerprint, rules, result, setup.rolls, logged)
    return export


def seal(game: HostedGame, match: Match, moves: Sequence[Move]) -> None:
    """Gives a game that has just ended its fingerprint."""
    export = in_full(game, match, [""] * len(game.seats), moves)
    assert game.result and export.log
    game.result = replace(game.result, fingerprint=fingerprint(export, export.log))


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
    if isinstance(version := tree.get("version"), int) and not 1 <= version <= VERSION:
        raise Refused(f"The file's format is version {version}, and this Paddock reads up to {VERSION}.")
    try:
        return msgspec.convert(tree, Export, strict=False)  # Some tools save 1 as 1.0.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"The export is malformed: {error}.") from error
