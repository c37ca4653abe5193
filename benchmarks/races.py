"""The CPU that a Derby race takes to resolve, and that a `normal` trainer takes to plan."""

from random import Random
from statistics import median, quantiles
from time import thread_time

from benchmarks.views import report
from engine.core.answers import find_move
from engine.core.contract import MoveContext
from engine.core.dice import Dice
from engine.core.match import Match
from engine.games.derby import DERBY

_GAMES = 100


def main() -> bool:
    races: list[float] = []
    plans: list[float] = []
    for game in range(_GAMES):
        match, rng = Match.begin(DERBY, 4, {}, f"races {game}")[0], Random(game)
        while awaited := match.awaited():
            seat, prompt = awaited[0], match.prompts(awaited[0])[0]
            start = thread_time()
            answer = match.advise(seat, prompt, "normal", rng).answer
            plans.append(1e3 * (thread_time() - start))
            if len(awaited) == 1:
                races.append(_race(match, seat, answer))
            match.answer(seat, answer)
    slowest, _ = Match.begin(DERBY, 4, {}, "slowest")
    slowest.state.week = 6
    tiring = "rest custom sprint sprint sprint sprint push kick off"
    for seat in range(3):
        slowest.answer(seat, tiring)
    print(f"Season, four normal trainers, {len(races)} races, by CPU time")
    print(f"  a race, with its story: median {median(races):.2f} ms, longest {max(races):.2f} ms")
    print(
        f"  the slowest possible, 5000 steps by untrained, tired horses: {_race(slowest, 3, tiring):.1f} ms"
    )
    met = [
        report("a race, 99th percentile", quantiles(races, n=100)[-1], 2, " ms"),
        report("a plan, the longest", max(plans), 10, " ms"),
    ]
    return all(met)


def _race(match: Match, seat: int, answer: str) -> float:
    """Milliseconds to apply the last plan, on a copy of the game."""
    match = Match.load(match.dump())
    path = find_move(match.prompts(seat)[0].menu(), answer)
    assert path and path[-1].move
    start = thread_time()
    DERBY.apply(match.state, seat, path[-1].move, MoveContext(Dice(match.seed, match.drawn)))
    return 1e3 * (thread_time() - start)


if __name__ == "__main__":
    raise SystemExit(not main())
