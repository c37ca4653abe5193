"""Records games under the newest rules, once, at their release: python -m tests.engine.derby.recorder"""

import json
from hashlib import sha256
from pathlib import Path
from random import Random

from engine.core.match import Match
from engine.registry import GAMES

FOLDER = Path(__file__).parent / "recorded"
MOST_WEEKS = 12


def play(match, moves):
    """A hash of all that the rules decide: what was offered, the rolls, and the standing after each move."""
    digest = sha256()
    for seat, key, answer in moves:
        offered = sorted(choice.words for choice in match.prompt(seat, key).menu().choices)
        move, standing = match.answer(seat, answer, key), match.standing()
        race = [(r.at, r.reserve, r.place) for r in match.state.race.runners] if match.state.race else []
        facts = [offered, move.answer, move.rolls, race, standing.places, standing.scores, match.awaited()]
        digest.update(json.dumps(facts).encode())
    return digest.hexdigest()[:16]


def record(game, number):
    """Each preset at each size of table, and then mixed options."""
    rng, players, seed = Random(number), 2 + number % 3, f"record {number}"
    options = {option.key: rng.choice(list(option.values)) for option in game.options} | {"reins": "orders"}
    if number < 3 * len(game.presets):
        options = dict(game.presets[number // 3].options)
    match, moves, snapshots = Match.begin(game, players, options, seed)[0], [], []
    while match.awaited() and match.state.week <= MOST_WEEKS:
        match.take_events()
        snapshots.append(match.dump().decode())
        seat = rng.choice(match.awaited())
        prompt = match.owed(seat)
        answer = match.advise(seat, prompt, rng.choice(["random", "normal", "normal"]), rng).answer
        moves.append([seat, prompt.key, match.answer(seat, answer).answer])
    recorded = {"seed": seed, "players": players, "options": options, "moves": moves}
    recorded["hash"] = play(Match.begin(game, players, options, seed)[0], moves)
    recorded["scores"] = match.standing().scores
    if number % 4 == 0:
        match.take_events()
        half = len(moves) // 2
        recorded["snapshots"] = {half: snapshots[half], len(moves): match.dump().decode()}
    return recorded


if __name__ == "__main__":
    newest = GAMES["derby"]
    with (FOLDER / f"version-{newest.rules_version}.jsonl").open("x", encoding="utf-8") as file:
        file.writelines(json.dumps(record(newest, number)) + "\n" for number in range(18))
