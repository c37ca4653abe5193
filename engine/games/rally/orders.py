"""What standing orders decide. They read only their own racer's view."""

from engine.games.rally.blows import outcomes
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import TRAIT_NAMES
from engine.games.rally.holdings import Keys, holdings
from engine.games.rally.odds import best_stance, initiative, most_dice, strongest_cards
from engine.games.rally.state import Stance
from engine.games.rally.view import PAIRS, Bout, Pair, View


def pair_words(pair: Pair) -> str:
    return f"{TRAIT_NAMES[pair[0]]} {TRAIT_NAMES[pair[1]]}".lower()


_NAMED_PAIRS = {pair_words(pair): pair for pair in PAIRS}


def _spends_abilities(view: View) -> bool:
    return view.orders.spend == "all" or view.carrier == view.seat


def defence(view: View, attacker: int) -> Stance:
    """With the initiative, the cards wait for `late_cards`."""
    me, orders = view.me, view.orders
    if orders.spend == "nothing":
        return Stance(_NAMED_PAIRS.get(orders.traits) or most_dice(me.points))
    held, abilities = holdings(me, view.hand), _spends_abilities(view)
    traits = (
        _NAMED_PAIRS.get(orders.traits)
        or best_stance(me.points, held, attacking=False, abilities=abilities).traits
    )
    if initiative(view, view.own, attacker):
        return Stance(traits)
    return Stance(traits, "", strongest_cards(held, traits, attacking=False, abilities=abilities))


def late_cards(view: View, bout: Bout) -> Keys:
    """The cheapest way to the best result. Orders limit what is spent only in defence."""
    if bout.attacking:
        return list(outcomes(view, bout).values())[-1]
    if view.orders.spend == "nothing":
        return ()
    return list(outcomes(view, bout, abilities=_spends_abilities(view)).values())[-1]


def spoil(view: View, loser: int) -> str:
    racer = view.racers[loser]
    return max(racer.kit, key=lambda key: (CARDS[key].kind == view.orders.take, view.rules.ratings[key]))


def catches(view: View) -> bool:
    order = view.orders.catch
    return order == "always" or (order == "healthy" and 2 * sum(view.me.points) > sum(view.me.full))


def victim(view: View, targets: list[int]) -> int | None:
    order, scores = view.orders.hit, view.scores
    if order == "nobody":
        return None
    if order == "weakest":
        return min(targets, key=lambda target: sum(view.racers[target].points))
    return max(targets, key=lambda target: (order == "threat" and target == view.carrier, scores[target]))


def advances(view: View) -> bool:
    """ "wisely" stays only beside a rival carrier whom there is still time to attack."""
    if view.orders.advance != "wisely":
        return view.orders.advance == "always"
    return not (view.turn == view.seat and view.actions and view.carrier in view.rivals(view.own))
