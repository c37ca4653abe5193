"""Checks an exported game: its seed, every roll, every move and its result."""

from engine.audit.export import Export, Log, Played, Rolls, fingerprint
from engine.core.contract import AnyGame
from engine.core.dice import Dice, commitment
from engine.core.errors import Refused
from engine.core.match import UNDO, Match
from engine.host.hosted import rank
from engine.host.progress import PLAY_OUT_ROUNDS
from engine.host.results import level
from engine.registry import rules


class Difference(Exception):
    """The first place where the file is not what its seed and the rules give."""


def verify(export: Export, log: Log) -> None:
    """Plays the game again under its own rules. Raises Difference, or Refused if this Paddock lacks them."""
    if commitment(log.seed) != export.seed_hash:
        raise Difference(
            f"The seed's hash is {commitment(log.seed)}, but the file says {export.seed_hash!a}."
        )
    began, ended = log.rules
    if began != ended:
        raise Difference(f"A game keeps its rules, but the file goes from version {began} to {ended}.")
    dice = Dice(log.seed)
    _check_faces(dice, log.setup, "Setting up")
    match = _begin(rules(export.game, began), export, log)
    for number, move in enumerate(log.moves, 1):
        where = f"Move {number} (seat {move.seat}, {move.prompt!a}: {move.answer!a})"
        _check_faces(dice, move.rolls, where)
        _play(match, move, where)
    _check_result(match, export, log)
    if (actual := fingerprint(export, log)) != log.fingerprint:
        raise Difference(
            f"A move, an option or the result was changed after the game: the fingerprint is {actual}, "
            f"but the file says {log.fingerprint!a}."
        )


def _check_faces(dice: Dice, rolls: Rolls, where: str) -> None:
    for number, (sides, face) in enumerate(rolls, 1):
        if (due := dice.roll(sides)) != face:
            raise Difference(f"{where}, roll {number}: the seed gives {due} on a d{sides}, not {face}.")


def _check_dice(rolled: Rolls, logged: Rolls, where: str) -> None:
    """The faces are known to be the seed's, so only the dice themselves can differ."""
    for number, ((due, _), (sides, _)) in enumerate(zip(rolled, logged, strict=False), 1):
        if due != sides:
            raise Difference(f"{where}, roll {number}: the rules roll a d{due}, not a d{sides}.")
    if len(rolled) != len(logged):
        raise Difference(f"{where}: the rules roll {len(rolled)} dice, but the file has {len(logged)}.")


def _begin(game: AnyGame, export: Export, log: Log) -> Match:
    try:
        match, setup = Match.begin(game, len(export.players), export.options, log.seed)
    except Refused as refusal:
        raise Difference(f"Setting up: {refusal}") from refusal
    _check_dice(setup.rolls, log.setup, "Setting up")
    match.take_events()
    return match


def _play(match: Match, move: Played, where: str) -> None:
    if move.seat > len(match.stamps):
        raise Difference(f"{where}: the game has {len(match.stamps)} seats.")
    seat = move.seat - 1
    try:
        played = match.undo(seat) if move.prompt == UNDO else match.answer(seat, move.answer, move.prompt)
    except Refused as refusal:
        raise Difference(f"{where} is against the rules. The player would be told: {refusal}") from refusal
    _check_dice(played.rolls, move.rolls, where)
    if match.turn_ended:  # As the host does when it posts a board.
        match.take_events()


def _check_result(match: Match, export: Export, log: Log) -> None:
    standing, result = match.standing(), log.result
    if bool(standing.ending) != (result.ending == "finished"):
        state = "over" if standing.ending else "not over"
        raise Difference(f"After the last move the game is {state}, but its ending is {result.ending!a}.")
    if result.ending == "computers" and standing.round <= PLAY_OUT_ROUNDS:
        raise Difference(
            f"Computers play on for {PLAY_OUT_ROUNDS} rounds, but this is round {standing.round}."
        )
    earned = level(standing.places, standing.out) if result.ending == "agreed" else standing.places
    places = (
        [] if result.ending == "abandoned" else rank([player.resigned for player in export.players], earned)
    )
    if places != result.places:
        raise Difference(f"The moves give the places {places}, but the file says {result.places!a:.200}.")
    if standing.scores != result.scores:
        raise Difference(
            f"The moves give the scores {standing.scores}, but the file says {result.scores!a:.200}."
        )
