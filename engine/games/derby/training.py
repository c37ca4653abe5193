"""What a week's training may hold, what it costs and what it gains."""

from typing import NamedTuple

from engine.games.derby.calendar import SPEED_CAP, Week
from engine.games.derby.view import STAMINA_CAP, Training, View

DAYS = 6
MOST_SESSIONS = 2 * DAYS
SESSION_FEE = 50
SPEED_GAIN = 10
STAMINA_GAIN = 15
REST = Training()


def cost(training: Training) -> int:
    return SESSION_FEE * (training.speed + training.stamina)


def days(sessions: int) -> int:
    """A coach doubles both the fee and the gain, so hiring one only ever saves a day."""
    return (sessions + 1) // 2


def trained(speed: int, stamina: int, training: Training) -> tuple[int, int]:
    return (
        min(SPEED_CAP, speed + SPEED_GAIN * training.speed),
        min(STAMINA_CAP, stamina + STAMINA_GAIN * training.stamina),
    )


class Room(NamedTuple):
    """What limits a horse's training in one week."""

    dollars: int
    speed: int  # Short of the cap.
    stamina: int

    def trim(self, speed: int = MOST_SESSIONS, stamina: int = MOST_SESSIONS) -> Training:
        """As many of these sessions as fit. Speed comes first."""
        sessions = self.dollars // SESSION_FEE
        speed = min(speed, sessions, MOST_SESSIONS, -(-self.speed // SPEED_GAIN))
        stamina = min(stamina, sessions - speed, 2 * (DAYS - days(speed)), -(-self.stamina // STAMINA_GAIN))
        return Training(speed, stamina)


def room(purse: int, speed: int, stamina: int, budget: int | None, week: Week) -> Room:
    dollars = purse if budget is None else min(purse, budget)
    return Room(dollars, 0 if week.is_soft else week.speed_cap - speed, STAMINA_CAP - stamina)


def room_for(view: View, seat: int) -> Room:
    stable = view.stables[seat]
    return room(stable.cash - view.week.fee, stable.speed, stable.stamina, view.terms.budget, view.week)
