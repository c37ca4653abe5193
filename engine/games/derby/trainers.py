"""Computer trainers."""

from functools import partial
from random import Random

from engine.contract import Advice
from engine.games.derby.forecast import NAMED_PLANS, expected_time
from engine.games.derby.menus import Move, horse_in, spell_orders, spell_plan
from engine.games.derby.training import SESSION_FEE, trim
from engine.games.derby.view import Plan, Training, View
from engine.prompts import Prompt


def choose(view: View, prompt: Prompt[Move], level: str, rng: Random) -> Advice:
    seat = view.seat
    assert seat is not None
    spare = max(0, view.stables[seat].cash - 3 * view.fee) // SESSION_FEE
    sessions = min(spare, rng.randint(1, 4))
    training = trim(view, seat, Training(sessions, 0))
    orders = min(NAMED_PLANS.values(), key=partial(expected_time, horse_in(view, seat, training)))
    if view.phase == "racing":
        return Advice(spell_orders(orders), "These orders reach the line soonest.")
    return Advice(spell_plan(Plan(training, None if view.live else orders)), "Speed wins races.")
