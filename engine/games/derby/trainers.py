"""Computer trainers.

Easy spends on a whim. Normal follows a sound rule of thumb, and picks the quickest named orders.
Hard plays the game out before it spends, and gives custom orders. The plans are hard with one choice forced.
"""

from random import Random

from engine.core.contract import Advice
from engine.core.prompts import Prompt
from engine.games.derby.forecast import NAMED_PLANS, Horse, expected_time, quickest_plan
from engine.games.derby.menus.orders import Move, horse_in, spell_orders
from engine.games.derby.menus.plan import spell_plan
from engine.games.derby.planner import Habit, best_training, weeks_ahead
from engine.games.derby.training import MOST_SESSIONS, REST, SESSION_FEE, cost, room_for, trained
from engine.games.derby.view import Orders, Plan, Training, View

_OPENINGS = {f"open-{dollars}": dollars for dollars in range(0, 451, SESSION_FEE)}
PLANS = ("no-stamina", *_OPENINGS)

_SOUND = Habit(for_speed=50, for_stamina=150)
_NO_STAMINA = _SOUND._replace(for_stamina=10**9)
_OUT_OF_REACH = 1.5  # Times the speed of the best rival.

# Sprints buy more ground than runs for the reserve they cost, and a full reserve regains nothing.
# So the quickest orders all open and close on a sprint, and differ in how much they save for the end.
_EXPERT_ORDERS = (
    Orders(("sprint", "sprint", "sprint", "sprint"), kick="likely"),
    Orders(("sprint", "jog", "sprint", "sprint"), kick="likely"),
    Orders(("sprint", "jog", "jog", "sprint"), kick="likely"),
)
_EXPERT_EFFORT = 1200


def choose(view: View, prompt: Prompt[Move], level: str, rng: Random) -> Advice:
    seat = view.seat
    assert seat is not None
    if view.phase == "racing":
        # Riding turn by turn would gain little, and would post a board for every turn of the race.
        orders = _orders(horse_in(view, seat), level, rng)
        return Advice(spell_orders(orders), "These are the quickest named orders, and they ride to the line.")
    why = ""
    if level == "easy":
        training = _on_a_whim(view, seat, rng)
    elif level == "normal":
        training, why = _by_rule_of_thumb(view, seat)
    else:
        training = _by_planning(view, seat, level, rng)
    plan = Plan(training, None if view.live else _orders(horse_in(view, seat, training), level, rng))
    return Advice(spell_plan(plan), why)


def _orders(horse: Horse, level: str, rng: Random) -> Orders:
    if level == "easy":
        return rng.choice(list(NAMED_PLANS.values()))
    if level == "normal":
        return quickest_plan(horse)
    return min(_EXPERT_ORDERS, key=lambda orders: expected_time(horse, orders, _EXPERT_EFFORT))


def _on_a_whim(view: View, seat: int, rng: Random) -> Training:
    spare = max(0, view.stables[seat].cash - 2 * view.fee)
    sessions = min(rng.randint(1, 3), spare // SESSION_FEE)
    free = room_for(view, seat)
    speed = free.trim(sum(rng.random() < 0.75 for _ in range(sessions))).speed
    return free.trim(speed, sessions - speed)


def _by_rule_of_thumb(view: View, seat: int) -> tuple[Training, str]:
    stable, free, week = view.stables[seat], room_for(view, seat), weeks_ahead(view)[0]
    threat = max(
        trained(rival.speed, rival.stamina, room_for(view, at).trim())[0]
        for at, rival in enumerate(view.stables)
        if at != seat and rival.out is None
    )
    if stable.speed >= _OUT_OF_REACH * threat:
        return REST, "No rival can get near your speed this week, so keep your money."
    training = _SOUND.training(week, stable.cash - view.fee, free)
    if training.stamina:
        return training, "Speed can go no higher this week, and stamina earns extra sprints."
    if training.speed:
        return (
            training,
            "Speed pays in every race to come, and this still leaves next week's entry.",
        )
    if not cost(free.trim()):
        return REST, "There is no training that you can buy this week."
    if week.fee > _SOUND.top_fee:
        return REST, "Entries are rising, so cash now counts for more than training."
    return REST, "Money is tight, so keep it for the entries."


def _by_planning(view: View, seat: int, level: str, rng: Random) -> Training:
    free = room_for(view, seat)
    if level == "no-stamina":
        free = free._replace(stamina=0)
    # Until it is capped, speed always gains more than stamina, so the only question is how much to spend.
    sums = range(0, SESSION_FEE * MOST_SESSIONS + 1, SESSION_FEE)
    if view.week == 1 and level in _OPENINGS:
        sums = range(_OPENINGS[level], _OPENINGS[level] + 1)
    plans = dict.fromkeys(free._replace(dollars=min(dollars, free.dollars)).trim() for dollars in sums)
    return best_training(view, seat, list(plans), _NO_STAMINA if level == "no-stamina" else _SOUND, rng)
