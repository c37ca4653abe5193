"""Every card does what each of its effects says. Cards are played through the menus, on scripted dice."""

import pytest
from msgspec.structs import replace

from engine.games.rally import effects as fx
from engine.games.rally.cards import ABILITIES, CARDS, PARTS, TRAIT_CARDS, WEAPONS
from engine.games.rally.game import RALLY
from engine.games.rally.orders import pair_words
from engine.games.rally.rules.setup import assemble
from engine.games.rally.track import Section
from engine.games.rally.tuning import NEWEST
from tests.engine.rally import card_list
from tests.engine.rally.rink import SKILL_HIT, TRACK, Rink, dice, duel, fight

CHECKS = {}
LEVEL = 20 + NEWEST.strength_bonus[2]  # Each fighter's total in `fight(0)`.
DENTED = {"points": (2, 2, 2), "full": (5, 2, 2)}


def checks(*effects):
    return lambda check: CHECKS.update(dict.fromkeys(effects, check))


def holding(card, **fields):
    return {"hand" if card.trait is not None else "parts" if card.slot else "kit": (card.key,)} | fields


def used_up(rink, card, seat=0):
    return rink[seat].spent == (card.key,) if card.trait is None else card.key not in rink.hand(seat)


def attack(card):
    return f"attack 2 {card.key if card.kind == 'weapon' else 'fists'}"


def section(rink, racer):
    return TRACK.index(rink[racer].at)


@checks(fx.DISTANCE, fx.PACE)
def _(card, n):
    rink = Rink(holding(card, at=5), {}).play("move", *[1] * 3, *[6] * 3)
    assert not rink.offers(f"stop {4 + n}")
    assert rink.play(f"stop {3 + n}")[0].at == 8 + n
    assert used_up(rink, card) == (card.timing == "boost")


@checks(fx.GRIP, fx.FOOTING)
def _(card, n):
    def gets_through(skill):
        rink = Rink(holding(card, at=6, points=(2, 2, 0)), {})
        rink.race.track = replace(
            TRACK, sections=(TRACK.sections[0], Section("ice", 2, 2 + n), *TRACK.sections[2:])
        )
        return rink.play("move", 1, 1, 1, skill).offers("stop 3")

    assert [gets_through(1), gets_through(2)] == [False, True]


@checks(fx.FIGHT, fx.STRIKE)
def _(card, n):
    pair = (0, 1) if card.trait == 0 else (1, 2)
    rink = duel(holding(card)).play(f"attack 2 {pair_words(pair)} {card.key}", *fight(0), SKILL_HIT)
    assert (rink.race.clashes[0].attack, used_up(rink, card)) == (LEVEL + n, True)


@checks(fx.BLOCK, fx.GUARD)
def _(card, n):
    rink = duel({}, holding(card)).order(1, "spend all").play("attack 2 fists", *fight(0), SKILL_HIT)
    assert (rink.race.clashes[0].defence, used_up(rink, card, 1)) == (LEVEL + n, card.timing == "boost")


@checks(fx.DASH)
def _(card, n):
    rink = Rink(holding(card, at=18), {}, ball=8).play(f"play {card.key}")
    assert (rink[0].at, rink.race.actions, used_up(rink, card)) == (TRACK.start(4 + n), 2, True)


@checks(fx.REVERSE)
def _(card, n):
    rink = Rink(holding(card, at=19), {})
    assert not rink.offers(f"play {card.key} {n + 1}")
    assert rink.play(f"play {card.key} {n}")[0].at == TRACK.start(4 - n)
    assert not Rink(holding(card, at=31), {}).offers(f"play {card.key} 2")  # The big jump.


@checks(fx.TOW)
def _(card, n):
    rink = Rink(holding(card), {"at": TRACK.start(n) + 1}, {"at": TRACK.start(n + 1)})
    assert not rink.offers(f"play {card.key} 3")
    assert section(rink.play(f"play {card.key} 2"), 0) == n


@checks(fx.MAGNET)
def _(card, n):
    assert Rink(holding(card, at=6), {}, ball=TRACK.start(n)).play(f"play {card.key}").race.carrier == 0
    assert (
        Rink(holding(card, at=6), {"at": TRACK.start(1 + n)}, carrier=1).play(f"play {card.key}")[1].at == 6
    )
    assert not Rink(holding(card, at=18), {}, ball=27).offers(f"play {card.key}")  # The big jump.


@checks(fx.LOB)
def _(card, n):
    assert (
        Rink(holding(card), {"at": 30}, carrier=0).play(f"play {card.key} forwards", *[5] * n).race.ball
        == 5 * n
    )


@checks(fx.STEAL)
def _(card, n):
    def carrier_after(roll):
        return (
            duel(holding(card), carrier=1).play(f"play {card.key}", *dice(3, roll), *dice(3, 12)).race.carrier
        )

    assert [carrier_after(12 - n), carrier_after(13 - n)] == [1, 0]


@checks(fx.QUAKE)
def _(card, n):
    assert not Rink(holding(card), {"at": TRACK.start(n + 1)}, carrier=1).offers(f"play {card.key}")
    rink = Rink(holding(card), *[{"at": TRACK.start(n)}] * 2, carrier=1)
    rink.play(f"play {card.key}", *[6, 6, 6, 1, 1, 1] * 3, SKILL_HIT)
    assert "Bo loses the ball" in rink.told


@checks(fx.SHOVE)
def _(card, n):
    rink = duel(holding(card)).play(f"play {card.key} 2")
    assert (section(rink, 1), rink[0].vp) == (2 - n, 0)


@checks(fx.ZAP)
def _(card, n):
    rink = Rink(holding(card), {"at": TRACK.start(n)}, {"at": TRACK.start(n + 1)})
    assert not rink.offers(f"play {card.key} 3")
    assert (rink.play(f"play {card.key} 2", SKILL_HIT)[1].points, rink[0].vp) == ((2, 2, 1), 0)


@checks(fx.JAM)
def _(card, n):
    near = {"at": TRACK.start(n), "hand": ["jab"], "kit": ("axe", "blink")}
    rink = Rink(holding(card), near, {"at": TRACK.start(n + 1), "hand": ["jab"]}).play(f"play {card.key}")
    assert (rink.hand(1), rink[1].spent, rink.hand(2)) == ((), ("blink",), ("jab",))


@checks(fx.REPAIR)
def _(card, n):
    rink = Rink(holding(card, **DENTED), {})
    assert not rink.offers(f"play {card.key} skill")
    assert rink.play(f"play {card.key} speed")[0].points == (2 + n, 2, 2)


@checks(fx.RECHARGE)
def _(card, n):
    assert Rink(holding(card, kit=("blink",), spent=("blink",)), {}).play(f"play {card.key}")[0].spent == ()


@checks(fx.DRAW)
def _(card, n):
    assert [CARDS[key].trait for key in Rink(holding(card), {}).play(f"play {card.key} skill").hand()] == [
        2
    ] * n


@checks(fx.OVERCLOCK)
def _(card, n):
    assert Rink(holding(card), {}).play(f"play {card.key}").race.actions == 2 + n
    assert not Rink(holding(card), {}).play("stride").offers(f"play {card.key}")


@checks(fx.ARMOUR)
def _(card, n):
    rink = duel({}, holding(card)).play("attack 2 fists", *fight(1))
    assert (rink[1].points, used_up(rink, card, 1)) == ((2, 2, 2), True)
    assert duel(holding(card)).play("attack 2 fists", *fight(-1), SKILL_HIT)[0].points == (2, 2, 1)


@checks(fx.CLING)
def _(card, n):
    rink = duel({}, holding(card), carrier=1).play("attack 2 fists", *fight(5), SKILL_HIT)
    assert (rink.race.carrier, rink.race.ball, used_up(rink, card, 1)) == (1, 6, True)


@checks(fx.SCRAMBLE)
def _(card, n):
    rink = Rink(holding(card, at=6), {"at": 9}, ball=9).play("stride", *[*dice(3, 10), *dice(3, 9 + n)] * 3)
    assert rink.told.count(f"Ann, {10 + n} to {9 + n}") == 3


@checks(fx.REFLEX)
def _(card, n):
    rink = duel(holding(card, hand=["jab"]), {"points": (1 + n, 2, 1)})
    assert rink.play("attack 2 fists", *dice(6, 20), *dice(5 + n, 20)).asked == ("cards", 0)


@checks(fx.EDGE)
def _(card, n):
    assert (
        duel(holding(card)).play(attack(card), *fight(0), SKILL_HIT, spare=True).race.clashes[0].attack
        == LEVEL + n
    )


@checks(fx.CHARGE)
def _(card, n):
    rink = duel(holding(card)).play("move", *[1] * 6)
    rink.play(attack(card), *fight(-n)).play(attack(card), *fight(0))
    assert [clash.attack for clash in rink.race.clashes] == [LEVEL, LEVEL]


@checks(fx.HUNT)
def _(card, n):
    assert duel(holding(card)).play(attack(card), *fight(0)).race.clashes[0].attack == LEVEL
    rink = duel(holding(card), carrier=1).play(attack(card), *fight(1 - n), SKILL_HIT)
    assert rink.race.clashes[0].attack == LEVEL + 1


@checks(fx.REACH)
def _(card, n):
    rink = Rink(holding(card), {"at": TRACK.start(n)}, {"at": TRACK.start(n + 1)})
    assert [rink.offers(f"attack {words}") for words in ("2 speed skill", f"3 {card.key}")] == [False, False]
    assert rink.play(attack(card), *fight(1), SKILL_HIT)[0].vp == 2


@checks(fx.FORCE)
def _(card, n):
    assert duel(holding(card)).play(attack(card), *fight(5 - n), SKILL_HIT)[1].at == 6
    assert duel(holding(card)).play(attack(card), *fight(n - 5), SKILL_HIT)[0].at == 8


@checks(fx.SNATCH)
def _(card, n):
    rink = duel(holding(card), {}, {"at": 10}, carrier=1).play(attack(card), *fight(3), SKILL_HIT)
    assert rink.race.carrier == 0


@checks(fx.HOBBLE)
def _(card, n):
    assert duel(holding(card)).play(attack(card), *fight(1))[1].points == (1, 2, 2)


@checks(fx.REND)
def _(card, n):
    assert duel(holding(card)).play(attack(card), *fight(1), *[SKILL_HIT] * (1 + n))[1].points == (
        2,
        2,
        1 - n,
    )


@checks(fx.LEECH)
def _(card, n):
    assert duel(holding(card, **DENTED)).play(attack(card), *fight(1), SKILL_HIT)[0].points == (2 + n, 2, 2)


@checks(fx.PARRY)
def _(card, n):
    rink = duel(holding(card)).play(attack(card), *fight(-9))
    assert (rink[0].points, rink[0].at) == ((2, 2, 2), 6)


@pytest.mark.parametrize("card", CARDS.values(), ids=CARDS)
def test_a_card_does_what_it_says(card):
    for effect, n in card.effects.items():
        CHECKS[effect](card, n)
    assert assemble((card.key,)).points == card.points
    assert {effect.timing for effect in card.effects} <= {card.timing}
    assert 1 < len(card.text) <= 100
    assert card.text in RALLY.topics[card.name]


def test_a_spent_ability_cannot_be_played():
    assert not Rink({"kit": ("blink",), "spent": ("blink",)}, {}).offers("play blink")


def test_there_are_as_many_cards_as_the_design_asks_for():
    for trait in range(3):
        deck = [card for card in TRAIT_CARDS if card.trait == trait]
        assert len(deck) >= 8
        assert {card.kind for card in deck} == {"boost", "action", "passive"}
    assert len({tuple(card.effects) for card in ABILITIES}) >= 12
    assert len({tuple(card.effects) for card in WEAPONS}) >= 8
    assert len(PARTS) >= 15
    assert len(NEWEST.track_deck) >= 30
    assert len({section.kind for section in NEWEST.track_deck}) >= 10


def test_the_card_list_in_the_docs_is_current():
    assert card_list.PAGE.read_text(encoding="utf-8") == card_list.page(), card_list.__doc__
