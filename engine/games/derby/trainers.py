"""Computer trainers.

Easy spends on a whim. Normal follows a sound rule of thumb, and can say why. Hard plays the game out before
it spends, and weighs many guesses at its rivals' attacks. The plans are hard with one choice forced.
"""

from random import Random

from engine.core.contract import Advice, who
from engine.core.phrases import counted
from engine.core.prompts import Prompt, Text, read
from engine.games.derby.forecast import (
    PLAIN_PLANS,
    TACTICAL_PLANS,
    Horse,
    expected_time,
    horse_in,
    named_plans,
    quickest_plan,
)
from engine.games.derby.jockeys import BY_ATTACK, as_last_week, best_attack, likely_fields
from engine.games.derby.menus.orders import Move, spell_orders
from engine.games.derby.menus.plan import spell_plan
from engine.games.derby.planner import Habit, best_training
from engine.games.derby.previews import cash_left
from engine.games.derby.tactics import fortune_of, free_sprints
from engine.games.derby.training import MOST_SESSIONS, REST, SESSION_FEE, cost, room_for, trained
from engine.games.derby.view import Orders, Plan, Training, View

_OPENINGS = {f"open-{dollars}": dollars for dollars in range(0, 451, SESSION_FEE)}
_RIDES = {f"only-{name.replace(' ', '-')}": orders for name, orders in (TACTICAL_PLANS | PLAIN_PLANS).items()}
PLANS = ("quickest-alone", *_RIDES, "spend-most", "no-stamina", *_OPENINGS)

_OUT_OF_REACH = 1.5  # Times the speed of the best rival.
_KEPT_FOR_STAMINA = 150  # Dollars.
_NEVER = 10**9  # Dollars.
_FIELDS = 6  # That hard imagines. More would make it easier to predict.

# Sprints buy more ground than runs for the reserve they cost, and a full reserve regains nothing.
# So without tactics the quickest orders all open and close on a sprint, and differ in what they save.
_EXPERT_ORDERS = (
    Orders(("sprint", "sprint", "sprint", "sprint"), kick="likely"),
    Orders(("sprint", "jog", "sprint", "sprint"), kick="likely"),
    Orders(("sprint", "jog", "jog", "sprint"), kick="likely"),
)
_EXPERT_EFFORT = 1200


def choose(view: View, prompt: Prompt[Move], level: str, rng: Random) -> Advice:
    seat, terms = view.seat, view.terms
    assert seat is not None
    if view.phase == "racing":
        # Riding turn by turn would gain little, and would post a board for every turn of the race.
        orders, why = _orders(view, seat, horse_in(view, seat), level, rng)
        return Advice(spell_orders(orders, terms), why)
    training, reason = _training(view, seat, level, rng)
    if terms.live:
        return Advice(spell_plan(Plan(training), terms), reason)
    orders, why = _orders(view, seat, horse_in(view, seat, training), level, rng)
    return Advice(spell_plan(Plan(training, orders), terms), lambda: f"{reason}\n{read(why)}")


def _orders(view: View, seat: int, horse: Horse, level: str, rng: Random) -> tuple[Orders, Text]:
    terms, rivals = view.terms, view.rivals(seat)
    if level == "easy":
        return rng.choice(list(named_plans(terms).values())), ""
    if level in _RIDES:
        return _RIDES[level], ""
    if level == "quickest-alone" or (level == "normal" and not terms.tactics):
        return quickest_plan(horse, terms), "These orders use the reserve best, and never tire the horse."
    if not terms.tactics:
        return min(_EXPERT_ORDERS, key=lambda orders: expected_time(horse, orders, _EXPERT_EFFORT)), ""
    fields = (
        [as_last_week(view, rivals, rng)] if level == "normal" else likely_fields(view, rivals, _FIELDS, rng)
    )
    attack = best_attack(view, horse, rivals, fields)
    return BY_ATTACK[attack], lambda: _why_attack(view, attack, dict(zip(rivals, fields[0], strict=True)))


def _why_attack(view: View, attack: int, guesses: dict[int, int]) -> str:
    fortune = fortune_of(attack, guesses.values())
    free = counted(free_sprints(view.terms.rules, fortune), "free sprint")
    if fortune == "slipstream":
        rival = next(rival for rival, guess in guesses.items() if guess == attack - 1)
        again = ", as last week" if view.stables[rival].attacks[-1:] == (attack - 1,) else ""
        return f"If {who(rival)} attacks in quarter {attack - 1}{again}, the slipstream gives you {free}."
    if fortune == "clear lead":
        return f"If nobody else attacks in quarter 1, the clear lead gives you {free}."
    if fortune == "duel":
        return "You may well duel, but this race is too short to wait, or waiting would help a rival more."
    return "You may get no free sprints, but going for them would hand a rival a slipstream, or start a duel."


def _training(view: View, seat: int, level: str, rng: Random) -> tuple[Training, str]:
    if level == "easy":
        return _on_a_whim(view, seat, rng), ""
    if level == "normal":
        return _by_rule_of_thumb(view, seat)
    if level == "spend-most":
        return room_for(view, seat).trim(), ""
    return _by_planning(view, seat, level, rng), ""


def _on_a_whim(view: View, seat: int, rng: Random) -> Training:
    spare = max(0, view.stables[seat].cash - 2 * view.week.fee)
    sessions = min(rng.randint(1, 3), spare // SESSION_FEE)
    free = room_for(view, seat)
    speed = free.trim(sum(rng.random() < 0.75 for _ in range(sessions))).speed
    return free.trim(speed, sessions - speed)


def _by_rule_of_thumb(view: View, seat: int) -> tuple[Training, str]:
    stable, free, week, rules = view.stables[seat], room_for(view, seat), view.week, view.terms.rules
    threat = max(
        trained(view.stables[at].speed, view.stables[at].stamina, room_for(view, at).trim())[0]
        for at in view.rivals(seat)
    )
    if stable.speed >= _OUT_OF_REACH * threat:
        return REST, "No rival can get near your speed this week, so keep your money."
    habit = Habit(week.next_fee, max(week.next_fee, _KEPT_FOR_STAMINA), rules.entry_fee)
    training = habit.training(week, stable.cash - week.fee, free)
    if cost(training):
        return training, _why_train(view, seat, training)
    if not cost(free.trim()):
        return REST, "There is no training that you can buy this week."
    if week.fee > rules.entry_fee:
        return REST, "Entries are rising, so cash now counts for more than training."
    return REST, "Money is tight, so keep it for the entries."


def _why_train(view: View, seat: int, training: Training) -> str:
    stable, week, reasons = view.stables[seat], view.week, []
    if training.speed:
        more = round(100 * (trained(stable.speed, stable.stamina, training)[0] / stable.speed - 1))
        reasons.append(f"This speed makes every move {more}% longer, for good.")
    if training.stamina:
        soft = ", above all on this soft going" if week.is_soft else ""
        reasons.append(f"Stamina means less jogging{soft}.")
    if 0 < week.next_fee <= cash_left(view, seat, training):
        reasons.append("It leaves next week's entry.")
    return " ".join(reasons)


def _by_planning(view: View, seat: int, level: str, rng: Random) -> Training:
    free, rules = room_for(view, seat), view.terms.rules
    later = Habit(SESSION_FEE, _KEPT_FOR_STAMINA, rules.entry_fee)
    if view.terms.budget is not None:  # Speed that is not bought now is hard to make up.
        later = Habit(0, 2 * SESSION_FEE, rules.entry_fee + rules.fee_rise, last_stamina_week=4)
    if level == "no-stamina":
        free, later = free._replace(stamina=0), later._replace(for_stamina=_NEVER)
    # Until it is capped, speed always gains more than stamina, so the only question is how much to spend.
    sums = range(0, SESSION_FEE * MOST_SESSIONS + 1, SESSION_FEE)
    if view.week.number == 1 and level in _OPENINGS:
        sums = range(_OPENINGS[level], _OPENINGS[level] + 1)
    plans = dict.fromkeys(free._replace(dollars=min(dollars, free.dollars)).trim() for dollars in sums)
    return best_training(view, seat, list(plans), later, rng)
