"""Records the newest rules, before their release: python -m tests.engine.rally.record"""

import json
from dataclasses import fields
from hashlib import sha256
from pathlib import Path
from random import Random

from engine.core.match import Match
from engine.games.rally import effects
from engine.games.rally.effects import Card, Effect
from engine.games.rally.game import RALLY
from engine.games.rally.tuning import NEWEST

FOLDER = Path(__file__).with_name("recorded")
EFFECT_NAMES = {effect: name for name, effect in vars(effects).items() if isinstance(effect, Effect)}
# Players, options, and how often an answer is random.
TABLES = [
    (3, {}, 0),
    (2, {"track": "short", "bets": "off"}, 1),
    (4, {"teams": "3v1", "build": "gear", "drones": "many", "defence": "live"}, 0.3),
    (6, {"track": "long", "drones": "on"}, 0.2),
]


def digest(value):
    return sha256(repr(value).encode()).hexdigest()[:12]


def numbers(card):
    """All of a card but its wording."""
    does = [(EFFECT_NAMES[effect], effect.timing, n) for effect, n in card.effects.items()]
    return card.key, card.kind, does, card.trait, card.copies, card.slot, card.credits, card.points


def digests(rules):
    """By field, so that a field which is added later disturbs none."""
    found = {}
    for field in fields(rules):
        value = getattr(rules, field.name)
        has_cards = isinstance(value, tuple) and isinstance(value[0], Card)
        found[field.name] = digest(list(map(numbers, value)) if has_cards else value)
    return found


def result(match, moves):
    standing = match.standing()
    rolled = digest([(move.seat, move.prompt, move.rolls) for move in moves])
    return {"round": standing.round, "places": standing.places, "scores": standing.scores, "moves": rolled}


def record(game, players, options, randomness):
    seed = f"record {players}"
    match, rng, moves = Match.begin(game, players, options, seed)[0], Random(seed), []
    while awaited := match.awaited():
        level = "random" if rng.random() < randomness else "hard"
        moves.append(
            match.answer(awaited[0], match.advise(awaited[0], match.owed(awaited[0]), level, rng).answer)
        )
    answers = ", ".join(move.answer for move in moves)
    return {"seed": seed, "options": options, "answers": answers, "result": result(match, moves)}


if __name__ == "__main__":
    recorded = {"rules": digests(NEWEST), "games": [record(RALLY, *table) for table in TABLES]}
    (FOLDER / f"version-{NEWEST.version}.json").write_text(json.dumps(recorded, indent=1) + "\n", "utf-8")
