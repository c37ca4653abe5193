"""How a field divides into tables, and who takes which seat at one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil

Seating = list[list[int]]  # One round: each table's players.


def table_sizes(players: int, wanted: int, allowed: range) -> list[int]:
    """Sizes that seat everybody, differ by one at most, and stray from `wanted` as little as they can."""
    splits = [
        [players // count + (at < players % count) for at in range(count)]
        for count in range(ceil(players / allowed[-1]), players // allowed[0] + 1)
    ]

    def strays(sizes: list[int]) -> tuple[int, int]:
        return max(abs(size - wanted) for size in sizes), sum(size for size in sizes if size != wanted)

    return min(splits, key=strays)


def rotate_seats(seating: Seating, played: Iterable[Sequence[int]]) -> Seating:
    """Orders each table so that people get seats that they have not had, and early ones after late ones."""
    had: defaultdict[int, list[int]] = defaultdict(list)
    lateness: defaultdict[int, float] = defaultdict(float)
    for table in played:
        for seat, player in enumerate(table):
            had[player].append(seat)
            lateness[player] += _lateness(seat, len(table))

    def best_order(table: list[int]) -> list[int]:
        costs = {
            player: [
                had[player].count(seat) + (lateness[player] + _lateness(seat, len(table))) ** 2
                for seat in range(len(table))
            ]
            for player in table
        }
        orders = permutations(table)
        return list(min(orders, key=lambda order: sum(costs[p][seat] for seat, p in enumerate(order))))

    return [best_order(table) for table in seating]


def _lateness(seat: int, size: int) -> float:
    """From -0.5 for the first seat to 0.5 for the last."""
    return seat / (size - 1) - 0.5
