"""Who plays whom. Both systems deal tables, then swap players between them to avoid repeated meetings."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, cycle, islice
from math import ceil, inf
from random import Random

from engine.club.tournaments.designs import perfect_rounds
from engine.club.tournaments.tables import Seating

_REPEAT = 1.0  # The cost of meeting again.
_EACH_FURTHER_REPEAT = 0.05
_ODD_TABLE = 0.4  # Somebody may get an odd table out of turn, if that saves a repeat.
_WIDEST_GAP = 0.02  # The cost, in a Swiss round, of the first meeting the last.
_REACH = 20  # A player may swap with those this near in the order, which keeps large fields quick.
_SWEEPS, _TRIES = 80, 1500  # The search ends after this many passes over the seats, or seats tried.
_HEAT = 0.15  # At first a swap may cost about this much for each seat at a table, to get out of dead ends.


def plan_league(
    players: Sequence[int], sizes: list[int], rounds: int, played: Sequence[Seating], rng: Random
) -> list[Seating]:
    """The next `rounds` rounds, in which people meet as many different rivals as they can."""
    if not played and (perfect := perfect_rounds(sizes)):
        return [_named(seating, players) for seating in islice(cycle(perfect), rounds)]
    search = _Search(players, sizes, played, gap_cost=0)
    for _ in range(rounds):
        search.deal(rng.sample(range(len(players)), len(players)))
    return [_named(seating, players) for seating in search.improve(rng)]


def pair_swiss(ranked: Sequence[int], sizes: list[int], played: Sequence[Seating], rng: Random) -> Seating:
    """One round, with neighbours in the standings together unless they have met. The top table is first."""
    search = _Search(ranked, sizes, played, gap_cost=_WIDEST_GAP / len(ranked) ** 2)
    search.deal(range(len(ranked)))
    return _named(sorted(search.improve(rng)[0], key=min), ranked)


def _named(seating: Seating, players: Sequence[int]) -> Seating:
    return [[players[at] for at in table] for table in seating]


def _odd_size(sizes: Sequence[int]) -> int | None:
    """The size at which fewer players sit, if there are two."""
    return min(sorted(set(sizes)), key=lambda size: size * sizes.count(size)) if len(set(sizes)) > 1 else None


class _Search:
    """Simulated annealing over whole rounds. Players are numbered by their place in the given order."""

    def __init__(
        self, players: Sequence[int], sizes: list[int], played: Sequence[Seating], gap_cost: float
    ) -> None:
        self._everyone = range(len(players))
        self._sizes, self._odd_size = sizes, _odd_size(sizes)
        self._rounds: list[Seating] = []
        self._met = [[0] * len(players) for _ in players]
        self._gaps = [gap_cost * gap**2 for gap in self._everyone]
        # What one more meeting of each pair would cost, and what their latest did.
        self._next = [[self._gaps[abs(a - b)] for b in self._everyone] for a in self._everyone]
        self._latest = [[0.0] * len(players) for _ in players]
        self._odd_tables: Counter[int] = Counter()
        self._played = len(played)
        self._most_odd_tables = 0
        numbers = {player: at for at, player in enumerate(players)}
        for seating in played:
            odd_size = _odd_size([len(table) for table in seating])
            for table in seating:
                still_in = [numbers[player] for player in table if player in numbers]
                self._sit(still_in, is_odd=len(table) == odd_size)

    def deal(self, order: Sequence[int]) -> None:
        """Adds a round. The odd tables go to those who have had them least, lowest placed first."""
        odd_seats = sum(size for size in self._sizes if size == self._odd_size)
        due = set(sorted(order, key=lambda player: (self._odd_tables[player], -player))[:odd_seats])
        odd, usual = (p for p in order if p in due), (p for p in order if p not in due)
        seating = [list(islice(odd if size == self._odd_size else usual, size)) for size in self._sizes]
        for table in seating:
            self._sit(table, is_odd=len(table) == self._odd_size)
        self._rounds.append(seating)
        # One more than a fair share at most, and not every round unless there are only two.
        share = ceil(self._odd_tables.total() / len(order))
        self._most_odd_tables = min(share + 1, max(2, self._played + len(self._rounds) - 1))

    def improve(self, rng: Random) -> list[Seating]:
        """The cheapest rounds that the search came across."""
        homes = [{player: table for table in seating for player in table} for seating in self._rounds]
        best, lowest, cost, tries = self._copy(), 0.0, 0.0, 0
        for sweep in range(_SWEEPS):
            heat = _HEAT * self._sizes[0] * max(0, 1 - 1.5 * max(sweep / _SWEEPS, tries / _TRIES))
            lowest_before, saw_a_repeat = lowest, False
            one_turn_ahead = 1 + min(self._odd_tables[player] for player in self._everyone)
            for home in homes:
                for player in self._everyone:
                    burden = self._burden(player, home[player])
                    if tries < _TRIES and (burden or self._odd_tables[player] > one_turn_ahead):
                        tries += 1
                        saw_a_repeat |= burden >= _REPEAT
                        allowance = heat * rng.expovariate(1) if burden >= _REPEAT else 0
                        cost += self._swap_best(player, home, allowance, rng)
                        if cost < lowest - 1e-9:
                            best, lowest = self._copy(), cost
            if lowest == lowest_before and not saw_a_repeat:
                break
        return best

    def _copy(self) -> list[Seating]:
        return [[list(table) for table in seating] for seating in self._rounds]

    def _burden(self, player: int, table: list[int]) -> float:
        return sum(map(self._latest[player].__getitem__, table))

    def _swap_best(self, a: int, home: dict[int, list[int]], allowance: float, rng: Random) -> float:
        """Makes the player's best swap, if it costs no more than the allowance. Returns what it cost."""
        mine, next_of_a = home[a], self._next[a]
        burden = self._burden(a, mine)
        swaps = [
            (
                sum(map(next_of_a.__getitem__, home[b]))
                + sum(map(self._next[b].__getitem__, mine))
                - 2 * next_of_a[b]
                - burden
                - self._burden(b, home[b])
                + self._unfairness(a, mine, b, home[b]),
                b,
            )
            for b in self._everyone[max(0, a - _REACH) : a + _REACH + 1]
            if home[b] is not mine
        ]
        affordable = [swap for swap in swaps if swap[0] <= allowance]
        if not affordable:
            return 0
        # A little noise, so that the search does not keep making and unmaking one swap.
        cost, b = min(affordable, key=lambda swap: swap[0] + 4 * allowance * rng.random())
        theirs = home[b]
        self._replace(mine, a, b)
        self._replace(theirs, b, a)
        home[a], home[b] = theirs, mine
        return cost

    def _unfairness(self, a: int, mine: list[int], b: int, theirs: list[int]) -> float:
        """What a swap adds to the cost of the odd tables, which is by the square of each player's count."""
        if len(mine) == len(theirs):
            return 0
        giver, taker = (a, b) if len(mine) == self._odd_size else (b, a)
        if self._odd_tables[taker] >= self._most_odd_tables:
            return inf
        return 2 * _ODD_TABLE * (self._odd_tables[taker] - self._odd_tables[giver] + 1)

    def _sit(self, table: list[int], *, is_odd: bool) -> None:
        for a, b in combinations(table, 2):
            self._meet(a, b, 1)
        if is_odd:
            self._odd_tables.update(table)

    def _replace(self, table: list[int], leaving: int, coming: int) -> None:
        table.remove(leaving)
        for other in table:
            self._meet(leaving, other, -1)
            self._meet(coming, other, 1)
        table.append(coming)
        if len(table) == self._odd_size:
            self._odd_tables[leaving] -= 1
            self._odd_tables[coming] += 1

    def _meet(self, a: int, b: int, change: int) -> None:
        met = self._met[a][b] = self._met[b][a] = self._met[a][b] + change
        gap = self._gaps[abs(a - b)]
        self._next[a][b] = self._next[b][a] = gap + _cost_of_meeting(met + 1)
        self._latest[a][b] = self._latest[b][a] = gap + _cost_of_meeting(met)


def _cost_of_meeting(number: int) -> float:
    return _REPEAT + _EACH_FURTHER_REPEAT * (number - 2) if number > 1 else 0
