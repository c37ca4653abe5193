"""Fights, damage, destruction, standing orders in defence, and the odds."""

from copy import deepcopy
from itertools import product

import pytest

from engine.games.rally.game import RALLY
from engine.games.rally.odds import attack_odds, beats
from engine.games.rally.state import Stance
from engine.games.rally.tuning import NEWEST
from tests.engine.rally.rink import SKILL_HIT, SPEED_HIT, STRENGTH_HIT, VERSION_1, Rink, dice, duel, fight

ATTACK = "attack 2 fists"
WRECK = {"points": (0, 0, 1), "full": (2, 2, 2)}
ROUT = [*dice(6, 30), 1, 1, 1]  # Against a wreck.


def totals(rink):
    return rink.race.clashes[-1].attack, rink.race.clashes[-1].defence


def test_only_a_rival_in_the_same_section_who_has_had_a_turn_can_be_attacked():
    rink = duel({}, {}, {"at": 14}, {"at": 10, "started": False})
    assert [rink.offers(f"attack {n} fists") for n in (1, 2, 3, 4)] == [False, True, False, False]


def test_each_rolls_two_traits_and_adds_the_strength_bonus_whichever_they_are():
    rink = duel({"points": (1, 4, 1)}, {"points": (3, 0, 3)})
    rink.play("attack 2 speed skill", *[3] * 4, *[1] * 8, SKILL_HIT)
    assert totals(rink) == (12 + NEWEST.strength_bonus[4], 8)
    assert not duel().offers("attack 2 speed speed")


def test_the_strength_bonus_is_between_one_and_a_die_for_each_point():
    assert all(points <= bonus <= 3.5 * points for points, bonus in enumerate(NEWEST.strength_bonus))


def test_the_designs_example_adds_an_ability_once_and_an_axe_every_time():
    rink = duel({"points": (2, 4, 0), "kit": ("surge", "axe")})
    rink.play("attack 2 axe", *[3] * 8, *[3] * 6, SKILL_HIT)
    assert totals(rink)[0] == 24 + NEWEST.strength_bonus[4] + 2 + 2
    rink[1].at = 9
    rink.play("attack 2 axe", *[3] * 8, *[3] * 6, SKILL_HIT)
    assert totals(rink)[0] == 24 + NEWEST.strength_bonus[4] + 2


def test_a_fighter_plays_at_most_one_card_from_each_of_the_two_traits():
    rink = duel({"hand": ["nitro", "burst", "jab", "flip"]})
    assert rink.offers("attack 2 speed strength nitro jab")
    assert not rink.offers("attack 2 speed strength nitro burst")
    assert not rink.offers("attack 2 speed strength nitro flip")


@pytest.mark.parametrize(
    ("margin", "keeps_ball", "ends_at"),
    [(1, True, 9), (2, True, 9), (3, False, 9), (4, False, 9), (5, False, 6)],
)
def test_the_margin_decides_what_the_loser_suffers(margin, keeps_ball, ends_at):
    rink = duel(carrier=1)
    rink.race.let_go = True  # So that the attacker stays out of any scramble.
    rink.play(ATTACK, *fight(margin), SKILL_HIT)
    assert (rink[0].vp, rink[1].vp, rink[1].points, rink[1].at) == (2, 1, (2, 2, 1), ends_at)
    assert ("loses the ball" not in rink.told) == keeps_ball


def test_a_dropped_ball_stays_where_the_fight_was_for_the_winner_to_catch():
    rink = duel(carrier=1).play(ATTACK, *fight(5), SKILL_HIT)
    assert (rink.race.carrier, rink.race.ball) == (0, 8)


def test_an_attacker_who_loses_suffers_the_same():
    rink = duel(carrier=0).play(ATTACK, *fight(-5), SPEED_HIT)
    assert (rink[0].vp, rink[1].vp, rink[0].points, rink[0].at, rink.race.carrier) == (1, 2, (1, 2, 2), 6, 1)


def test_a_tie_hurts_nobody_and_fumbles_the_ball():
    rink = duel(carrier=1).play(ATTACK, *fight(0), *[6, 6, 6, 1, 1, 1] * 3)
    assert (rink[0].vp, rink[1].vp, rink[1].points, rink.race.carrier) == (1, 1, (2, 2, 2), None)


def test_a_tie_leaves_a_bystanders_ball_alone():
    assert duel({}, {}, {"at": 10}, carrier=2).play(ATTACK, *fight(0)).race.carrier == 2


def test_a_knock_back_does_not_cross_a_big_jump():
    assert duel({"at": 27}, {"at": 28}).play(ATTACK, *fight(9), SKILL_HIT)[1].at == 28


@pytest.mark.parametrize(
    ("face", "points"), list(enumerate([(2, 2, 1)] * 2 + [(2, 1, 2)] * 2 + [(1, 2, 2)] * 2, 1))
)
def test_the_damage_die_names_the_trait(face, points):
    assert duel().play(ATTACK, *fight(1), face)[1].points == points


def test_a_trait_at_0_costs_a_card_of_the_winners_choice():
    rink = duel({}, {"points": (2, 2, 0), "kit": ("axe", "blink")}).play(ATTACK, *fight(1), SKILL_HIT)
    assert rink.play("take axe")[1].kit == ("blink",)
    assert (rink[0].kit, rink[1].points) == ((), (2, 2, 0))
    assert rink.play(ATTACK, *fight(1), SKILL_HIT)[1].kit == ()  # The last is taken without asking.


def test_with_no_card_to_give_the_damage_die_is_rolled_again():
    rink = duel({}, {"points": (2, 2, 0)}).play(ATTACK, *fight(1), 1, 2, STRENGTH_HIT)
    assert rink[1].points == (2, 1, 0)


@pytest.mark.parametrize(("order", "left"), [("weapon", ("blink",)), ("ability", ("axe",))])
def test_orders_say_which_card_to_take_from_a_beaten_attacker(order, left):
    rink = duel({"points": (2, 2, 0), "kit": ("axe", "blink")}).order(1, f"take {order}")
    assert rink.play("attack 2 speed strength", *fight(-1), SKILL_HIT)[0].kit == left


def test_the_faster_attacker_chooses_cards_after_both_rolls():
    rink = duel({"points": (3, 2, 1), "hand": ["haymaker", "burst"]})
    rink.play(ATTACK, *dice(7, 20), *dice(6, 20))
    assert rink.asked == ("cards", 0)
    assert rink.play("win", SKILL_HIT).hand() == ("haymaker",)
    assert rink[0].vp == 2


def test_cards_that_could_change_nothing_are_not_asked_for():
    rink = duel({"points": (3, 2, 1), "hand": ["burst"]}).play(ATTACK, *dice(7, 30), *dice(6, 20), SKILL_HIT)
    assert (rink.asked, rink.hand()) == (("act", 0), ("burst",))


def test_with_level_speed_both_spend_their_cards_before_the_rolls():
    rink = duel({"hand": ["jab"]}, {"hand": ["jab"]}).play(ATTACK, *fight(9), SKILL_HIT)
    assert rink.hand(0) == rink.hand(1) == ()


@pytest.mark.parametrize(("margin", "hand", "victim"), [(1, (), 0), (-1 - 5, ("haymaker",), 0)])
def test_a_faster_defenders_orders_spend_a_card_only_when_it_helps(margin, hand, victim):
    rink = duel({"points": (1, 2, 3)}, {"hand": ["haymaker"]})
    rink.play(ATTACK, *dice(7, 20 + margin), *dice(6, 20), SKILL_HIT)
    assert (rink.hand(1), rink[victim].vp) == (hand, 1)


@pytest.mark.parametrize(
    ("order", "carrier", "hand", "spent"),
    [
        ("nothing", 1, ("jab",), ()),
        ("cards", None, (), ()),
        ("cards", 1, (), ("counter",)),
        ("all", None, (), ("counter",)),
    ],
)
def test_orders_say_how_freely_to_spend(order, carrier, hand, spent):
    rink = duel({}, {"hand": ["jab"], "kit": ("counter",)}, carrier=carrier).order(1, f"spend {order}")
    rink.play(ATTACK, *fight(-1), SKILL_HIT)
    assert (rink.hand(1), rink[1].spent) == (hand, spent)


def test_orders_name_the_defence_traits():
    rink = duel({}, {"points": (2, 0, 4)}).order(1, "traits speed strength")
    assert totals(rink.play(ATTACK, *[1] * 6, *[6] * 4, SKILL_HIT))[1] == 24


def test_a_live_defender_is_asked_on_a_short_clock_and_a_stand_in_follows_the_orders():
    rink = duel({}, {"hand": ["jab", "flip"]}, defence="live").order(1, "traits speed skill").play(ATTACK)
    assert (rink.asked, rink.prompt().is_reaction) == (("defend", 1), True)
    answer = RALLY.choose(RALLY.view(rink.state, 1), rink.prompt(), "normal", None).answer
    assert rink.play(answer, *fight(-1), SKILL_HIT).hand(1) == ("jab",)


@pytest.mark.parametrize(
    ("game", "hand", "asked"),
    [(VERSION_1, [], ("cards", 1)), (RALLY, [], ("act", 0)), (RALLY, ["jab"], ("cards", 1))],
)
def test_a_faster_live_defender_is_asked_for_cards_that_could_help(game, hand, asked):
    rink = duel({"points": (1, 2, 3)}, {"hand": hand}, defence="live", game=game).play(ATTACK)
    assert rink.play("defend", *dice(7, 21), *dice(6, 20), SKILL_HIT, spare=True).asked == asked


def test_a_destroyed_carrier_drops_the_ball_and_misses_turns():
    rink = duel({}, WRECK, {"at": 18}, carrier=1).play(ATTACK, *ROUT, SKILL_HIT)
    assert (rink[1].destroyed, rink.race.carrier, rink.offers(ATTACK)) == (True, 0, False)
    assert rink.play("end").asked == ("act", 2)


def test_a_new_ball_lap_rebuilds_at_the_start_of_the_lap_with_four_fresh_cards():
    wreck = {"at": 55, "laps": 1, "points": (0, 0, 0), "full": (1, 2, 3), "destroyed": True, "kit": ("axe",)}
    rink = Rink({"at": 35}, wreck, carrier=0).play("stride")
    assert (rink[1].destroyed, rink[1].at, rink[1].points, len(set(rink[1].kit))) == (False, 40, (1, 2, 3), 4)
    assert "axe" not in rink[1].kit


def test_crossing_the_line_again_rebuilds_nobody():
    rink = Rink({"at": 35, "laps": 1}, {"points": (0, 0, 0), "destroyed": True}, carrier=0)
    rink.race.ball_laps = 1
    assert rink.play("stride")[1].destroyed


def test_when_no_racer_remains_all_are_rebuilt_at_once():
    rink = Rink({"at": 8} | WRECK, {"points": (0, 0, 0), "full": (2, 2, 2), "destroyed": True}, drones="on")
    rink[2].at, rink[3].at = 8, 18
    rink.play("attack 3 fists", 1, 1, 1, 6, 6, 6, SKILL_HIT)
    assert [(racer.destroyed, racer.points, racer.at) for racer in (rink[0], rink[1])] == [
        (False, (2, 2, 2), 0)
    ] * 2
    assert rink.asked == ("act", 1)


def test_the_dice_odds_agree_with_counting_every_roll():
    margins = [sum(faces[:3]) - sum(faces[3:]) for faces in product(range(1, 7), repeat=5)]
    for margin in range(-11, 19):
        assert beats(3, 2, margin) == pytest.approx(sum(m >= margin for m in margins) / len(margins))


@pytest.mark.parametrize(
    ("weapon", "kit"), [("", ()), ("hammer", ()), ("axe", ("blink",)), ("staff", ("field",))]
)
def test_the_odds_shown_are_those_of_playing_out_every_total(weapon, kit):
    won = loose = hurt = 0
    for mine, theirs in product(range(3, 19), repeat=2):
        rink = duel(
            {"points": (0, 0, 1), "kit": (weapon,) * bool(weapon)},
            {"points": (0, 0, 1), "kit": kit},
            carrier=1,
        )
        odds = attack_odds(RALLY.view(rink.state, 0), 1, Stance((1, 2), weapon))
        rink.race.let_go = True
        chance = (beats(3, 0, mine) - beats(3, 0, mine + 1)) * (beats(3, 0, theirs) - beats(3, 0, theirs + 1))
        for face in (SKILL_HIT, STRENGTH_HIT, SPEED_HIT):
            played = deepcopy(rink).play(
                f"attack 2 strength skill {weapon}",
                *dice(3, mine),
                *dice(3, theirs),
                face,
                SKILL_HIT,
                spare=True,
            )
            won += chance / 3 * (played[0].vp == 2)
            loose += chance / 3 * ("loses the ball" in played.told or "rolls free" in played.told)
            hurt += chance / 3 * (played[0].destroyed or played[0].kit != rink[0].kit)
    assert (odds.win, odds.loose, odds.hurt) == pytest.approx((won, loose, hurt))


def test_the_attack_button_shows_the_three_chances():
    assert duel(carrier=1).detail("attack 2") == "Win 47% · knock the ball loose 40% · be hurt 47%"


def test_under_the_first_rules_a_faster_live_attacker_is_asked_for_cards_even_with_none():
    rink = (
        duel({}, {"points": (0, 2, 2)}, defence="live", game=VERSION_1).play(ATTACK).play("defend", *fight(0))
    )
    assert rink.asked == ("cards", 0)


def test_a_faster_drone_in_a_live_fight_is_never_waited_for():
    rink = Rink({}, {"at": 9, "points": (0, 2, 2)}, defence="live", drones="on", ball=18)
    rink[2].at, rink[3].at = 18, 8
    rink.play("end").play("end").play("defend", *[6] * 5, *[1] * 6, SKILL_HIT)
    assert (rink[1].points, rink.asked) == ((0, 2, 1), ("act", 0))
