"""When a teammate would get the ball to the line sooner."""

from engine.games.rally.computer.outlook import Outlook
from engine.games.rally.computer.pace import efforts
from engine.games.rally.rules.flow import ACTIONS
from engine.games.rally.view import View

_FACES = range(1, 7)


def _actions_to_line(view: View, seat: int, at: int) -> float:
    to_each = efforts(view.track, view.racers[seat].points)
    return to_each[-1] - to_each[at % view.track.length]


def _landing(outlook: Outlook, ball: int, *, my_rounds: float) -> float:
    """What it gains that the ball comes to rest there."""
    view, weights = outlook.view, outlook.weights
    there = [seat for seat in view.scramblers(ball) if seat != view.seat]
    mates = [seat for seat in there if view.racers[seat].team == view.me.team]
    share = len(mates) / len(there) if there and ball // view.track.length == view.ball_laps else 0
    gain = -weights.missed_pass * (1 - share)
    for mate in mates:
        waits = (mate - view.own) % view.seats / view.seats
        rounds = waits + _actions_to_line(view, mate, view.racers[mate].at) / ACTIONS
        gain += weights.round_saved * (my_rounds - rounds) * share / len(mates)
    return gain * view.track.ball_vp


def passes(outlook: Outlook) -> list[tuple[float, str]]:
    """Each answer that could get the ball to a teammate, with its gain over carrying on."""
    view, track = outlook.view, outlook.track
    to_line = _actions_to_line(view, view.own, view.me.at)
    if to_line <= view.actions:
        return []
    my_rounds = 1 + (to_line - view.actions) / ACTIONS
    throws = [track.thrown(view.ball, face, forwards=True) for face in _FACES]
    thrown = sum(_landing(outlook, ball, my_rounds=my_rounds) for ball in throws) / len(throws)
    lost_action = track.lap_vp / _actions_to_line(view, view.own, 0)
    return [
        (_landing(outlook, view.ball, my_rounds=my_rounds), "drop"),
        (thrown - lost_action, "throw forwards"),
    ]
