"""Checks what an organiser asks for, and works out how long its tables may take."""

from engine.club.tournaments.model import Pairing, Terms
from engine.core.contract import AnyGame
from engine.core.errors import Refused
from engine.core.options import Preset, settle

USUAL_ROUNDS, MOST_ROUNDS = 4, 15
USUAL_TABLE = 4
LONGEST_NAME = 50

_OVERRUN = 3  # A table may take this many times as long as is usual.
_SHORTEST_OVERLAPPING_TURN = 3600  # On a shorter clock, nobody can play at two tables at once.


def read_name(text: str) -> str:
    name = " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(f"A tournament's name takes 1 to {LONGEST_NAME} characters.")
    return name


def settle_terms(
    game: AnyGame,
    preset: Preset,
    pace: str,
    turn_seconds: float | None,
    *,
    pairing: Pairing = "league",
    rounds: int = USUAL_ROUNDS,
    table_size: int | None = None,
    has_final: bool = True,
    repeats: bool = False,
) -> Terms:
    options = settle(game.options, preset.options)
    seats = game.seats(options)
    # With fewer sizes than this, some fields would not divide into tables.
    seats_any_field = seats[0] >= 2 and seats[-1] >= 2 * seats[0] - 1
    if not seats_any_field or len(set(game.teams(seats[-1], options))) < seats[-1]:
        raise Refused(
            f"{preset.label} has teams or a fixed table, and a tournament ranks single players at tables "
            "of any size. Choose another preset."
        )
    if turn_seconds is None:
        raise Refused("A tournament needs a pace with deadlines, or it might never end.")
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refused(f"A tournament has 1 to {MOST_ROUNDS} rounds.")
    if table_size is None:
        table_size = min(max(USUAL_TABLE, seats[0]), seats[-1])
    if table_size not in seats:
        raise Refused(f"A table of {game.title} seats {seats[0]} to {seats[-1]}.")
    # People answer well within a turn's time, and the sooner the more often a game comes back to them.
    usual_length = turn_seconds * (3 + game.waits(table_size, options) / 6)
    return Terms(
        game=game.key,
        options=options,
        preset=preset.label,
        pace=pace,
        pairing=pairing,
        rounds=rounds,
        table_size=table_size,
        fewest_seats=seats[0],
        most_seats=seats[-1],
        has_final=has_final,
        repeats=repeats,
        overlaps=pairing == "league" and turn_seconds >= _SHORTEST_OVERLAPPING_TURN,
        usual_length=usual_length,
        longest_length=usual_length * _OVERRUN,
    )
