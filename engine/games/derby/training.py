"""What a week's training may hold, what it costs and what it gains."""

from engine.games.derby.view import SPEED_CAP, STAMINA_CAP, Training, View

DAYS = 6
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


def trim(view: View, seat: int, wanted: Training) -> Training:
    """As much of `wanted` as the cash, the budget, the caps and the days allow. Speed comes first."""
    stable = view.stables[seat]
    purse = stable.cash - view.fee
    sessions = (purse if view.budget is None else min(purse, view.budget)) // SESSION_FEE
    speed = min(wanted.speed, sessions, 2 * DAYS, _to_reach(SPEED_CAP - stable.speed, SPEED_GAIN))
    stamina = min(
        wanted.stamina,
        sessions - speed,
        2 * (DAYS - days(speed)),
        _to_reach(STAMINA_CAP - stable.stamina, STAMINA_GAIN),
    )
    return Training(speed, stamina)


def most_speed(view: View, seat: int) -> int:
    return trim(view, seat, Training(2 * DAYS, 0)).speed


def most_stamina(view: View, seat: int, speed: int) -> int:
    return trim(view, seat, Training(speed, 2 * DAYS)).stamina


def _to_reach(gap: int, gain: int) -> int:
    return -(-gap // gain)
