"""Plans money across weeks, by playing out the rest of the game many times in outline.

In outline, a race is one draw of each horse's time, and every trainer follows a habit.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, sqrt, tanh
from random import Random
from typing import NamedTuple

from engine.games.derby.calendar import Week
from engine.games.derby.forecast import PLAIN_PLANS, Horse, expected_time
from engine.games.derby.gaits import EFFORT, starting_reserve
from engine.games.derby.training import MOST_SESSIONS, REST, SESSION_FEE, Room, cost, room, trained
from engine.games.derby.view import Stable, Training, View

Stats = tuple[int, int]  # Speed and stamina.

_HORIZON = 13  # Weeks.
_HEATS = (8, 10, 14)  # Play-outs for each plan. The worse half drops out after each heat.
_SETTLED = 2.0  # A plan that is this many wins ahead after a heat needs no more.
_CLEAR_WIN = 100  # Dollars. A narrower margin counts for less than a whole win.
_TACTICS_LUCK = 2  # How far guessing right or wrong moves a horse, in sprints, as a standard deviation.


def _sample_luck() -> list[list[float]]:
    """Races' worth of draws from -1 to 1, one for each of four horses."""
    rng = Random(0)
    return [[rng.random() - rng.random() for _ in range(4)] for _ in range(500)]


_LUCK = _sample_luck()


class Habit(NamedTuple):
    """A rule of thumb for training."""

    for_speed: int  # Buy speed while this many dollars would be left after the entry.
    for_stamina: int
    top_fee: int  # Once entries cost more, keep the cash for them.
    most: int = MOST_SESSIONS  # In a week.
    last_stamina_week: int = 99  # Later, it has too few races left to pay for itself.

    def training(self, week: Week, purse: int, free: Room) -> Training:
        if week.fee > self.top_fee or purse < self.for_speed + SESSION_FEE:
            return REST
        most = self.most if week.next_fee else min(self.most, 1)  # One race's prizes cannot repay much.
        speed = free.trim(min(most, (purse - self.for_speed) // SESSION_FEE), 0).speed
        sessions = min(most, (purse - self.for_stamina) // SESSION_FEE)
        if week.number > self.last_stamina_week:
            sessions = 0
        return free.trim(speed, sessions - speed) if sessions > speed else Training(speed, 0)


def best_training(view: View, seat: int, plans: Sequence[Training], later: Habit, rng: Random) -> Training:
    """The plan that wins most, if the seat follows `later` from next week on."""
    rivals = [view.stables[rival] for rival in view.rivals(seat)]
    stables, weeks = [view.stables[seat], *rivals], view.terms.weeks_from(view.week.number, _HORIZON)
    scores = dict.fromkeys(plans, 0.0)
    for play_outs in _HEATS if len(plans) > 1 else ():
        for _ in range(play_outs):
            # Every plan meets the same rivals and the same luck, so that few play-outs tell them apart.
            habits = [later, *(_guess_habit(view, rival, rng) for rival in rivals)]
            luck = rng.choices(_LUCK, k=len(weeks))
            for plan in scores:
                scores[plan] += tanh(_play_out(view, stables, weeks, plan, habits, luck) / _CLEAR_WIN)
        ranked = sorted(scores, key=lambda plan: -scores[plan])
        if scores[ranked[0]] - scores[ranked[1]] >= _SETTLED:
            return ranked[0]
        scores = {plan: scores[plan] for plan in ranked[: max(2, (len(ranked) + 1) // 2)]}
    return next(iter(scores))


def _guess_habit(view: View, rival: Stable, rng: Random) -> Habit:
    rules = view.terms.rules
    as_before = view.week.number > 1 and rng.random() < 0.5
    return Habit(
        for_speed=rng.choice((0, 50, 100)),
        for_stamina=rng.choice((100, 200, 300)),
        top_fee=rng.choice((rules.entry_fee, rules.entry_fee + rules.fee_rise)),
        most=cost(rival.training) // SESSION_FEE + 1 if as_before else MOST_SESSIONS,
    )


def _play_out(
    view: View,
    stables: Sequence[Stable],
    weeks: Sequence[Week],
    plan: Training,
    habits: Sequence[Habit],
    luck: Sequence[Sequence[float]],
) -> int:
    """The first stable's lead in cash over its best rival, in the week that settles its game."""
    budget, handicap, tactics = view.terms.budget, view.terms.handicap, view.terms.tactics
    prizes = view.terms.rules.prizes
    cash = [stable.cash for stable in stables]
    wins = [stable.wins for stable in stables]
    stats = [(stable.speed, stable.stamina) for stable in stables]
    field = left = list(range(len(stables)))
    for week, draws in zip(weeks, luck, strict=True):
        field, times = left, []
        for at in field:
            if at == 0 and week is weeks[0]:
                cash[0], stats[0] = cash[0] - week.fee - cost(plan), trained(*stats[0], plan)
            elif week.fee > habits[at].top_fee:  # The commonest case, and the cheapest.
                cash[at] -= week.fee
            else:
                cash[at], stats[at] = _after_training(habits[at], week, cash[at], stats[at], budget)
            mean, spread = _form(stats[at], week, wins[at] * handicap, tactics)
            times.append((mean + spread * draws[at], at))
        times.sort()
        wins[times[0][1]] += 1
        for (_, at), prize in zip(times, prizes[len(field) - 2], strict=True):
            cash[at] += prize
        left = [at for at in field if cash[at] >= week.next_fee]
        if cash[0] < week.next_fee or len(left) == 1:
            break
    return cash[0] - max(cash[at] for at in field[1:])


@lru_cache(maxsize=1 << 14)
def _after_training(
    habit: Habit, week: Week, cash: int, stats: Stats, budget: int | None
) -> tuple[int, Stats]:
    purse = cash - week.fee
    training = habit.training(week, purse, room(purse, *stats, budget, week))
    return purse - cost(training), trained(*stats, training)


@lru_cache(maxsize=1 << 14)
def _form(stats: Stats, week: Week, burden: int, has_tactics: bool) -> tuple[float, float]:
    """A well-ridden horse's mean time, and the most that luck plausibly adds to it or takes off."""
    speed, stamina = stats[0], stats[1] * week.stamina_factor
    horse = Horse(speed, stamina, week.distance, reserve=starting_reserve(1, burden))
    time = expected_time(horse, PLAIN_PLANS["flat out"])
    pace = week.distance / (1.5 * speed * time)  # From 0.5, all jogs, to 2, all sprints.
    sprints = max(0, time * (pace - 0.5) / 1.5)
    # A spin strays from its mean by 24%, as a standard deviation. Ground lost is made up at a jog,
    # with the sprints that jogging earns, unless the race is nearly all sprints.
    lost = hypot(0.236 * sqrt(4 * sprints + (time - sprints) / 4), 1.5 * _TACTICS_LUCK * has_tactics)
    deviation = lost / (pace if pace > 1.5 else 0.5 + 1.5 * stamina / EFFORT["sprint"])
    return time, deviation * sqrt(6)  # The difference of two uniform draws has a variance of a sixth.
