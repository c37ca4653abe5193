"""VP, bets and the end."""

from engine.core.contract import MoveContext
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
    _pay_bets(state, context)
    context.end_turn(f"Round {race.round} · the finish")


def _pay_bets(state: State, context: MoveContext) -> None:
    race = state.race
    places = race.places
    for seat in range(race.seats):
        bet = state.secrets[seat].bet
        if bet is None:
            continue
        told = []
        for team, end, place in ((bet.first, "for most VP", 1), (bet.last, "for fewest", max(places))):
            if team is not None:
                right = places[race.members(team)[0]] == place
                score(state, seat, race.rules.bet_vp * right, "bets")
                told.append(
                    f"{race.side(team)} {end} ({f'**+{race.rules.bet_vp} VP**' if right else 'wrong'})"
                )
        if told:
            context.say(f"{race.name(seat)} bet on {' and '.join(told)}.")
