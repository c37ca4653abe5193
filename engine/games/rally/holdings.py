"""What a racer's cards add up to just now."""

from collections import defaultdict
from functools import lru_cache

from engine.games.rally import effects as fx
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import Card, Effect
from engine.games.rally.view import Pair, Racer

Keys = tuple[str, ...]
_ABILITY_DEARNESS = 3  # A hand is discarded soon anyway, so its cards are spent before abilities.


def dearness(keys: Keys) -> int:
    """Orders the ways to pay for something."""
    return sum(
        [1 + max(CARDS[key].effects.values()) + _ABILITY_DEARNESS * CARDS[key].recharges for key in keys]
    )


@lru_cache(maxsize=4096)
def payments(keys: Keys, effect: Effect) -> list[Keys]:
    """The cheapest of these cards that add at least 0, 1, 2 and so on, as far as they go."""
    best: list[Keys] = [()]
    for key in keys:
        adds = CARDS[key].effects[effect]
        best = [
            min([*best[need : need + 1], (*best[max(need - adds, 0)], key)], key=dearness)
            for need in range(len(best) + adds)
        ]
    return best


def fight_value(key: str, attacking: bool) -> int:
    effects = CARDS[key].effects
    return effects.get(fx.FIGHT, 0) + effects.get(fx.STRIKE if attacking else fx.BLOCK, 0)


def cards_value(cards: Keys, attacking: bool) -> int:
    return sum([fight_value(key, attacking) for key in cards])


class Holdings:
    """Shared between callers through a cache: never change one."""

    __slots__ = ("_by_effect", "bonus", "boosts", "stunts", "weapons")

    def __init__(self, cards: list[Card]) -> None:
        self.bonus: dict[Effect, int] = defaultdict(int)  # Without a weapon's share in attacks.
        self.boosts: list[Card] = []
        self.stunts: list[Card] = []  # The different action cards.
        self.weapons: list[str] = []  # Those that can be added to an attack.
        self._by_effect: dict[Effect, Keys] = {}
        for card in cards:
            if card.timing == "action":
                if card not in self.stunts:
                    self.stunts.append(card)
            elif card.kind == "weapon" and card.timing == "attack":
                self.weapons.append(card.key)
            else:
                if card.timing == "boost" and card not in self.boosts:
                    self.boosts.append(card)
                for effect, n in card.effects.items():
                    self.bonus[effect] += n
                    self._by_effect[effect] = (*self._by_effect.get(effect, ()), card.key)

    def having(self, effect: Effect) -> Keys:
        """Trait cards come first."""
        return self._by_effect.get(effect, ())

    def armed(self, weapon: str, effect: Effect) -> int:
        return self.bonus[effect] + (CARDS[weapon].effects.get(effect, 0) if weapon else 0)

    def reaching(self, sections: int) -> list[str]:
        """The weapons that hit from so far away. "" is none."""
        return [weapon for weapon in (*self.weapons, "") if self.armed(weapon, fx.REACH) >= abs(sections)]

    @property
    def reach(self) -> int:
        return max([self.armed(weapon, fx.REACH) for weapon in self.weapons]) if self.weapons else 0

    def playable(self, traits: Pair, attacking: bool) -> list[list[str]]:
        """A fighter may play one card from each of these lists: the two traits', and the abilities."""
        lists: dict[int | None, list[str]] = {traits[0]: [], traits[1]: [], None: []}
        for card in self.boosts:
            if card.trait in lists and fight_value(card.key, attacking):
                lists[card.trait].append(card.key)
        return [keys for keys in lists.values() if keys]


@lru_cache(maxsize=512)
def _holdings(hand: Keys, kit: Keys, parts: Keys, spent: Keys) -> Holdings:
    return Holdings([CARDS[key] for key in hand + kit + parts if key not in spent])


def holdings(racer: Racer, hand: Keys = ()) -> Holdings:
    """Without the hand, this is what everyone can see."""
    return _holdings(hand, racer.kit, racer.parts, racer.spent)
