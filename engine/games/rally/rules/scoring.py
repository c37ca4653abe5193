"""VP, bets and the end."""

from engine.core.contract import MoveContext
from engine.games.rally import tuning
from engine.games.rally.state import State


def score(state: State, who: int, vp: int, source: str) -> None:
    racer, earned = state.race.racers[who], state.records[who].vp
    if not racer.rank:
        racer.vp += vp
        earned[source] = earned.get(source, 0) + vp


def finish(state: State, context: MoveContext) -> None:
    race = state.race
    race.phase, race.turn, race.actions = "over", None, 0
    state.todo, state.asked = [], None
    context.say(f"**{race.ending}**")
    _pay_bets(state, context)
    winners = [seat for seat, place in enumerate(race.places) if place == 1]
    named = " & ".join(race.name(seat) for seat in winners)
    context.say(f"**{named} {'wins' if len(winners) == 1 else 'win'} with {race.scores[winners[0]]} VP!**")
    context.end_turn()


def _pay_bets(state: State, context: MoveContext) -> None:
    race = state.race
    places = race.places
    for seat in range(race.seats):
        bet = state.secrets[seat].bet
        if bet is None:
            continue
        told = []
        for team, end, place in ((bet.first, "first", 1), (bet.last, "last", max(places))):
            if team is not None:
                right = places[race.members(team)[0]] == place
                score(state, seat, tuning.BET_VP * right, "bets")
                told.append(f"{race.side(team)} {end} ({f'**+{tuning.BET_VP} VP**' if right else 'wrong'})")
        if told:
            context.say(f"{race.name(seat)} bet on {' and '.join(told)}.")
