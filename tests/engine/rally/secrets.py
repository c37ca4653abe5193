"""Changes what only one seat knows, for the conformance suite."""

from engine.games.rally.cards import CARDS
from engine.games.rally.menus.orders import ORDERS
from engine.games.rally.state import Stance
from engine.games.rally.view import PAIRS, Bet, Build, Orders


def disguise(state, seat, rng):
    race, secret, fight = state.race, state.secrets[seat], state.fight
    # The hand changes size too, since an empty one must look like any other.
    secret.hand = tuple(sorted(rng.sample([key for pile in state.piles for key in pile], rng.randrange(5))))
    for trait, pile in enumerate(state.piles):
        pile[:] = rng.choices([card.key for card in CARDS.values() if card.trait == trait], k=len(pile))
    secret.orders = Orders(**{field: rng.choice(list(values)) for field, (_, values) in ORDERS.items()})
    secret.ranking = tuple(rng.sample(race.row, min(2, len(race.row))))
    if secret.build and race.phase == "build":
        secret.build = Build(rng.choice([(6, 0, 0), (0, 6, 0), (0, 1, 5)]))
    if secret.bet:
        secret.bet = Bet(rng.choice([0, 1, None]), None)
    if fight and fight.attacker.who == seat and not fight.attacker.total:
        fight.attacker.stance = Stance(rng.choice(PAIRS), fight.attacker.stance.weapon)
