"""Points, tie-breaks and the standings. They are worked out from the tables, so a void mends them all."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from engine.club.tournaments.model import Table, Tournament

FOR_BEATING_ALL = 60  # Each rival beaten earns an equal share of this.
WIN_PER_SEAT = 10  # A win at a larger table is rarer, so it pays more. Every size averages 40 a player.


class Line(NamedTuple):
    """A player's row in the standings."""

    player: int
    rank: int  # Ties share one.
    points: int
    played: int
    wins: int
    strength: Fraction  # The points that their rivals average at a table.


def prizes(size: int) -> list[int]:
    """The points for each place at a table, best first."""
    points = [FOR_BEATING_ALL * beaten // (size - 1) for beaten in reversed(range(size))]
    points[0] += WIN_PER_SEAT * size
    return points


def table_points(table: Table) -> list[int]:
    """By seat. Tied players share the points of the places that they cover, to the nearest whole one."""
    by_place = prizes(len(table.players))
    points = []
    for player, place in zip(table.players, table.places, strict=True):
        tied = table.places.count(place)
        shared = sum(by_place[place - 1 : place - 1 + tied])
        points.append(0 if player in table.no_shows else (2 * shared + tied) // (2 * tied))
    return points


def standings(tournament: Tournament) -> list[Line]:
    """Best first. The final's players lead in its order, and whoever was removed comes last."""
    players = range(len(tournament.entrants))
    scored = [table for table in tournament.tables if table.places and table is not tournament.final]
    points: Counter[int] = Counter()
    played: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    # Each meeting: the rival, and 1 for finishing ahead of them, 0 for level or -1 for behind.
    meetings: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for table in scored:
        seats = list(zip(table.players, table.places, strict=True))
        for (player, place), earned in zip(seats, table_points(table), strict=True):
            points[player] += earned
            played[player] += 1
            wins[player] += place == 1 < max(table.places)
            meetings[player] += [
                (rival, (place < at) - (place > at)) for rival, at in seats if rival != player
            ]

    def strength_of(player: int) -> Fraction:
        averages = [Fraction(points[rival], played[rival]) for rival, _ in meetings[player]]
        return sum(averages, Fraction()) / max(1, len(averages))

    strength = [strength_of(player) for player in players]
    in_final = _final_places(tournament)
    merit = [
        (entrant.status == "removed", in_final.get(player, len(players)), -points[player], -strength[player])
        for player, entrant in enumerate(tournament.entrants)
    ]
    order = [
        (merit[player], -sum(lead for rival, lead in meetings[player] if merit[rival] == merit[player]))
        for player in players
    ]
    lines: list[Line] = []
    for at, player in enumerate(sorted(players, key=order.__getitem__), 1):
        rank = lines[-1].rank if lines and order[lines[-1].player] == order[player] else at
        lines.append(Line(player, rank, points[player], played[player], wins[player], strength[player]))
    return lines


def _final_places(tournament: Tournament) -> dict[int, int]:
    final = tournament.final
    if final is None or final.state != "finished" or len(final.no_shows) == len(final.players):
        return {}
    return dict(zip(final.players, final.places, strict=True))


def champions(tournament: Tournament) -> list[int]:
    """The players who won it. There are none if it was called off, or if nobody scored."""
    if tournament.ending not in ("played", "too_few_left"):
        return []
    lines = [line for line in standings(tournament) if tournament.entrants[line.player].status != "removed"]
    return [line.player for line in lines if line.rank == 1] if any(line.points for line in lines) else []
