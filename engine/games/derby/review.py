"""What a finished game adds to profiles, records and simulation reports."""

from engine.core.contract import Feat, Review
from engine.games.derby.state import State
from engine.games.derby.training import SESSION_FEE, cost
from engine.games.derby.view import Training


def review(state: State) -> Review:
    trainers = state.trainers
    feats = [
        Feat(seat, f"Fastest {distance} steps", -time, f"{time:.2f} turns")
        for seat, trainer in enumerate(trainers)
        for distance, time in trainer.best_times.items()
    ]
    feats += [
        Feat(seat, "Most prize money in a game", trainer.winnings, f"${trainer.winnings}")
        for seat, trainer in enumerate(trainers)
        if trainer.winnings
    ]
    return Review(
        tags=[{"build": [_build(t.bought)], "opening": [_opening(t.opening)]} for t in trainers],
        builds=[_build(trainer.bought) for trainer in trainers],
        feats=feats,
        tallies={
            "$ on speed": SESSION_FEE * sum(trainer.bought.speed for trainer in trainers),
            "$ on stamina": SESSION_FEE * sum(trainer.bought.stamina for trainer in trainers),
            "$ on entries": sum(trainer.fees for trainer in trainers),
            "$ in prizes": sum(trainer.winnings for trainer in trainers),
        },
    )


def _opening(training: Training) -> str:
    if not cost(training):
        return "No training"
    on = "both" if training.speed and training.stamina else "speed" if training.speed else "stamina"
    return f"${cost(training)} on {on}"


def _build(bought: Training) -> str:
    if not bought.stamina:
        return "Pure speed" if bought.speed else "Untrained"
    if bought.speed >= 2 * bought.stamina:
        return "Speed-led"
    return "Stamina-led" if bought.stamina >= 2 * bought.speed else "All-rounder"
