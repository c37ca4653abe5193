"""Measures Derby's Season against its targets, with computers on the real engine.

It is not in the default run of the benchmarks: all of it takes a core about half an hour.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from random import Random
from statistics import fmean, median
from time import process_time

from msgspec.structs import replace

from engine.core.match import Match
from engine.core.options import Options, split_options
from engine.games.derby import DERBY
from engine.games.derby.forecast import TACTICAL_PLANS
from engine.games.derby.menus.plan import spell_plan
from engine.games.derby.view import Plan, Training, View

_RERUNS = 12  # Of a week's race, for each plan, to see which was best.


@dataclass(frozen=True)
class Played:
    first: int  # The seat of the first level.
    weeks: list[View]  # The public view after each race.
    sample: tuple[bytes, dict[int, str]]  # One week, at random: the game before it, and each seat's answer.

    def share(self, seats: Sequence[int]) -> float:
        """Of the win, on average for these seats."""
        champions = self.weeks[-1].champions
        return fmean((seat in champions) / len(champions) for seat in seats)


@dataclass(frozen=True)
class Study:
    games: int
    seed: str
    options: Options

    def play(self, *levels: str) -> list[Played]:
        return [self._game(levels, number) for number in range(self.games)]

    @cached_property
    def four_hard(self) -> list[Played]:
        return self.play(*["hard"] * 4)

    def _game(self, levels: Sequence[str], number: int) -> Played:
        rng, first = Random(f"{self.seed}/{number}"), number % len(levels)
        match, _ = Match.begin(DERBY, len(levels), self.options, rng.randbytes(16).hex())
        weeks, turns = [], []
        while awaited := match.awaited():
            answers = {
                seat: match.advise(seat, match.prompts(seat)[0], levels[seat - first], rng).answer
                for seat in awaited
            }
            turns.append((match.dump(), answers))
            for seat, answer in answers.items():
                match.answer(seat, answer)
            match.take_events()
            weeks.append(replace(match.view(), race=None))
        return Played(first, weeks, rng.choice(turns))


def _rate(measure: str, shares: Sequence[float], *, least: float = 0, most: float = 1) -> bool:
    rate = fmean(shares)
    error, met = 1.96 * sqrt(rate * (1 - rate) / len(shares)), least <= rate <= most
    target = f"at least {least:.0%}" if least else f"at most {most:.0%}"
    print(
        f"  {measure}: {rate:.1%} ± {error:.1%} (target: {target}) {'met' if met else 'MISSED'}", flush=True
    )
    return met


def _habit(level: str, most: float) -> Callable[[Study], bool]:
    def measure(study: Study) -> bool:
        games = study.play(level, "hard", "hard", "hard")
        return _rate(f"{level} wins", [game.share([game.first]) for game in games], most=most)

    return measure


def _best_plans(study: Study) -> bool:
    rng = Random(study.seed)
    best = [_best_plan(*game.sample, rng) for game in study.four_hard]
    met = [_rate(f"{name} is best", [shares[name] for shares in best], least=0.1) for name in TACTICAL_PLANS]
    return all(met)


def _best_plan(snapshot: bytes, answers: dict[int, str], rng: Random) -> dict[str, float]:
    """Which plan wins one trainer the most prize money, against what its rivals really chose. Ties share."""
    seat, match = rng.choice(list(answers)), Match.load(snapshot)
    match.answer(seat, answers[seat])
    training: Training = match.view(seat).plan.training
    match = Match.load(snapshot)
    for rival in answers.keys() - {seat}:
        match.answer(rival, answers[rival])
    ready, prizes = match.dump(), Counter[str]()
    for _ in range(_RERUNS):
        seed = rng.randbytes(16).hex()
        for name, orders in TACTICAL_PLANS.items():
            match = Match.load(ready)
            match.seed = seed
            match.answer(seat, spell_plan(Plan(training, orders), match.state.terms))
            prizes[name] += match.state.trainers[seat].change
    tied = [name for name in TACTICAL_PLANS if prizes[name] == max(prizes.values())]
    return {name: (name in tied) / len(tied) for name in TACTICAL_PLANS}


def _halfway(study: Study) -> bool:
    shares = []
    for game in study.four_hard:
        stables = game.weeks[max(1, len(game.weeks) // 2) - 1].stables
        shares.append(game.share([seat for seat, stable in enumerate(stables) if stable.place == 1]))
    return _rate("the leader at halfway wins", shares, most=0.5)


def _going(study: Study) -> bool:
    """No target: it shows whether the going changes what is trained."""
    bought: dict[bool, list[int]] = {True: [], False: []}
    for game in study.four_hard:
        for number, after in enumerate(game.weeks[:6], 1):
            sessions = [stable.training.stamina for stable in after.stables if stable.out in (None, number)]
            bought[after.terms.week(number).is_soft] += sessions
    soft, good = (fmean(bought[is_soft] or [0]) for is_soft in (True, False))
    print(f"  sessions of stamina bought in a week: {soft:.2f} if it is soft, {good:.2f} if not")
    return True


def _duel(study: Study) -> bool:
    games = study.play("hard", "normal")
    return _rate("hard beats normal", [game.share([game.first]) for game in games], least=0.65)


def _length(players: int) -> Callable[[Study], bool]:
    def measure(study: Study) -> bool:
        games = study.four_hard if players == 4 else study.play(*["hard"] * players)
        weeks = median(len(game.weeks) for game in games)
        met = 6 <= weeks <= 10
        print(f"  median weeks for {players}: {weeks:g} (target: 6 to 10) {'met' if met else 'MISSED'}")
        return met

    return measure


ROWS = {
    "halfway": _halfway,
    "going": _going,
    "best": _best_plans,
    **{f"length-{players}": _length(players) for players in (4, 3, 2)},
    "duel": _duel,
    "quickest-alone": _habit("quickest-alone", 0.18),
    **{level: _habit(level, 0.25) for level in (f"only-{name.replace(' ', '-')}" for name in TACTICAL_PLANS)},
    "spend-most": _habit("spend-most", 0.25),
}


def main() -> bool:
    parser = ArgumentParser(prog="python -m benchmarks.derby_balance", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--games", type=int, default=2000, help="for each row (default: 2000)")
    parser.add_argument("--seed", default="season", help="(default: season)")
    parser.add_argument("--options", default="", help='changes to Season, such as "handicap=off"')
    args = parser.parse_args()
    if unknown := [row for row in args.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}. Choose from {', '.join(ROWS)}.")
    study = Study(args.games, args.seed, split_options(args.options))
    met = [ROWS[row](study) for row in args.rows or ROWS]
    print(f"{args.games} games a row, in {process_time():.0f} s of CPU.")
    return all(met)


if __name__ == "__main__":
    raise SystemExit(not main())
