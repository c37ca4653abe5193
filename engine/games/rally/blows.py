"""What a fight's margin does to the loser, and which margins a fighter's cards can reach."""

from itertools import product
from typing import NamedTuple

from engine.games.rally import effects as fx
from engine.games.rally.cards import CARDS
from engine.games.rally.holdings import Holdings, Keys, cards_value, dearness, holdings
from engine.games.rally.view import Bout, View

HURT, DROP, KNOCK = 1, 3, 5  # The margins from which the loser is damaged, drops the ball and falls back.


def hits_dealt(attackers: Holdings, weapon: str, *, attack_won: bool) -> int:
    """The damage to the loser, before armour."""
    if attack_won:
        return 1 + attackers.armed(weapon, fx.REND)
    return 0 if attackers.armed(weapon, fx.PARRY) else 1


class Blow(NamedTuple):
    """A fight's result, as far as one fighter can know it. The other's hand may yet save them."""

    loser: int | None  # None in a tie.
    damage: int
    dropper: int | None  # Who lets go of the ball, and does not take it straight back.
    falls_back: bool


def blow(view: View, bout: Bout, band: int) -> Blow:
    """`band` is the viewer's margin."""
    held = {view.own: holdings(view.me, view.hand), bout.rival: holdings(view.racers[bout.rival])}
    carrier = view.carrier
    dropper = carrier if carrier in held and not held[carrier].bonus[fx.CLING] else None
    kept_anyway = view.carrier_is_alone
    if not band:
        return Blow(None, 0, None if kept_anyway else dropper, falls_back=False)
    attacker = view.own if bout.attacking else bout.rival
    loser = bout.rival if band > 0 else view.own
    hits = hits_dealt(held[attacker], bout.weapon, attack_won=loser != attacker)
    armour = held[loser].bonus[fx.ARMOUR] if view.turn != loser else 0
    falls_back = abs(band) >= KNOCK and bool(view.track.room_behind(view.racers[loser].at, 1))
    drops = dropper == loser and abs(band) >= DROP and (falls_back or not kept_anyway)
    return Blow(loser, max(hits - armour, 0), loser if drops else None, falls_back=falls_back)


def outcome(bout: Bout, cards: Keys) -> int:
    """The band that these cards lead to: the margin, rounded towards 0 to one that the rules name."""
    margin = bout.total + cards_value(cards, bout.attacking) - bout.against
    size = abs(margin)
    if margin and (margin > 0) == bout.attacking:
        size += bout.force
    size = KNOCK if size >= KNOCK else DROP if size >= DROP else min(size, HURT)
    return size if margin > 0 else -size


def outcomes(view: View, bout: Bout, *, abilities: bool = True) -> dict[int, Keys]:
    """After the rolls: the cheapest cards for each band within reach, worst band first."""
    lists = [
        [(), *[(key,) for key in keys if abilities or not CARDS[key].recharges]]
        for keys in holdings(view.me, view.hand).playable(bout.traits, bout.attacking)
    ]
    found: dict[int, Keys] = {}
    for cards in sorted([sum(chosen, ()) for chosen in product(*lists)], key=dearness):
        found.setdefault(outcome(bout, cards), cards)
    if view.rules.skips_idle_choices and len(found) > 1:
        cheapest = {blow(view, bout, band): band for band in reversed(found)}
        found = {band: found[band] for band in cheapest.values()}
    return dict(sorted(found.items()))
