"""For the conformance suite: a trainer's plan, last week's orders and the gait being held are secret."""

from engine.games.derby.gaits import GAITS
from engine.games.derby.view import Orders, Plan, Rein, Training


def disguise(state, seat, rng):
    def orders():
        return Orders(tuple(rng.choices(GAITS, k=4)), rng.random() < 0.5, rng.choice(["off", "likely"]))

    trainer = state.trainers[seat]
    if trainer.plan:
        training = Training(int(not trainer.plan.training.speed), rng.randint(0, 2))
        trainer.plan = Plan(training, None if state.terms.live else orders())
    if trainer.previous and not state.terms.live:
        trainer.previous = Plan(trainer.previous.training, orders())
    if trainer.rein:
        trainer.rein = rng.choice([Rein(rng.choice(GAITS), trainer.rein.turns + 1), Rein(orders=orders())])
