"""`paddock verify`: checks a file from `/export`, with no Discord and no database."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from engine.audit import export
from engine.audit.verify import Difference, verify
from engine.core.errors import Refused


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a finished game, saved from /export")


def run(args: Namespace) -> int:
    """Returns 1 if the file differs from what its seed and the rules give."""
    try:
        with args.file.expanduser().open("rb") as file:
            game = export.load(file.read(export.SIZE_LIMIT + 1))
    except OSError as error:
        raise Refused(f"Cannot read {args.file}: {error.strerror}.") from error
    if (log := game.log) is None:
        raise Refused(
            "That game was still running, so the file has no seed. Export it again when it is over."
        )
    try:
        verify(game, log)
    except Difference as difference:
        print(f"FAILED. {difference}")
        return 1
    rolls = len(log.setup) + sum(len(move.rolls) for move in log.moves)
    print(f"VERIFIED. The seed fits its hash, and gives all {rolls} rolls.")
    if log.result.places:
        print(f"All {len(log.moves)} moves are legal, and lead to this result:")
        for place, seat in sorted((place, seat) for seat, place in enumerate(log.result.places)):
            score = "resigned" if game.players[seat].resigned else log.result.scores[seat]
            print(f"  {place}. Seat {seat + 1}: {score}")
    else:
        print(f"All {len(log.moves)} moves are legal. The game was ended early, with no result.")
    print("Now compare these with the game's posts in Discord:")
    print(f"  First post, hash:       {game.seed_hash}")
    print(f"  Last post, fingerprint: {log.fingerprint}")
    return 0
