from collections import Counter
from itertools import combinations, product
from math import comb
from random import Random

import pytest

from engine.club.tournaments.pairing import pair_swiss, plan_league
from engine.club.tournaments.tables import rotate_seats, table_sizes

FIELDS = range(4, 65)
SEATS = range(2, 7)
# Every way that such a field divides, for a game of up to four seats and one of up to six.
SPLITS = sorted(
    {
        tuple(table_sizes(players, wanted, seats))
        for seats in (range(2, 5), SEATS)
        for players, wanted in product(FIELDS, seats)
    }
)


def league(sizes, rounds):
    return plan_league(range(sum(sizes)), list(sizes), rounds, [], Random(1))


def repeats(rounds):
    met = Counter(pair for seating in rounds for table in seating for pair in combinations(sorted(table), 2))
    return met.total() - len(met)


def repeats_at_random(sizes, rounds):
    """The expected number."""
    pairs, meetings = comb(sum(sizes), 2), sum(comb(size, 2) for size in sizes)
    return rounds * meetings - pairs * (1 - (1 - meetings / pairs) ** rounds)


def unavoidable_repeats(sizes, rounds):
    """At least those beyond all the pairs, and those of a table with more seats than round 1 had tables."""
    count = len(sizes)
    crowded = sum(comb(size // count + (at < size % count), 2) for size in sizes for at in range(count))
    return max(rounds * sum(comb(size, 2) for size in sizes) - comb(sum(sizes), 2), (rounds - 1) * crowded)


def check_round(seating, sizes):
    assert sorted(player for table in seating for player in table) == list(range(sum(sizes)))
    assert sorted(map(len, seating)) == sorted(sizes)


@pytest.mark.parametrize("seats", [range(2, 5), SEATS, range(3, 6)])
def test_every_field_divides_into_tables_that_differ_by_one_at_most(seats):
    for players, wanted in product([*FIELDS, 255, 256], seats):
        sizes = table_sizes(players, wanted, seats)
        assert sum(sizes) == players
        assert max(sizes) - min(sizes) <= 1
        assert set(sizes) <= set(seats)
        if players % wanted == 0:
            assert set(sizes) == {wanted}
        if players >= 20:
            assert max(abs(size - wanted) for size in sizes) <= 1


def test_as_few_as_possible_sit_at_an_odd_table():
    assert table_sizes(13, 4, SEATS) == [5, 4, 4]
    assert table_sizes(13, 4, range(2, 5)) == [4, 3, 3, 3]
    assert table_sizes(15, 4, SEATS) == [4, 4, 4, 3]
    assert table_sizes(7, 2, SEATS) == [3, 2, 2]


@pytest.mark.parametrize(("players", "rounds", "size"), [(16, 5, 4), (9, 4, 3), (8, 7, 2), (25, 6, 5)])
def test_no_two_meet_twice_where_a_perfect_schedule_exists(players, rounds, size):
    sizes = [size] * (players // size)
    plan = league(sizes, rounds)
    assert (len(plan), repeats(plan)) == (rounds, 0)
    for seating in plan:
        check_round(seating, sizes)


def test_every_league_seats_everyone_halves_the_avoidable_repeats_and_shares_the_odd_table():
    for sizes in SPLITS:
        plan = league(sizes, 4)
        for seating in plan:
            check_round(seating, sizes)
        least = unavoidable_repeats(sizes, 4)
        assert repeats(plan) - least <= (repeats_at_random(sizes, 4) - least) / 2 + 1e-9, sizes
        if len(set(sizes)) > 1:
            odd = min(sorted(set(sizes)), key=lambda size: size * sizes.count(size))
            turns = Counter(p for seating in plan for table in seating if len(table) == odd for p in table)
            assert max(turns.values()) < min(4, turns.total() / sum(sizes) + 2), sizes


def test_the_odd_table_goes_round_evenly_when_that_costs_no_repeat():
    plan = league([4] * 9 + [3], 6)
    turns = Counter(player for seating in plan for table in seating if len(table) == 3 for player in table)
    assert (repeats(plan), set(turns.values())) == (0, {1})


def test_a_new_plan_avoids_the_meetings_already_played():
    played = league([4] * 6, 2)
    left = [player for player in range(24) if player != 5]
    plan = plan_league(left, [4] * 5 + [3], 2, played, Random(1))
    assert repeats(played + plan) == 0
    assert sorted(player for table in plan[1] for player in table) == left


def test_every_swiss_round_seats_everyone_once():
    for sizes in SPLITS[::5]:
        ranked = Random(2).sample(range(sum(sizes)), sum(sizes))
        check_round(pair_swiss(ranked, list(sizes), league(sizes, 1), Random(1)), sizes)


def test_swiss_seats_neighbours_together_unless_they_have_met():
    ranked = [7, 6, 5, 4, 3, 2, 1, 0]
    fresh = pair_swiss(ranked, [2] * 4, [], Random(1))
    assert list(map(sorted, fresh)) == [[6, 7], [4, 5], [2, 3], [0, 1]]
    again = pair_swiss(ranked, [2] * 4, [fresh], Random(1))
    assert list(map(sorted, again)) == [[5, 7], [4, 6], [1, 3], [0, 2]]


def test_swiss_plays_on_with_the_fewest_repeats_once_they_are_unavoidable():
    played = []
    for _ in range(6):
        played.append(pair_swiss(range(4), [2, 2], played, Random(1)))
    assert repeats(played[:3]) == 0
    assert set(Counter(frozenset(table) for seating in played for table in seating).values()) == {2}


def test_seats_rotate():
    played = []
    for _ in range(4):
        played += rotate_seats([[0, 1, 2, 3]], played)
    assert all(sorted(seats) == [0, 1, 2, 3] for seats in zip(*played, strict=True))
    played = []
    for seating in league([4] * 4, 4):
        played += rotate_seats(seating, played)
    for player in range(16):
        seats = [table.index(player) for table in played if player in table]
        assert len(set(seats)) >= 3
        assert 4 <= sum(seats) <= 8
