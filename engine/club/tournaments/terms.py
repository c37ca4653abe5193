"""Checks what an organiser asks for, and works out how long its tables may take."""

from msgspec.structs import replace

from engine.club.tournaments.model import Pairing, Terms
from engine.core.errors import Refused
from engine.host.terms import TURN_SECONDS
from engine.host.terms import Terms as GameTerms

USUAL_ROUNDS, MOST_ROUNDS = 4, 15
USUAL_TABLE = 4
LONGEST_NAME = 50

_OVERRUN = 3  # A table may take this many times as long as is usual.


def read_name(text: str) -> str:
    name = " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(f"A tournament's name takes 1 to {LONGEST_NAME} characters.")
    return name


def settle_terms(
    each_game: GameTerms,
    *,
    pairing: Pairing = "league",
    rounds: int = USUAL_ROUNDS,
    table_size: int | None = None,
    has_final: bool = True,
    repeats: bool = False,
) -> Terms:
    game, options, seats = each_game.game, each_game.options, each_game.seats
    turn_seconds = TURN_SECONDS[each_game.pace]
    # With fewer sizes than this, some fields would not divide into tables.
    seats_any_field = seats[0] >= 2 and seats[-1] >= 2 * seats[0] - 1
    if not seats_any_field or len(set(game.teams(seats[-1], options))) < seats[-1]:
        raise Refused(
            f"{each_game.preset} has teams or a fixed table, and a tournament ranks single players at tables "
            "of any size. Choose another preset."
        )
    if turn_seconds is None:
        raise Refused("A tournament needs a pace with deadlines, or it might never end. Choose a `pace`.")
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refused(f"A tournament has 1 to {MOST_ROUNDS} rounds.")
    if table_size is None:
        table_size = min(max(USUAL_TABLE, seats[0]), seats[-1])
    if table_size not in seats:
        raise Refused(f"A table of {game.title} seats {seats[0]} to {seats[-1]}.")
    # People answer well within a turn's time, and the sooner the more often a game comes back to them.
    usual_length = turn_seconds * (3 + game.waits(table_size, options) / 6)
    return Terms(
        each_game=replace(each_game, rated=True, level="normal"),
        pairing=pairing,
        rounds=rounds,
        table_size=table_size,
        has_final=has_final,
        repeats=repeats,
        overlaps=pairing == "league" and not each_game.is_live,  # Nobody can play two live games at once.
        usual_length=usual_length,
        longest_length=usual_length * _OVERRUN,
    )
