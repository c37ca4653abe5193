"""The decisions of a turn."""

from random import Random

from engine.core.contract import Advice
from engine.core.prompts import Text
from engine.games.rally import effects as fx
from engine.games.rally.cards import CARDS
from engine.games.rally.computer.garage import merit
from engine.games.rally.computer.outlook import Outlook
from engine.games.rally.computer.styles import Style
from engine.games.rally.effects import SKILL, Card
from engine.games.rally.holdings import dearness, holdings
from engine.games.rally.menus.fights import best_odds, usual_weapons
from engine.games.rally.menus.turn import sights, stunt_words
from engine.games.rally.odds import beats, initiative
from engine.games.rally.ratings import rating
from engine.games.rally.rules import pit
from engine.games.rally.rules.stunts import stunt_of
from engine.games.rally.stops import Stops
from engine.games.rally.view import View

Option = tuple[float, str, Text]  # Its worth, the answer, and why.


def act(view: View, style: Style, rng: Random) -> Advice:
    if style.trick == "trade" and (traded := _trade(view)):
        return Advice(traded)
    outlook = Outlook(view, style)
    me, track, left = outlook.me, view.track, view.actions - 1
    options: list[Option] = [
        (
            outlook.worth(track.ahead(me.at), left),
            "stride",
            "A stride is certain, and here a roll would do no better.",
        )
    ]
    if style.trick != "stride":
        options.append((outlook.moving(left), "move", "A roll should get you further than a stride."))
    tempted = not outlook.carrying and (style.expert or track.lead(me.at, view.ball) == -1)
    if tempted and track.room_behind(me.at, 1) and style.trick != "circle":
        options.append(
            (outlook.worth(track.ahead(me.at, -1), left), "stride back", "The ball is just behind you.")
        )
    staying = outlook.worth(me.at, left)
    for target in view.rivals(view.own, outlook.held.reach):
        gain, weapon = max(
            [(outlook.fight(target, weapon), weapon) for weapon in usual_weapons(view, target)]
        )
        if gain > 0:
            why = _attack_reason(view, target)
            options.append((staying + gain, f"attack {target + 1} {weapon or 'fists'}", why))
    if style.trick not in ("stride", "circle") and not style.novice:
        for card in outlook.held.stunts:
            options += _plays(outlook, card, staying)
    if outlook.crossing < 0:
        options.append((staying, "end", ""))
    elif outlook.carrying and style.expert and _throw_wins(outlook):
        options.append((staying + outlook.crossing / 2, "throw forwards", ""))
    if view.pit_open and not outlook.carrying and me.points != me.full:
        options.append((outlook.repairs(), "pit", "A full repair is worth a turn with so much racing left."))
    if style.novice:
        options = [(worth + 2 * rng.random(), answer, why) for worth, answer, why in options]
    _, answer, why = max(options, key=lambda option: option[0])
    return Advice(answer, why)


def _attack_reason(view: View, target: int) -> Text:
    return lambda: f"The fight is worth more than racing on: {best_odds(view, target).lower()}."


def _throw_wins(outlook: Outlook) -> bool:
    """On the last lap and in the lead, the ball only has to get over the line."""
    view = outlook.view
    return (
        view.track.laps * view.track.length - view.ball <= 2 and outlook.lead_after(0) > 2 * view.rules.bet_vp
    )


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
    stunt, n = stunt_of(card)
    return [
        (
            _play_worth(outlook, next(iter(card.effects)), n, target, staying),
            stunt_words(card, stunt.aimed_at, target),
            f"{card.name} does more here than any other action.",
        )
        for target in stunt.targets(outlook.view, outlook.view.own, n)
    ]


def _play_worth(outlook: Outlook, effect: fx.Effect, n: int, target: int, staying: float) -> float:
    view, track, me, left = outlook.view, outlook.track, outlook.me, outlook.view.actions - 1
    if effect in (fx.DASH, fx.REVERSE, fx.TOW):
        sections = n if effect is fx.DASH else -target
        sections = track.lead(me.at, view.racers[target].at) if effect is fx.TOW else sections
        return outlook.worth(track.ahead(me.at, sections), left)
    if effect is fx.OVERCLOCK:
        return outlook.worth(me.at, left + n) + outlook.action
    if effect is fx.MAGNET:
        if view.carrier is None:
            return 0.7 * outlook.ball + outlook.action * left
        return outlook.action * left + (outlook.fight(view.carrier, "") + 1) * bool(left)
    gain = 0.0
    if effect is fx.STEAL and view.carrier is not None:
        gain = outlook.ball * beats(1 + me.points[SKILL], 1 + view.racers[view.carrier].points[SKILL], 1 - n)
    elif effect is fx.QUAKE:
        gain = outlook.ball * (0.1 if track.lead(me.at, view.ball) else 0.45)
    elif effect in (fx.ZAP, fx.SHOVE):
        last_legs = effect is fx.ZAP and sum(view.racers[target].points) == 1
        gain = outlook.point * (0.3 + outlook.envy) * (1 + (target == view.carrier) + 2 * last_legs)
        gain *= not view.racers[target].rank
    elif effect is fx.JAM:
        gain = (0.1 + outlook.envy) * sum([1 + (rival == view.carrier) for rival in view.rivals(view.own, n)])
    elif effect is fx.REPAIR:
        gain = outlook.point * min(n, me.full[target] - me.points[target])
    elif effect is fx.RECHARGE:
        gain = 0.7 * outlook.action * len(me.spent)
    elif effect is fx.DRAW:
        gain = 0.14 * outlook.action * n * left * (1.05 if me.points[target] == max(me.points) else 1)
    return staying + gain


def stop(view: View, style: Style, _: Random) -> Advice:
    assert view.roll
    outlook = Outlook(view, style)
    at = outlook.me.at
    stops = Stops(view, at, view.roll, outlook.held)
    # A card that is kept can still help a later move, or a defence.
    thrift = outlook.action * (0.035 if view.actions else 0.01)
    distances = [stops.free] if style.novice else [*stops.sections, stops.farthest]
    if style.novice and view.carrier is None:
        distances += [distance for distance in stops.sections if distance < stops.free]
    best = max(
        distances, key=lambda d: outlook.worth(at + d, view.actions) - thrift * dearness(stops.cards(d))
    )

    def why() -> str:
        if best < stops.free and (seen := sights(view, at + best)):
            return f"It is worth stopping short for {seen[0]}."
        return (
            "The extra ground is worth the cards." if stops.cards(best) else "It gains the most for no cards."
        )

    return Advice(f"stop {best}", why)


def shop(view: View, style: Style, _: Random) -> Advice:
    outlook, me = Outlook(view, style), view.me

    def profit(ware: pit.Ware) -> float:
        if ware.points == me.full and ware.key in CARDS and not CARDS[ware.key].slot:
            return 0.06 * rating(view.rules, ware.key, me.kit) * outlook.rounds_left - ware.price
        better = merit(view.rules, view.track, ware.points) - merit(view.rules, view.track, me.full)
        return 0.17 * better * view.track.lap_vp * outlook.rounds_left - ware.price

    best = max(pit.wares(view, view.own), key=profit, default=None)
    if not best or style.novice or style.trick or profit(best) <= 0:
        return Advice("done", "Nothing here would earn back its price before the end.")
    return Advice(f"buy {best.key}", "There is enough racing left for this to earn back its price.")
