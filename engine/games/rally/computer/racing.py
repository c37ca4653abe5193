"""The decisions of a turn."""

from functools import partial
from random import Random

from engine.core.contract import Advice
from engine.core.prompts import Text
from engine.games.rally import effects as fx
from engine.games.rally.cards import CARDS
from engine.games.rally.computer import reasons
from engine.games.rally.computer.garage import merit
from engine.games.rally.computer.outlook import Outlook
from engine.games.rally.computer.passing import passes
from engine.games.rally.computer.styles import Style
from engine.games.rally.effects import Card
from engine.games.rally.holdings import dearness, holdings
from engine.games.rally.menus.fights import usual_weapons
from engine.games.rally.menus.previews import leap, steal_chance
from engine.games.rally.menus.stops import stops_of
from engine.games.rally.menus.turn import stunt_words
from engine.games.rally.odds import initiative
from engine.games.rally.ratings import rating
from engine.games.rally.rules import pit
from engine.games.rally.rules.stunts import stunt_of, targets_of
from engine.games.rally.view import View

Option = tuple[float, str, Text]  # Its worth, the answer, and why.


_SURE_THROW = 2  # Spaces from the line.
_BEST_DECK = 1.05  # Breaks the tie between decks.
_NOVICE_ERROR = 2  # VP.


def act(view: View, style: Style, rng: Random) -> Advice:
    if style.trick == "trade" and (traded := _trade(view)):
        return Advice(traded)
    outlook = Outlook(view, style)
    me, track, left = outlook.me, view.track, view.actions - 1
    options: list[Option] = [
        (outlook.worth(track.ahead(me.at), left), "stride", partial(reasons.stride, view))
    ]
    if style.trick != "stride":
        options.append((outlook.moving(left), "move", partial(reasons.move, view)))
    tempted = not outlook.carrying and (style.expert or track.lead(me.at, view.ball) == -1)
    if tempted and track.room_behind(me.at, 1) and style.trick != "circle":
        back = outlook.worth(track.ahead(me.at, -1), left)
        options.append((back, "stride back", partial(reasons.stride_back, view)))
    staying = outlook.worth(me.at, left)
    for target in view.rivals(view.own, outlook.held.reach):
        gain, weapon = max(
            [(outlook.fight(target, weapon), weapon) for weapon in usual_weapons(view, target)]
        )
        if gain > 0:
            answer = f"attack {target + 1} {weapon or 'fists'}"
            options.append((staying + gain, answer, partial(reasons.attack, view, target)))
    if style.trick not in ("stride", "circle") and not style.novice:
        for card in outlook.held.stunts:
            options += _plays(outlook, card, staying)
    if outlook.crossing < 0:
        options.append((staying, "end", reasons.WAIT))
    elif outlook.carrying and style.expert and _throw_wins(outlook):
        options.append((staying + outlook.crossing / 2, "throw forwards", reasons.THROW_TO_WIN))
    elif outlook.carrying and view.teams != "off" and not style.novice and style.trick != "hog":
        carrying_on = max(worth for worth, _, _ in options)
        options += [(carrying_on + gain, answer, reasons.PASS) for gain, answer in passes(outlook)]
    if view.pit_open and not outlook.carrying and me.points != me.full:
        options.append((outlook.repairs(), "pit", reasons.PIT))
    if style.novice:
        options = [(worth + _NOVICE_ERROR * rng.random(), answer, why) for worth, answer, why in options]
    _, answer, why = max(options, key=lambda option: option[0])
    return Advice(answer, why)


def _throw_wins(outlook: Outlook) -> bool:
    """On the last lap and in the lead, the ball only has to get over the line."""
    view = outlook.view
    to_go = view.track.laps * view.track.length - view.ball
    return to_go <= _SURE_THROW and view.lead_of(view.own) > 2 * view.rules.bet_vp


def _trade(view: View) -> str | None:
    """Two racers stay near the pit, hit each other for VP, and repair. Without a partner, one races."""
    me, track = view.me, view.track
    twins = [i for i, racer in enumerate(view.racers) if racer.full == me.full and not racer.destroyed]
    partner = next((twin for twin in twins if twin != view.seat), None)
    if partner is None:
        return None
    worn = sum(me.points) <= 2
    if worn and view.pit_open:
        return "pit"
    lead = track.lead(me.at, 0 if worn else view.racers[partner].at)
    if lead > 0 or (lead < 0 and track.room_behind(me.at, 1)):
        return "stride" if lead > 0 else "stride back"
    if partner in view.rivals(view.own) and min(sum(me.points), sum(view.racers[partner].points)) > 1:
        return f"attack {partner + 1} strength skill" + _no_cards(view, partner)
    return "end"


def _no_cards(view: View, target: int) -> str:
    lists = holdings(view.me, view.hand).playable((1, 2), attacking=True)
    return "" if initiative(view, view.own, target) else " none" * len(lists)


def _plays(outlook: Outlook, card: Card, staying: float) -> list[Option]:
    (stunt, n), effect = stunt_of(card), next(iter(card.effects))
    return [
        (
            _play_worth(outlook, effect, n, target, staying),
            stunt_words(card, stunt.aimed_at, target),
            reasons.PLAYS.get(effect, ""),
        )
        for target in targets_of(outlook.view, outlook.view.own, card)
    ]


def _play_worth(outlook: Outlook, effect: fx.Effect, n: int, target: int, staying: float) -> float:
    view, track, me, left = outlook.view, outlook.track, outlook.me, outlook.view.actions - 1
    weights = outlook.weights
    if effect in (fx.DASH, fx.REVERSE, fx.TOW):
        return outlook.worth(track.ahead(me.at, leap(view, effect, n, target)), left)
    if effect is fx.OVERCLOCK:
        return outlook.worth(me.at, left + n) + outlook.action
    if effect is fx.MAGNET:
        if view.carrier is None:
            return weights.pulled_ball * outlook.ball + outlook.action * left
        return outlook.action * left + (outlook.fight(view.carrier, "") + 1) * bool(left)
    gain = 0.0
    if effect is fx.STEAL:
        gain = outlook.ball * steal_chance(view, n)
    elif effect is fx.QUAKE and not view.carrier_is_alone:
        gain = outlook.ball * (
            weights.distant_shaken_ball if track.lead(me.at, view.ball) else weights.shaken_ball
        )
    elif effect in (fx.ZAP, fx.SHOVE):
        last_legs = effect is fx.ZAP and sum(view.racers[target].points) == 1
        gain = outlook.point * (weights.spite + outlook.envy) * (1 + (target == view.carrier) + 2 * last_legs)
        gain *= not view.racers[target].rank
    elif effect is fx.JAM:
        gain = (weights.jam + outlook.envy) * sum(
            [1 + (rival == view.carrier) for rival in view.rivals(view.own, n)]
        )
    elif effect is fx.REPAIR:
        gain = outlook.point * min(n, me.full[target] - me.points[target])
    elif effect is fx.RECHARGE:
        gain = weights.recharge * outlook.action * len(me.spent)
    elif effect is fx.DRAW:
        gain = (
            weights.drawn_card
            * outlook.action
            * n
            * left
            * (_BEST_DECK if me.points[target] == max(me.points) else 1)
        )
    return staying + gain


def stop(view: View, style: Style, _: Random) -> Advice:
    outlook = Outlook(view, style)
    at = outlook.me.at
    stops = stops_of(view)
    # A card that is kept can still help a later move, or a defence.
    weights = style.weights
    keeping = weights.carrier_thrift if outlook.carrying else weights.last_action_thrift
    thrift = outlook.action * (weights.thrift if view.actions else keeping)
    distances = [stops.free] if style.novice else stops.distinct()
    if style.novice and view.carrier is None:
        distances += [distance for distance in stops.sections if distance < stops.free]
    best = max(
        distances, key=lambda d: outlook.worth(at + d, view.actions) - thrift * dearness(stops.cards(d))
    )

    return Advice(f"stop {best}", partial(reasons.stop, view, stops, best))


def shop(view: View, style: Style, _: Random) -> Advice:
    outlook, me = Outlook(view, style), view.me

    def profit(ware: pit.Ware) -> float:
        if ware.points == me.full and ware.key in CARDS and not CARDS[ware.key].slot:
            return (
                style.weights.kit_rating * rating(view.rules, ware.key, me.kit) * outlook.rounds_left
                - ware.price
            )
        better = merit(view, style.weights, ware.points) - merit(view, style.weights, me.full)
        return style.weights.better_build * better * view.track.lap_vp * outlook.rounds_left - ware.price

    best = max(pit.wares(view, view.own), key=profit, default=None)
    if not best or style.novice or style.points or profit(best) <= 0:
        return Advice("done", reasons.LEAVE)
    return Advice(f"buy {best.key}", reasons.BUY)
