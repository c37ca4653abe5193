"""Ratings from finishes between people, by openskill's Bradley-Terry model with full pairing."""

from collections.abc import Iterator, Sequence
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


def is_contest(finishes: Sequence[Finish]) -> bool:
    """Whether people played against each other."""
    return len({finish.team for finish in finishes}) > 1


def meetings(finishes: Sequence[Finish]) -> Iterator[tuple[Finish, Finish]]:
    """Each pair of opponents, both ways round."""
    return ((one, other) for one, other in permutations(finishes, 2) if one.team != other.team)


def rate(finishes: Sequence[Finish], before: Sequence[Rating]) -> list[Rating]:
    """The ratings after a contest. Both lists are in the same order."""
    # Whoever resigns has a place of their own, and so leaves their team.
    sides: dict[tuple[int, int], list[int]] = {}
    for at, finish in enumerate(finishes):
        sides.setdefault((finish.place, finish.team), []).append(at)
    size = max(map(len, sides.values()))
    teams = [_team([before[at] for at in side], size) for side in sides.values()]
    places: list[float] = [place for place, _ in sides]
    after = list(before)
    for place, side, team in zip(places, sides.values(), _model.rate(teams, places), strict=True):
        won = place == min(places) < max(places)
        for at, rated in zip(side, team, strict=False):
            after[at] = Rating(rated.mu, rated.sigma, before[at].games + 1, before[at].wins + won)
    return after


def _team(ratings: list[Rating], size: int) -> list[BradleyTerryFullRating]:
    """The model adds up a team's skill, so a short side is filled with its own average.

    Otherwise a person with a computer for a partner would be a long shot against any pair, and well paid.
    """
    team = [_model.rating(rating.mu, rating.sigma) for rating in ratings]
    mu = sum(rating.mu for rating in ratings) / len(ratings)
    sigma = sqrt(sum(rating.sigma**2 for rating in ratings) / len(ratings))
    return team + [_model.rating(mu, sigma) for _ in range(size - len(team))]
