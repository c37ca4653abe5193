"""Ratings from finishes between people, by openskill's Bradley-Terry model with full pairing."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from math import sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

ESTABLISHED = 5  # Games. With fewer, a rating is provisional.

_START, _SCALE, _CAUTION = 1000, 20, 3
# Plackett-Luce, the library's default, gave third place as much as two tied winners.
_model = BradleyTerryFull()


class Rating(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma
    games: int = 0
    wins: int = 0

    @property
    def points(self) -> int:
        """What players see: a skill that they almost surely have, so one lucky game does not top a table."""
        return round(_START + _SCALE * (self.mu - _CAUTION * self.sigma))


class Finish(NamedTuple):
    """A person's part in a result. Computers have none."""

    member: int
    place: int
    team: int
    is_counted: bool = True  # If not, they only add to their team's strength.
    is_undecided: bool = False  # Two who were still in when the game was cut short did not meet.


def meetings(finishes: Sequence[Finish]) -> Iterator[tuple[Finish, Finish]]:
    """Each pair of opponents between whom something was decided, both ways round."""
    for one, other in permutations((finish for finish in finishes if finish.is_counted), 2):
        if one.team != other.team and not (one.is_undecided and other.is_undecided):
            yield one, other


def rate(finishes: Sequence[Finish], before: Sequence[Rating]) -> list[Rating | None]:
    """The ratings after a contest, in the same order. None for those who met nobody.

    Each is rated with their whole team's strength, by their own place against each other team's best.
    So a resignation counts against the one who resigned, and changes nothing for a partner.
    """
    teams: dict[int, list[int]] = {}
    for at, finish in enumerate(finishes):
        teams.setdefault(finish.team, []).append(at)
    size = max(map(len, teams.values()))

    @cache  # Unless somebody is placed apart from their team, everybody asks the same.
    def outcome(places: tuple[tuple[int, int], ...]) -> dict[int, BradleyTerryFullRating]:
        sides = [_team([before[at] for at in teams[team]], size) for team, _ in places]
        rated = zip(places, _model.rate(sides, [place for _, place in places]), strict=True)
        return {at: one for (team, _), side in rated for at, one in zip(teams[team], side, strict=False)}

    after: list[Rating | None] = []
    for at, (finish, old) in enumerate(zip(finishes, before, strict=True)):
        rivals = _rival_teams(finish, finishes)
        if not rivals:
            after.append(None)
            continue
        places = rivals | {finish.team: finish.place}
        rated = outcome(tuple((team, places[team]) for team in teams if team in places))[at]
        won = finish.place <= min(rivals.values()) and finish.place < max(rivals.values())
        new = Rating(rated.mu, rated.sigma, old.games + 1, old.wins + won)
        after.append(new._replace(mu=old.mu, sigma=old.sigma) if won and new.points < old.points else new)
    return after


def _rival_teams(own: Finish, finishes: Sequence[Finish]) -> dict[int, int]:
    """The best place of each team that this player met."""
    best: dict[int, Finish] = {}
    for finish in sorted(finishes, key=lambda finish: finish.place):
        best.setdefault(finish.team, finish)
    met = {other.team for one, other in meetings(finishes) if one == own}
    return {team: best[team].place for team in met if not (own.is_undecided and best[team].is_undecided)}


def _team(ratings: list[Rating], size: int) -> list[BradleyTerryFullRating]:
    """The model adds up a team's skill, so a short side is filled with its own average.

    Otherwise a person with a computer for a partner would be a long shot against any pair, and well paid.
    """
    team = [_model.rating(rating.mu, rating.sigma) for rating in ratings]
    mu = sum(rating.mu for rating in ratings) / len(ratings)
    sigma = sqrt(sum(rating.sigma**2 for rating in ratings) / len(ratings))
    return team + [_model.rating(mu, sigma) for _ in range(size - len(team))]
