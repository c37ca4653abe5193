"""Drawing, playing and discarding."""

from engine.core.contract import MoveContext
from engine.core.phrases import counted
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import TRAIT_NAMES, Effect
from engine.games.rally.holdings import Holdings, Keys, holdings
from engine.games.rally.state import State, view
from engine.games.rally.view import Race, View


def held(state: State, who: int) -> Holdings:
    return holdings(state.race.racers[who], state.secrets[who].hand)


def consult(state: State, context: MoveContext, who: int) -> View:
    """A view for standing orders to decide from. What they do gives them away, so there is no undoing it."""
    context.reveal()
    return view(state, who)


def supply(race: Race) -> list[str]:
    """The abilities and weapons that nobody holds."""
    taken = [key for racer in race.racers for key in racer.kit]
    return [card.key for card in race.rules.kit if card.key not in taken]


def _count_decks(state: State) -> None:
    piles, discards = state.piles, state.discards
    for trait, pile in enumerate(piles):
        if not pile:
            piles[trait], discards[trait] = discards[trait], pile
    state.race.decks = len(piles[0]), len(piles[1]), len(piles[2])


def draw(state: State, context: MoveContext, who: int, trait: int, cards: int) -> Keys:
    drawn: list[str] = []
    while len(drawn) < cards and (pile := state.piles[trait]):
        drawn.append(pile.pop(context.dice.roll(len(pile)) - 1))
        if not pile:
            _count_decks(state)
    secret = state.secrets[who]
    secret.hand = tuple(sorted([*secret.hand, *drawn]))
    _count_decks(state)
    return tuple(drawn)


def draw_more(state: State, context: MoveContext, who: int, trait: int, cards: int) -> None:
    drawn = draw(state, context, who, trait, cards)
    context.say(f"{state.race.name(who)} draws {counted(len(drawn), TRAIT_NAMES[trait] + ' card')}.")
    for key in drawn:
        context.say(f"You drew **{CARDS[key].name}**: {CARDS[key].text}", to=who)


def _discard(state: State, keys: Keys) -> None:
    for key in keys:
        state.discards[CARDS[key].trait or 0].append(key)
    _count_decks(state)


def discard_hand(state: State, who: int) -> None:
    secret = state.secrets[who]
    _discard(state, secret.hand)
    secret.hand = ()


def note_use(state: State, who: int, key: str) -> None:
    used = state.records[who].used
    used[key] = used.get(key, 0) + 1


def spend(state: State, who: int, keys: Keys) -> None:
    for key in keys:
        if CARDS[key].recharges:
            state.race.racers[who].spent += (key,)
            note_use(state, who, key)
        else:
            secret = state.secrets[who]
            place = secret.hand.index(key)
            secret.hand = secret.hand[:place] + secret.hand[place + 1 :]
            _discard(state, (key,))


def rescue(state: State, context: MoveContext, who: int, effect: Effect) -> str:
    """Spends a card with this effect, if there is one, and gives its name."""
    context.reveal()
    keys = held(state, who).having(effect)[:1]
    spend(state, who, keys)
    return names(keys)
