"""Presses in a turn, story length, and CPU time for decisions: python -m tests.engine.rally.measure"""

from collections import Counter, defaultdict
from random import Random
from statistics import mean, quantiles
from time import process_time

from engine.core.answers import find_move
from engine.core.contract import fill
from engine.core.match import Match
from engine.core.prompts import read
from engine.games.rally.game import RALLY

GAMES = 100
BUSIEST = {"track": "long", "build": "gear", "drones": "many"}


def show(menu):
    return [read(menu.text), *[(read(choice.label), read(choice.detail)) for choice in menu.choices]]


def play(players, options, level, seed, found):
    """Adds a game's figures to the lists in `found`."""
    match, rng, presses = Match.begin(RALLY, players, options, seed)[0], Random(seed), 1
    rounds = Counter()
    while awaited := match.awaited():
        prompt, view = match.owed(awaited[0]), match.view()
        start = process_time()
        advice = match.advise(awaited[0], prompt, level, rng)
        read(advice.why)
        decided = process_time()
        show(prompt.menu())
        found["ms for a decision"].append(1000 * (decided - start))
        found["ms for a menu with all its text"].append(1000 * (process_time() - decided))
        presses += len(find_move(prompt.menu(), advice.answer))
        match.answer(awaited[0], advice.answer)
        if match.turn_ended:
            told = [
                event.text for event in match.take_events() if event.seat is None and not event.is_footnote
            ]
            rounds[view.round] += len(fill("\n".join(told), ["x" * 12] * players))
            found["presses in a turn"] += [presses] * (view.phase == "race")
            presses = 1
    found["characters in a round"] += [length for number, length in rounds.items() if number]


if __name__ == "__main__":
    for players, options, level in ((4, {}, "normal"), (6, {}, "normal"), (6, BUSIEST, "hard")):
        found = defaultdict(list)
        for number in range(GAMES):
            play(players, options, level, f"measure {number}", found)
        print(f"{players} {level} racers, {options or 'default options'}")
        for name, values in found.items():
            cuts = quantiles(values, n=100)
            print(f"  {name}: median {cuts[49]:.4g}, 95th percentile {cuts[94]:.4g}, most {max(values):.4g}")
        print(f"  turns of at most 8 presses: {mean(n <= 8 for n in found['presses in a turn']):.0%}")
