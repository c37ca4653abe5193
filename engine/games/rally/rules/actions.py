"""What a racer can do with their turn."""

from engine.core.contract import MoveContext
from engine.games.rally import effects as fx
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import SKILL, SPEED
from engine.games.rally.rules import ball
from engine.games.rally.rules.combat import begin_fight
from engine.games.rally.rules.hands import draw_more, held, spend
from engine.games.rally.rules.rolls import roll
from engine.games.rally.rules.stunts import stunt_of
from engine.games.rally.rules.travel import travel
from engine.games.rally.state import Stance, State
from engine.games.rally.stops import Stops
from engine.games.rally.view import Race, Roll, Step

_CHECK = Step("ball")
_GAITS = ("edges", "skates", "powers", "flies", "rockets")  # One for every 5 distance.


def _follow_up(state: State, who: int) -> None:
    state.stirred = False
    state.then(_CHECK, Step("act", who))


def _use_action(state: State, who: int, charging: bool = False) -> None:
    race = state.race
    race.actions, race.acted, race.pit_open, race.charging = race.actions - 1, True, False, charging
    _follow_up(state, who)


def roll_move(state: State, context: MoveContext, who: int) -> None:
    _use_action(state, who)
    racer, cards = state.race.racers[who], held(state, who)
    distance, speed_faces = roll(context, 1 + racer.points[SPEED])
    skill, skill_faces = roll(context, 1 + racer.points[SKILL])
    dice = f"Speed {speed_faces}, Skill {skill_faces}"
    if passives := cards.having(fx.PACE) + cards.having(fx.FOOTING):
        dice += f", {names(passives)}"
    state.roll = Roll(distance + cards.bonus[fx.PACE], skill + cards.bonus[fx.FOOTING], dice)
    stops = Stops(state.race, racer.at, state.roll, cards)
    only_one = len(stops.sections) == 1 and stops.farthest == stops.free
    if not stops.farthest or (only_one and state.race.rules.skips_idle_choices):
        stop(state, context, who, stops.farthest)
    else:
        state.asked = Step("stop", who)


def add_card(state: State, _: MoveContext, who: int, key: str) -> None:
    assert state.roll
    card, rolled = CARDS[key], state.roll
    spend(state, who, (key,))
    state.roll = Roll(
        rolled.distance + card.effects.get(fx.DISTANCE, 0),
        rolled.skill + card.effects.get(fx.GRIP, 0),
        f"{rolled.dice}, {card.name}",
    )
    state.asked = Step("stop", who)


def _went(race: Race, at: int, distance: int, rolled: Roll) -> str:
    track = race.track
    if track.zone(at + distance) > track.zone(at):
        gait = _GAITS[min(distance // 5, len(_GAITS) - 1)]
        return f"{gait}{' with the ball' * (race.carrier == race.turn)} to {track.place(at + distance)}"
    if rolled.skill < track.section(at).difficulty:
        return f"lacks the Skill to get out of {track.place(at)}"
    return f"{'edges along' if distance else 'holds still at'} {track.place(at)}"


def stop(state: State, context: MoveContext, who: int, distance: int) -> None:
    assert state.roll
    race, rolled, state.roll = state.race, state.roll, None
    at = race.racers[who].at
    cards = Stops(race, at, rolled, held(state, who)).cards(distance)
    spend(state, who, cards)
    dice = f"{rolled.dice}, {names(cards)}" if cards else rolled.dice
    context.say(f"{race.name(who)} {_went(race, at, distance, rolled)}.")
    context.footnote(f"Rolled {dice}. Went {distance}.")
    race.charging = distance > 0
    state.records[who].longest_move = max(state.records[who].longest_move, distance)
    travel(state, context, who, at + distance, "move")


def stride(state: State, context: MoveContext, who: int, sections: int) -> None:
    _use_action(state, who)
    race = state.race
    to = race.track.ahead(race.racers[who].at, sections)
    context.say(
        f"{race.name(who)} {'strides on' if sections > 0 else 'doubles back'} to {race.track.place(to)}."
    )
    travel(state, context, who, to, "stride")


def attack(state: State, context: MoveContext, who: int, target: int, stance: Stance) -> None:
    _use_action(state, who, charging=state.race.charging)
    begin_fight(state, context, who, target, stance)


def play_card(state: State, context: MoveContext, who: int, key: str, target: int) -> None:
    _use_action(state, who)
    stunt, n = stunt_of(CARDS[key])
    spend(state, who, (key,))
    context.say(f"{state.race.name(who)} plays **{CARDS[key].name}**.")
    stunt.perform(state, context, who, n, target)


def draw_card(state: State, context: MoveContext, who: int, trait: int) -> None:
    _use_action(state, who)
    draw_more(state, context, who, trait, 1)


def throw(state: State, context: MoveContext, who: int, forwards: bool) -> None:
    _use_action(state, who)
    ball.throw(state, context, who, forwards=forwards, dice=1)


def drop(state: State, context: MoveContext, who: int) -> None:
    _follow_up(state, who)
    ball.let_go(state, context, who)


def end_early(state: State, context: MoveContext, who: int) -> None:
    context.say(f"{state.race.name(who)} eases off and waits.")
