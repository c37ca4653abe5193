"""Records each game again under the present rules, with the first seed that ends it the same way."""

import json
from itertools import product
from pathlib import Path
from random import Random

from engine.core.match import Match
from engine.games.rally.game import RALLY

FILE = Path(__file__).with_name("recorded.json")


def record(game):
    for level, number in product(("hard", "random"), range(100)):
        seed, rng, answers = f"record {number}", Random(number), []
        match, _ = Match.begin(RALLY, len(game["places"]), game["options"], seed)
        while awaited := match.awaited():
            match.take_events()
            advice = match.advise(awaited[0], match.owed(awaited[0]), level, rng)
            answers.append(match.answer(awaited[0], advice.answer).answer)
        if any(game["last words"] in event.text for event in match.events):
            end = match.standing()
            result = {"ending": end.ending, "places": end.places, "scores": end.scores}
            return game | {"seed": seed, "answers": ", ".join(answers)} | result
    raise SystemExit(f"No game ended with {game['last words']!r}.")


if __name__ == "__main__":
    games = {name: record(game) for name, game in json.loads(FILE.read_text("utf-8")).items()}
    FILE.write_text(json.dumps(games, indent=2) + "\n", "utf-8")
