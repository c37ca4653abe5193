"""Schedules in which everybody meets everybody exactly once. A search would not always find them."""

from engine.club.tournaments.tables import Seating

# Multiplication in the field of four elements, where addition is exclusive or.
_TIMES_IN_FOUR = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def perfect_rounds(sizes: list[int]) -> list[Seating]:
    """For players numbered from 0. Empty if none is known for these tables."""
    if set(sizes) == {2}:
        return _round_robin(2 * len(sizes))
    if len(sizes) in (3, 4, 5) and set(sizes) == {len(sizes)}:
        return _lines_of_a_square(len(sizes))
    return []


def _round_robin(players: int) -> list[Seating]:
    """The last player stays put while the others move round a circle."""
    circle = players - 1
    return [
        [
            [turn, circle],
            *([(turn + step) % circle, (turn - step) % circle] for step in range(1, players // 2)),
        ]
        for turn in range(circle)
    ]


def _lines_of_a_square(side: int) -> list[Seating]:
    """Players stand in a square. A round is all the lines of one slope, and two lines cross only once."""

    def height(slope: int, x: int, start: int) -> int:
        return _TIMES_IN_FOUR[slope][x] ^ start if side == 4 else (slope * x + start) % side

    span = range(side)
    upright = [[x * side + y for y in span] for x in span]
    sloping = [[[x * side + height(slope, x, start) for x in span] for start in span] for slope in span]
    return [upright, *sloping]
