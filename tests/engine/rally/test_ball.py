"""The loose ball, scrambles, and the pit."""

import pytest

from engine.games.rally.tuning import NEWEST
from tests.engine.rally.rink import SKILL_HIT, Rink, dice


def contest(*totals):
    """One trait's rolls, for racers with 2 points in it."""
    return [face for total in totals for face in dice(3, total)]


def scramble(skill, strength, speed):
    return contest(*skill, *strength, *speed)


def crowd(**first):
    """Seat 0 is one stride from a loose ball that two others stand beside."""
    return Rink({"at": 6} | first, {"at": 9}, {"at": 10}, ball=12)


def test_a_racer_who_stops_alone_with_the_ball_catches_it_for_free():
    rink = Rink({"at": 6}, {}, ball=12).play("stride")
    assert (rink.race.carrier, rink.race.ball, rink.race.actions, rink[0].vp) == (0, 8, 2, 0)


def test_skating_past_the_ball_does_not_catch_it():
    assert Rink({}, {}, ball=7).play("move", *[4] * 6).play("stop 12").race.carrier is None


def test_skill_catches_then_strength_hits_then_speed_advances_and_nobody_scores():
    rink = crowd().play("stride", *scramble((3, 9, 6), (3, 6, 9), (3, 9, 6)), SKILL_HIT)
    assert (rink.race.carrier, rink[1].points, rink[1].at, rink.race.ball) == (1, (2, 2, 1), 14, 14)
    assert [racer.vp for racer in rink.race.racers] == [0, 0, 0]


def test_a_tie_in_a_scramble_is_rolled_again_by_those_who_tied():
    faces = contest(3, 9, 9, 4, 5) + contest(9, 3, 3) + contest(9, 3, 3)
    assert crowd().play("stride", *faces).race.carrier == 2


def test_each_may_decline_and_a_declined_catch_passes_to_the_next_highest():
    rink = crowd().play("stride", *scramble(*[(9, 3, 6)] * 3))
    rink.play("leave").play("hit nobody").play("stay")
    assert (rink.race.carrier, rink[0].at, rink[2].points) == (2, 8, (2, 2, 2))


def test_the_racer_whose_turn_it_is_chooses_whom_to_hit():
    rink = crowd().play("stride", *scramble(*[(9, 3, 6)] * 3))
    rink.play("catch").play("hit 3", SKILL_HIT).play("advance")
    assert (rink.race.carrier, rink[0].at, rink[2].points) == (0, 14, (2, 2, 1))


def test_orders_decline_for_a_racer_outside_their_turn():
    rink = crowd().order(1, "catch never").order(1, "hit nobody").order(1, "advance never")
    rink.play("stride", *scramble(*[(3, 9, 6)] * 3))
    assert (rink.race.carrier, rink[1].at, rink.asked) == (2, 9, ("act", 0))


@pytest.mark.parametrize(("order", "victim"), [("threat", 2), ("leader", 0), ("weakest", 2)])
def test_orders_choose_whom_to_hit(order, victim):
    rink = crowd(vp=5, points=(2, 2, 3)).order(1, f"hit {order}")
    rink.play("stride", 1, *scramble((3, 6, 9), (3, 9, 6), (3, 6, 9)), SKILL_HIT)
    assert [racer.points != racer.full for racer in rink.race.racers].index(True) == victim


def test_the_ball_is_checked_at_most_once_an_action():
    rink = Rink({"at": 6}, {"at": 9, "points": (0, 0, 1)}, ball=12)
    rink.play("stride", 1, 1, 1, 6, 6, 6, 6, 6, 1, 6, 6, 6, 1).play("hit 2", SKILL_HIT).play("stay")
    assert (rink[1].destroyed, rink.race.carrier) == (True, None)


def test_dropping_is_free_and_the_dropper_waits_for_the_next_turns_check():
    rink = Rink({"at": 8}, {}, carrier=0).play("drop")
    assert (rink.race.carrier, rink.race.actions) == (None, 3)
    assert rink.play("stride back").play("stride").race.carrier is None
    assert rink.play("end").race.carrier == 0


def test_the_check_comes_before_the_draw():
    rink = Rink({}, {"at": 8}, ball=9).play("end")
    assert (rink.race.carrier, len(rink.hand(1))) == (1, 3)


def test_a_thrown_ball_is_caught_where_it_lands_without_the_thrower():
    assert Rink({"at": 8}, {"at": 13}, carrier=0).play("throw forwards", 1).race.carrier == 1


DENTED = {"points": (0, 1, 2), "full": (2, 2, 2), "kit": ("blink",), "spent": ("blink",)}


def test_a_pit_stop_repairs_and_recharges_for_the_whole_turn():
    rink = Rink(DENTED, {"at": 8}).play("pit")
    assert (rink[0].points, rink[0].spent, rink.asked) == ((2, 2, 2), (), ("act", 1))


def test_only_a_turn_that_begins_at_the_pit_can_be_spent_there():
    assert not Rink(DENTED, {}).play("draw speed").offers("pit")
    assert not Rink(DENTED | {"at": 6}, {}).play("stride back").offers("pit")


def test_a_carrier_drops_the_ball_before_a_pit_stop():
    assert Rink(DENTED, {"at": 3}, carrier=0).play("pit").race.carrier == 1


def test_vp_buy_trait_points_abilities_and_weapons():
    rink = Rink({"vp": NEWEST.point_price + 2 * NEWEST.kit_price}, {"at": 8}).play("pit")
    rink.play("buy speed").play("buy axe").play("buy blink")
    assert (rink[0].vp, rink[0].points, rink[0].full) == (0, (3, 2, 2), (3, 2, 2))
    assert (rink[0].kit, rink.asked) == (("axe", "blink"), ("shop", 0))
    assert rink.play("done").asked == ("act", 1)


def test_the_shop_keeps_to_the_trait_cap_to_four_cards_and_to_unheld_cards():
    rich = {"vp": 50, "points": (NEWEST.trait_cap, 0, 0), "kit": ("axe", "saw", "whip")}
    rink = Rink(rich, {"kit": ("blink",)}).play("pit")
    assert [rink.offers(f"buy {key}") for key in ("speed", "skill", "blink", "jets")] == [
        False,
        True,
        False,
        False,
    ]
    assert not rink.play("buy surge").offers("buy clock")


def test_the_pit_swaps_a_part_for_the_difference_in_price():
    rink = Rink({"vp": 20, "parts": ("blades", "lidar")}, {}, build="gear").play("pit").play("buy springs")
    assert (rink[0].parts, rink[0].points) == (("lidar", "springs"), (3, 2, 2))
    assert rink[0].vp == 20 - 2 * NEWEST.vp_per_credit
