"""Calendar days for a Rally between four people in four time zones, who play whenever they look in."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from itertools import count
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks.views import report
from engine.core.match import Match
from engine.games.rally.game import RALLY

EAST_TO_WEST = (9, 1, -3, -5)  # Hours from UTC, in the order that the host seats people.
HABITS = {"three times a day": ((8, 13, 20), 6.5), "once a day": ((20,), 11)}  # Local hours, and the target.
JITTER = 0.5  # Hours either side.
SET_UP_WAITS = 2


class Played(NamedTuple):
    days: float
    set_up_days: float
    set_up_waits: int  # The times that the game turned to somebody who was not already awaited.
    rounds: int


def visits(seat: int, offset: int, hours: Sequence[int], rng: Random) -> Iterator[tuple[float, int]]:
    """Hours after a midnight in UTC."""
    for day in count(-1):
        for hour in hours:
            yield 24 * day + hour - offset + rng.uniform(-JITTER, JITTER), seat


def play(seed: str, hours: Sequence[int], offsets: Sequence[int], options: Mapping[str, str]) -> Played:
    """`normal` computers choose the moves."""
    rng, clock = Random(seed), Random(f"clock {seed}")
    match, _ = Match.begin(RALLY, len(offsets), options, seed)
    start, started, waits = clock.uniform(0, 24), 0.0, 1
    for now, seat in merge(*[visits(seat, offset, hours, clock) for seat, offset in enumerate(offsets)]):
        while now >= start and (prompt := match.owed(seat)):
            awaited, is_set_up = match.awaited(), not match.standing().round
            match.answer(seat, match.advise(seat, prompt, "normal", rng).answer, prompt.key)
            if is_set_up:
                started = now
                waits += not match.standing().round and not set(match.awaited()) <= set(awaited)
        if not match.awaited():
            break
    return Played((now - start) / 24, (started - start) / 24, waits, match.standing().round)


def main() -> bool:
    parser = ArgumentParser(prog="python -m benchmarks.days", description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--any-order", action="store_true", help="seat people at random")
    args = parser.parse_args()
    options, met = dict(text.split("=") for text in args.option), []
    for habit, (hours, target) in HABITS.items():
        games = []
        for number in range(args.games):
            offsets = Random(number).sample(EAST_TO_WEST, 4) if args.any_order else EAST_TO_WEST
            games.append(play(f"days {number}", hours, offsets, options))
        days, set_up_days, waits, rounds = zip(*games, strict=True)
        print(f"Looking in {habit}: a median of {median(rounds):g} rounds in {args.games} games")
        print(f"  mean: {mean(days):.1f} days, with {mean(set_up_days):.1f} of set-up")
        met.append(report("median", median(days), target, " days"))
        met.append(report("waits in set-up", max(waits), SET_UP_WAITS, ""))
    return all(met)


if __name__ == "__main__":
    raise SystemExit(not main())
