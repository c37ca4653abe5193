"""Racers and the ball going round: laps, recharges and the trail."""

from typing import Literal

from engine.core.contract import MoveContext
from engine.core.phrases import counted
from engine.games.rally.cards import names
from engine.games.rally.rules.damage import rebuild_all
from engine.games.rally.rules.scoring import score
from engine.games.rally.state import State
from engine.games.rally.view import Leg

How = Literal["move", "stride", "card", "knock"]


def travel(state: State, context: MoveContext, who: int, to: int, how: How) -> None:
    race = state.race
    track, racer = race.track, race.racers[who]
    start, racer.at = racer.at, to
    if start == to:
        return
    race.trail += (Leg(who, start, to, how),)
    if who == race.turn:
        race.pit_open = False
    if racer.spent and track.recharges(start, to):
        context.say(f"{race.name(who)} recharges {names(racer.spent)}.")
        racer.spent = ()
    for _ in range(race.new_laps(who, to)):
        racer.laps += 1
        if not racer.rank:
            score(state, who, track.lap_vp, "laps")
            context.say(f"{race.name(who)} completes lap {racer.laps}: **+{track.lap_vp} VP**.")
    if race.carrier == who:
        move_ball(state, context, race.ball + to - start)
    elif not racer.rank and track.zone(start) != track.zone(to) and not track.lead(to, race.ball):
        state.stirred = True


def fall_back(state: State, context: MoveContext, who: int, sections: int) -> None:
    race = state.race
    at = race.racers[who].at
    if room := race.track.room_behind(at, sections):
        to = race.track.ahead(at, -room)
        context.say(f"{race.name(who)} is sent flying back to {race.track.place(to)}.")
        travel(state, context, who, to, "knock")
    else:
        context.say(f"The big jump stops {race.name(who)} from falling back.")


def move_ball(state: State, context: MoveContext, to: int) -> None:
    race = state.race
    track, race.ball = race.track, to
    for _ in range(race.new_ball_laps(to)):
        race.ball_laps += 1
        left = track.laps - race.ball_laps
        to_go = f" {counted(left, 'lap')} to go." if left else ""
        if race.carrier is None:
            context.say(f"The ball flies over the line and scores for nobody.{to_go}")
        else:
            score(state, race.carrier, track.ball_vp, "the ball")
            context.say(
                f"**{race.name(race.carrier)} carries the ball over the line: +{track.ball_vp} VP!**{to_go}"
            )
        if left:
            rebuild_all(state, context)
        else:
            race.ending = "The ball has finished its last lap."


def send_ball(state: State, context: MoveContext, to: int) -> None:
    """The ball travels by itself, and lands loose."""
    race = state.race
    race.carrier, state.stirred = None, True
    race.trail += (Leg(None, race.ball, to, "throw"),)
    move_ball(state, context, to)
