"""The track, rounds, hands, moves, strides, throws and laps."""

import pytest

from engine.core.prompts import read
from engine.games.rally.cards import CARDS
from engine.games.rally.game import RALLY
from tests.engine.rally.rink import BALL_VP, LAP_VP, Rink, dice

FAR = {"at": 27}


def decks(hand):
    return [sum(CARDS[key].trait == trait for key in hand) for trait in range(3)]


def test_a_straight_a_hairpin_and_a_straight_take_14_distance_and_4_skill():
    rink = Rink({"points": (2, 4, 0)}, FAR).play("move", 6, 4, 4, 4)
    assert "14 distance, 4 Skill" in rink.detail("stop 14")
    assert not rink.offers("stop 15")
    assert rink.play("stop 14")[0].at == 14


def test_one_skill_short_stops_inside_the_hairpin():
    rink = Rink({"points": (2, 4, 0)}, FAR).play("move", 6, 4, 4, 3)
    assert [n for n in range(20) if rink.offers(f"stop {n}")] == list(range(8))


def test_a_roll_that_gets_nowhere_costs_the_action_and_asks_nothing():
    rink = Rink({"at": 7, "points": (0, 6, 0)}, FAR).play("move", 6, 3)
    assert (rink.asked, rink[0].at, rink.race.actions) == (("act", 0), 7, 2)


def test_a_stop_spends_only_the_cheapest_cards_that_reach_it():
    rink = Rink({"at": 8, "hand": ["burst", "redline"], "kit": ("burner",)}, FAR)
    rink.play("move", 1, 1, 1, 6, 6, 6).play("stop 4")
    assert (rink.hand(), rink[0].spent) == (("redline",), ())


def test_a_card_can_be_added_by_hand():
    rink = Rink({"at": 8, "hand": ["burst", "redline"]}, FAR).play("move", 1, 1, 1, 6, 6, 6)
    assert rink.play("add redline").play("stop 4").hand() == ("burst",)


def test_the_stops_that_matter_are_buttons_and_the_rest_fold_away():
    rink = Rink({"kit": ("burner",), "spent": ("burner",), "hand": ["redline"]}, {"at": 6}, ball=9)
    choices = rink.play("move", 6, 6, 6, 6, 6, 6).prompt().menu().choices
    buttons = [read(choice.label) for choice in choices if not choice.group]
    assert buttons == [
        "To Big jump #6",
        "To Bend #5",
        "To Straight #3, for the ball",
        "To Hairpin #2, beside {1}",
    ]
    assert "Spends Redline" in rink.detail("stop 24")
    assert (rink.choice("stop 17").group, rink.offers("stop 3")) == ("Other stops", True)


def test_a_stride_ends_at_the_start_of_a_section_whatever_the_difficulty():
    rink = Rink({"at": 7}, FAR)
    assert rink.play("stride")[0].at == 8
    assert rink.play("stride back")[0].at == 6


@pytest.mark.parametrize("at", [23, 27])
def test_a_big_jump_bars_going_back(at):
    assert not Rink({"at": at}, {}).offers("stride back")


def test_a_turn_is_three_actions_and_one_post():
    rink = Rink({}, FAR)
    assert not rink.play("stride").table.turn_ended
    assert not rink.play("stride").table.turn_ended
    assert rink.play("stride").table.turn_ended
    assert rink.asked == ("act", 1)
    assert [leg.end for leg in rink.race.trail] == [6, 8, 14]
    assert [leg.racer for leg in rink.play("draw skill").race.trail] == []


def test_a_turn_may_end_early():
    assert Rink({}, FAR).play("end").asked == ("act", 1)


def test_a_racer_draws_a_card_for_each_point_and_discards_the_old_hand_only_then():
    rink = Rink({"hand": ["haymaker"]}, {"at": 8, "points": (2, 4, 0), "hand": ["flip"]}).play("end")
    assert decks(rink.hand(1)) == [2, 4, 0]
    assert rink.hand(0) == ("haymaker",)
    assert rink.state.discards[2] == ["flip"]


def test_the_carrier_draws_at_most_one_of_each_but_may_draw_more_as_an_action():
    rink = Rink({}, {"at": 8, "points": (2, 4, 0)}, carrier=1).play("end")
    assert decks(rink.hand(1)) == [1, 1, 0]
    assert decks(rink.play("draw skill").play("draw speed").hand(1)) == [2, 1, 1]
    assert rink.race.actions == 1
    assert CARDS[rink.hand(1)[0]].name not in rink.told


def test_an_empty_deck_reshuffles():
    rink = Rink({}, {"at": 8, "points": (3, 0, 0)})
    rink.state.piles[0], rink.state.discards[0] = ["nitro"], ["vault", "vault", "vault"]
    assert rink.play("end").hand(1) == ("nitro", "vault", "vault")
    assert rink.race.decks[0] == 1


def test_the_racer_farthest_from_the_ball_the_shorter_way_starts_and_seat_order_follows():
    rink = Rink({"at": 15}, {"at": 20}, {"at": 38}, ball=2).play("end").play("end")
    assert [rink.play("end").asked[1] for _ in range(3)] == [1, 2, 0]
    assert rink.race.round == 2


def test_racers_equally_far_from_the_ball_draw_lots():
    rink = Rink(*[{}] * 6)
    for _ in range(5):
        rink.play("end")
    assert rink.play("end", 4).asked == ("act", 3)


def test_entering_a_recharge_section_readies_abilities():
    rink = Rink({"at": 6, "kit": ("surge",), "spent": ("surge",)}, FAR)
    assert rink.play("stride")[0].spent == ("surge",)
    assert rink.play("move", 4, 4, 4, 6, 6, 6).play("stop 12")[0].spent == ()


def test_a_throw_goes_one_die_and_ignores_difficulty():
    rink = Rink({"at": 5}, FAR, carrier=0).play("throw forwards", 4)
    assert (rink.race.ball, rink.race.carrier, rink.race.actions) == (9, None, 2)


@pytest.mark.parametrize(("at", "lands"), [(12, 6), (28, 26)])
def test_a_throw_backwards_stops_only_at_a_big_jump(at, lands):
    assert Rink({"at": at}, {}, carrier=0).play("throw backwards", 6).race.ball == lands


def test_carrying_the_ball_over_the_line_scores_the_ball_and_the_lap_once():
    rink = Rink({"at": 35}, FAR, carrier=0).play("stride")
    assert (rink[0].vp, rink[0].laps, rink.race.ball_laps) == (LAP_VP + BALL_VP, 1, 1)
    rink.play("stride back").play("stride")
    assert (rink[0].vp, rink[0].laps, rink.race.ball_laps) == (LAP_VP + BALL_VP, 1, 1)


def test_backing_over_the_line_at_the_start_earns_no_lap():
    assert Rink({}, FAR, ball=18).play("stride back").play("stride")[0].vp == 0


def test_a_ball_thrown_over_the_line_completes_its_lap_for_nobody():
    rink = Rink({"at": 38}, FAR, carrier=0).play("throw forwards", 3)
    assert (rink.race.ball_laps, rink[0].vp) == (1, 0)


def test_the_game_ends_with_the_balls_last_lap():
    rink = Rink({"at": 75, "laps": 1}, FAR, carrier=0)
    rink.race.ball_laps = 1
    standing = RALLY.standing(rink.play("move", *dice(3, 9), 1, 1, 1).play("stop 5").state)
    assert (standing.ending, standing.places) == ("The ball has finished its last lap.", [1, 2])
    assert RALLY.prompts(rink.state, 0) == []


def test_the_round_limit_ends_a_stalled_game_and_ties_go_to_laps_then_to_position():
    rink = Rink({"at": 9}, {"at": 39, "laps": 1}, {"at": 10}, ball=18)
    rink.race.round = rink.race.round_limit
    standing = RALLY.standing(rink.play("end").play("end").play("end").state)
    assert standing.ending.startswith("Time is up")
    assert standing.places == [3, 1, 2]
