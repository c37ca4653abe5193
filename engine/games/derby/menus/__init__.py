"""A trainer's decisions. Each menu is built from the trainer's own view."""

from functools import partial

from engine.core.prompts import Menu, Prompt
from engine.games.derby.menus.orders import Move
from engine.games.derby.menus.plan import training_menu
from engine.games.derby.menus.reins import gait_menu
from engine.games.derby.menus.typed import explain, tidy
from engine.games.derby.state import State, awaited, has_a_say, racing, view
from engine.games.derby.view import TIRED_BELOW

_PLAN_HINT = "Training lasts all game, and speed is the best buy at first. Fewer turns means a faster race."
_GAIT_HINT = (
    f"Sprints and runs drain your reserve. Below {TIRED_BELOW} your horse plods to the line, "
    "so keep above that until the last sprint."
)


def prompts(state: State, seat: int) -> list[Prompt[Move]]:
    if not has_a_say(state, seat):
        return []
    riding = racing(state) is not None

    def menu() -> Menu[Move]:
        return (gait_menu if riding else training_menu)(view(state, seat), seat)

    if not awaited(state, seat):
        title = "Change my gait" if riding else "Change my plan"
        prompt = Prompt("orders", title, menu, optional=True, is_orders=True)
    elif riding:
        prompt = Prompt("gait", "Choose a gait", menu, _GAIT_HINT)
    else:
        prompt = Prompt("plan", "Plan the week", menu, _PLAN_HINT)
    if not riding:
        prompt.tidy = partial(tidy, state.terms)
        prompt.explain = lambda text: explain(view(state, seat), seat, text)
    return [prompt]
