"""What a choice would do, worked out by the same sums that the rules use.

A function that gives a list gives sentences without their full stops, the most important first.
"""

from collections import Counter
from typing import NamedTuple

from engine.core.phrases import counted
from engine.games.rally import effects as fx
from engine.games.rally.blows import blow
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import SKILL, SPEED, TRAIT_NAMES, Card
from engine.games.rally.holdings import holdings
from engine.games.rally.odds import at_least, beats
from engine.games.rally.phrases import dice, listed, percent, sentences
from engine.games.rally.rules import pit
from engine.games.rally.rules.combat import FIGHT_VP, WINNER_VP
from engine.games.rally.rules.stunts import stunt_of
from engine.games.rally.view import Bout, View

_EVEN_CHANCE = 0.5
_LONG_SHOT = 0.03  # A goal that is less likely than this is not worth giving odds for.


class Sight(NamedTuple):
    tag: str  # For a button, or empty if it is no reason to stop there.
    sentence: str


def sights(view: View, to: int) -> list[Sight]:
    """What the viewer would gain and meet by going there."""
    me, track, found = view.me, view.track, []
    ball_laps = view.new_ball_laps(view.ball + to - me.at) if view.carrier == view.seat else 0
    if vp := view.new_laps(view.own, to) * track.lap_vp + ball_laps * track.ball_vp:
        found.append(Sight("", f"you score {vp} VP"))
    if ball_laps and view.ball_laps + ball_laps == track.laps:
        return [*found, Sight("to finish", f"the race ends, {_standing(view, vp)}")]
    if view.carrier is None and not track.lead(to, view.ball) and track.zone(to) != track.zone(me.at):
        found.append(_ball_sight(view))
    beside = [
        view.name(index) + " (with the ball)" * (index == view.carrier)
        for index, racer in enumerate(view.racers)
        if index != view.seat and not racer.destroyed and not track.lead(to, racer.at)
    ]
    if beside:
        found.append(Sight(f"beside {beside[0]}", f"beside {listed(beside)}"))
    if me.spent and track.recharges(me.at, to):
        found.append(Sight("", f"you recharge {names(me.spent)}"))
    if track.section(to).pit:
        tag = "for the pit" * (me.points != me.full)
        found.append(Sight(tag, "begin your next turn here to use the pit"))
    return found


def _standing(view: View, vp: int) -> str:
    lead = view.lead_of(view.own) + vp
    where = f"{abs(lead)} VP {'ahead' if lead > 0 else 'behind'}" if lead else "level"
    return f"with you {where}{' before bets' * bool(view.bet)}"


def _ball_sight(view: View) -> Sight:
    if not view.may_catch(view.own):
        return Sight("", "you cannot take the ball back in this turn")
    if any(seat != view.seat for seat in view.scramblers(view.ball)):
        return Sight("for the ball", "you scramble for the ball")
    return Sight("for the ball", "you pick up the ball")


def arrival(view: View, sections: int) -> list[str]:
    """At the start of a section so far ahead."""
    to = view.track.ahead(view.me.at, sections)
    return [f"to {view.track.place(to)}", *[sight.sentence for sight in sights(view, to)]]


def moving(view: View) -> str:
    me, track = view.me, view.track
    speed, skill = 1 + me.points[SPEED], 1 + me.points[SKILL]
    rolled = f"roll {dice(speed)} for distance and {skill} for Skill, then choose where to stop"
    sections = 0
    while _reaching(view, track.ahead(me.at, sections + 1), cards=False) > _EVEN_CHANCE:
        sections += 1
    if sections:
        usual = f"you will probably get as far as {track.place(track.ahead(me.at, sections))}"
    else:
        usual = _chance_to(view, track.ahead(me.at), f"get out of {track.place(me.at)}")
    aim, what = _goal(view)
    in_reach = aim > me.at and _reaching(view, aim, cards=True) >= _LONG_SHOT
    return sentences(rolled, usual, _chance_to(view, aim, what) if in_reach else "")


def _goal(view: View) -> tuple[int, str]:
    at, track = view.me.at, view.track
    if view.carrier == view.seat:
        return at + view.to_line, "score at the line"
    ball = track.ahead(at, track.lead(at, view.ball) % track.size) if view.may_catch(view.own) else at
    return ball, f"reach the {'ball' if view.carrier is None else 'carrier'}"


def _reaching(view: View, to: int, *, cards: bool) -> float:
    """The chance that one move can get there."""
    me, track, bonus = view.me, view.track, holdings(view.me, view.hand).bonus
    distance = to - me.at - bonus[fx.PACE] - bonus[fx.DISTANCE] * cards
    toll = (
        track.toll(track.zone(to))
        - track.toll(track.zone(me.at))
        - bonus[fx.FOOTING]
        - bonus[fx.GRIP] * cards
    )
    return at_least(1 + me.points[SPEED], distance) * at_least(1 + me.points[SKILL], toll)


def _chance_to(view: View, to: int, what: str) -> str:
    plain, helped = (percent(_reaching(view, to, cards=cards)) for cards in (False, True))
    return f"chance to {what}: {plain}" + f", or {helped} with cards" * (helped != plain)


def _catchers(view: View, at: int) -> list[int]:
    return [seat for seat in view.scramblers(at) if seat != view.seat]


def throwing(view: View, *, forwards: bool, count: int) -> list[str]:
    chances: Counter[str] = Counter()
    for total in range(count, 6 * count + 1):
        ways = round((at_least(count, total) - at_least(count, total + 1)) * 6**count)
        chances[_fate(view, view.track.thrown(view.ball, total, forwards=forwards))] += ways
    fates = [f"{fate} {percent(ways / 6**count)}" for fate, ways in chances.most_common()]
    return [", ".join(fates), "you cannot take it back in this turn"]


def _fate(view: View, at: int) -> str:
    if laps := view.new_ball_laps(at):
        return (
            "ends the race for no VP"
            if view.ball_laps + laps == view.track.laps
            else "over the line for no VP"
        )
    catchers = _catchers(view, at)
    if len(catchers) != 1:
        return "a scramble" if catchers else "lies loose"
    return "to a teammate" if view.racers[catchers[0]].team == view.me.team else "to a rival"


def dropping(view: View) -> list[str]:
    catchers = [view.name(seat) for seat in _catchers(view, view.ball)]
    fate = f"{listed(catchers)} {'scramble for it' if catchers[1:] else 'picks it up'}"
    return ["free", fate if catchers else "it lies loose", "you cannot take it back in this turn"]


def pit_stop(view: View) -> list[str]:
    me = view.me
    damage = sum(me.full) - sum(me.points)
    gains = [f"repair {damage} damage"] * bool(damage) + [f"recharge {names(me.spent)}"] * bool(me.spent)
    gains += [f"shop with your {me.vp} VP"] * bool(pit.wares(view, view.own))
    return [f"spend your whole turn to {listed(gains)}", "you drop the ball" * (view.carrier == view.seat)]


def purchase(view: View, ware: pit.Ware) -> list[str]:
    card = CARDS.get(ware.key)
    changes = [
        f"{name} {old} → {new}"
        for name, old, new in zip(TRAIT_NAMES, view.me.points, ware.points, strict=True)
        if old != new
    ]
    old = pit.fitted(view.me, card.slot) if card and card.slot else None
    return [
        "ends your turn" * pit.ends_stop(view, view.own, ware),
        ", ".join(changes),
        f"you lose {old.name}" if old else "",
        card.does if card else "",
    ]


def playing(view: View, card: Card, target: int) -> list[str]:
    effect, n = next(iter(card.effects)), stunt_of(card)[1]
    me, track = view.me, view.track
    if effect in (fx.DASH, fx.REVERSE, fx.TOW):
        return arrival(view, leap(view, effect, n, target))
    if effect is fx.LOB:
        return throwing(view, forwards=bool(target), count=n)
    if effect is fx.STEAL:
        return [f"a roll of Skill, and no fight: you take the ball {percent(steal_chance(view, n))}"]
    if effect is fx.QUAKE and view.carrier_is_alone:
        return ["no use: the carrier is alone, and would take the ball straight back"]
    if effect is fx.QUAKE:
        return ["the carrier drops the ball, and everyone in that section scrambles for it"]
    if effect is fx.SHOVE:
        at = view.racers[target].at
        return [
            f"{view.name(target)} falls back to {track.place(track.ahead(at, -track.room_behind(at, n)))}"
        ]
    if effect is fx.ZAP and (armour := holdings(view.racers[target]).having(fx.ARMOUR)):
        return [f"their {names(armour[:1])} stops the damage, and is spent"]
    if effect is fx.JAM and all(view.racers[rival].rank for rival in view.rivals(view.own, n)):
        return ["no use: only drones are in range, and they hold no cards"]
    if effect is fx.REPAIR:
        return [f"{TRAIT_NAMES[target]} {me.points[target]} → {min(me.points[target] + n, me.full[target])}"]
    if effect is fx.RECHARGE:
        return [f"you recharge {names(me.spent)}"]
    return [card.does, drawing(view) * (effect is fx.DRAW)]


def drawing(view: View) -> str:
    return "with no action left, a new card can only defend you" if view.actions == 1 else ""


def leap(view: View, effect: fx.Effect, n: int, target: int) -> int:
    """How many sections ahead a card that moves its player would take them."""
    if effect is fx.TOW:
        return view.track.lead(view.me.at, view.racers[target].at)
    return n if effect is fx.DASH else -target


def steal_chance(view: View, bonus: int) -> float:
    assert view.carrier is not None
    return beats(1 + view.me.points[SKILL], 1 + view.racers[view.carrier].points[SKILL], 1 - bonus)


def fight_result(view: View, bout: Bout, band: int) -> str:
    dealt = blow(view, bout, band)
    verdict = "you win" if band > 0 else "you lose" if band else "a tie"
    verdict += f": +{FIGHT_VP + WINNER_VP * (band > 0)} VP"
    sufferer = dealt.dropper if dealt.loser is None else dealt.loser
    if sufferer is None:
        return sentences(verdict, "nobody is hurt")
    subject, s = ("you", "") if sufferer == view.seat else (view.name(sufferer), "s")
    suffers = [f"take{s} {dealt.damage or 'no'} damage"]
    suffers += [f"drop{s} the ball"] * (dealt.dropper is not None) + [f"fall{s} back"] * dealt.falls_back
    at_risk = dealt.damage >= sum(view.racers[sufferer].points)
    return sentences(verdict, f"{subject} {listed(suffers)}", f"{subject} may be destroyed" * at_risk)


def ending_turn(view: View) -> str:
    return (
        f"Give up your {counted(view.actions, 'action')}."
        if view.actions > 1
        else "Give up your last action."
    )
