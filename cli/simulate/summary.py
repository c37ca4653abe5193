"""Adds games up into win rates, lengths and totals."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist, median
from typing import Any, NamedTuple

from cli.simulate.play import Failure, Played, Study

_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    label: str
    rate: float
    low: float
    high: float
    played: int


@dataclass
class _Record:
    wins: float = 0
    played: int = 0

    def rate(self, label: str) -> Rate:
        """With Wilson's 95% interval, which stays sound near 0% and 100%."""
        rate, spread = self.wins / self.played, _Z**2 / self.played
        centre = (rate + spread / 2) / (1 + spread)
        reach = sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
        return Rate(label, rate, max(0, centre - reach), min(1, centre + reach), self.played)


class Summary:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.games = 0
        self.failures: list[Failure] = []
        self.rounds: list[int] = []  # Of each finished game.
        self.wins = [0.0] * len(study.players)
        self.endings: Counter[str] = Counter()
        self._tallies: defaultdict[str, float] = defaultdict(float)
        self._records: defaultdict[str, defaultdict[str, _Record]] = defaultdict(lambda: defaultdict(_Record))

    def add(self, game: Played | Failure) -> None:
        self.games += 1
        if isinstance(game, Failure):
            self.failures.append(game)
            return
        standing, review = game.standing, game.review
        if review is None or standing.ending is None:
            return
        self.rounds.append(standing.round)
        self.endings[standing.ending] += 1
        for name, amount in review.tallies.items():
            self._tallies[name] += amount
        for seat, entrant in enumerate(game.entrants):
            won = 1 / standing.places.count(1) if standing.places[seat] == 1 else 0
            self.wins[entrant] += won
            tags = {"level": [self.study.players[entrant]], "seat": [f"Seat {seat + 1}"], **review.tags[seat]}
            for kind, labels in tags.items():
                for label in dict.fromkeys(labels):
                    record = self._records[kind][label]
                    record.wins += won
                    record.played += 1

    @property
    def unfinished(self) -> int:
        return self.games - len(self.rounds) - len(self.failures)

    @property
    def rounds_median(self) -> float | None:
        return median(self.rounds) if self.rounds else None

    @property
    def rounds_p95(self) -> int | None:
        return sorted(self.rounds)[ceil(0.95 * len(self.rounds)) - 1] if self.rounds else None

    def rates(self) -> dict[str, list[Rate]]:
        """By kind of tag. Seats are in order, and all else has the surest winners first."""
        sections = {}
        for kind, records in self._records.items():
            rates = sorted(record.rate(label) for label, record in records.items())
            sections[kind] = rates if kind == "seat" else sorted(rates, key=lambda rate: -rate.low)
        return sections

    def tallies(self) -> dict[str, float]:
        """The mean of each, for a finished game."""
        return {name: total / len(self.rounds) for name, total in self._tallies.items()}

    def as_json(self) -> dict[str, Any]:
        study = self.study
        return {
            "game": study.key,
            "seed": study.seed,
            "players": study.players,
            "options": study.options,
            "games": self.games,
            "finished": len(self.rounds),
            "unfinished": self.unfinished,
            "failed": len(self.failures),
            "rounds_median": self.rounds_median,
            "rounds_p95": self.rounds_p95,
            "wins": self.wins,
            "rates": {kind: [rate._asdict() for rate in rates] for kind, rates in self.rates().items()},
            "endings": dict(self.endings.most_common()),
            "tallies": self.tallies(),
        }
