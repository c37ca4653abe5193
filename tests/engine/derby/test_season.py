"""What Season adds: attacks and the going."""

from random import Random

import pytest

from engine.core.contract import fill
from engine.core.match import Match
from engine.core.prompts import read
from engine.games.derby import DERBY
from engine.games.derby.view import Orders
from tests.engine.derby.yard import NAMES, derby, legal, menu_at, play, told, top_menu

HORSE = {"speed": 20}


def race(*rides, **trainer):
    state = derby(*[HORSE | trainer] * len(rides), tactics="on", handicap=1000)
    return state, told(play(state, *(f"rest {ride}" for ride in rides)))


@pytest.mark.parametrize(
    ("rides", "fortunes", "free"),
    [
        (["flat out", "pounce"], ["clear lead", "no help"], [2, 0]),
        (["flat out", "flat out", "stalk"], ["duel", "duel", "slipstream"], [0, 0, 4]),
        (["flat out", "stalk", "pounce", "swoop"], ["clear lead", *["slipstream"] * 3], [2, 4, 4, 4]),
        (["stalk", "pounce", "pounce"], ["no help", "slipstream", "slipstream"], [0, 4, 4]),
        (["swoop", "custom run run run run spare kick certain"], ["no help"] * 2, [0, 0]),
        (["flat out", "custom jog sprint jog jog spare kick off"], ["clear lead", "slipstream"], [2, 4]),
    ],
)
def test_an_attack_earns_free_sprints_by_when_the_rivals_attack(rides, fortunes, free):
    runners = race(*rides)[0].race.runners
    assert [runner.fortune for runner in runners] == fortunes
    assert [runner.gaits.count("f") for runner in runners] == free


def test_free_sprints_come_first_and_leave_the_reserve_for_as_many_paid_ones():
    assert race("flat out", "pounce")[0].race.runners[0].gaits[1:].startswith("ffsssj")


@pytest.mark.parametrize(("wins", "reserve"), [(0, 4000), (1, 3000), (4, 1000)])
def test_a_duel_costs_1000_reserve_but_never_starts_a_horse_tired(wins, reserve):
    runners = race("flat out", "flat out", wins=wins)[0].race.runners
    assert [runner.starting_reserve for runner in runners] == [reserve] * 2


@pytest.mark.parametrize(
    ("winner", "loser"),
    [("stalk", "flat out"), ("pounce", "stalk"), ("swoop", "pounce"), ("flat out", "swoop")],
)
def test_every_plan_is_beaten_by_another(winner, loser):
    assert [runner.place for runner in race(winner, loser)[0].race.runners] == [1, 2]


def test_the_story_says_why_the_race_was_won():
    _, story = race("flat out", "flat out", "stalk", "swoop")
    assert "Ann and Bob attack at once and **duel**: each loses 1000 reserve." in story
    assert "Cleo attacks in quarter 2, in a **slipstream**: 4 free sprints." in story
    assert "Dev attacks in quarter 4, with nobody to follow." in story
    assert "It was won with the slipstream" in story


def test_the_panel_shows_each_rivals_stats_and_rides():
    state, _ = race("swoop", "flat out", "stalk")
    play(state, "rest swoop", "rest pounce", "rest stalk")
    briefing, orders = (fill(menu_at(state, typed)[0], NAMES) for typed in ("", "rest"))
    assert f"Cleo: ${state.trainers[2].cash}, speed 20, stamina 10, reserve 4000. Last week: " in briefing
    assert "Last week: attack in quarter 3 (slipstream)." in briefing
    assert "Bob: 1, **3**\nCleo: 2, **2**" in orders


def test_live_reins_have_no_tactics():
    state = derby({}, {}, tactics="on", reins="live")
    assert not state.terms.tactics


def test_soft_going_doubles_stamina_for_that_race_alone_and_repeats_with_the_distances():
    state = derby({"stamina": 40}, {}, week=8, soft=(2, 5))
    assert "Soft going in weeks 8 and 11: no speed training, and stamina counts double." in menu_at(state)[0]
    play(state, "rest steady", "rest steady")
    assert (state.race.runners[0].stamina, state.trainers[0].stamina) == (80, 40)
    play(state, "rest steady", "rest steady")
    assert state.race.runners[0].stamina == 40


def test_speed_cannot_be_trained_on_soft_going():
    state = derby({}, {}, soft=(2,))
    play(state, "speed 10 stamina 15 steady", "rest steady")
    assert not legal(state, "speed 10 steady")
    assert "soft going" in DERBY.prompts(state, 0)[0].explain("speed 10 steady")
    assert top_menu(state).choices[0].label == "Same ride, less training"
    play(state, "same", "rest steady")
    assert (state.trainers[0].speed, state.trainers[0].stamina) == (20, 40)
    assert legal(state, "speed 10 steady")


def test_two_soft_weeks_are_drawn_for_each_game_and_announced_at_the_start():
    matches = [Match.begin(DERBY, 2, {}, str(seed))[0] for seed in range(30)]
    assert {week for match in matches for week in match.state.terms.soft_weeks} == set(range(2, 7))
    for match in matches:
        first, second = match.state.terms.soft_weeks
        assert f"Soft going in weeks {first} and {second}" in match.events[0].text


def advice(state, level, seed):
    return DERBY.choose(DERBY.view(state, 0), DERBY.prompts(state, 0)[0], level, Random(seed))


def test_hard_goes_one_quarter_after_a_rival_with_a_habit():
    state = derby(
        HORSE | {"attacks": (4, 3, 4)}, HORSE | {"attacks": (2, 2, 2)}, week=4, tactics="on", budget=0
    )
    assert sum(advice(state, "hard", seed).answer == "rest pounce" for seed in range(20)) >= 15


def test_hard_sees_that_a_rival_replies_to_last_week_and_goes_one_further():
    state = derby(
        HORSE | {"attacks": (1, 3, 2, 1)}, HORSE | {"attacks": (1, 2, 4, 3)}, week=5, tactics="on", budget=0
    )
    assert sum(advice(state, "hard", seed).answer == "rest pounce" for seed in range(20)) >= 15


def test_suggest_gives_the_guess_that_it_rests_on():
    state = derby(
        HORSE | {"attacks": (4, 3, 4)}, HORSE | {"attacks": (2, 2, 2)}, week=4, tactics="on", budget=0
    )
    tip = next(tip for seed in range(20) if (tip := advice(state, "normal", seed)).answer == "rest pounce")
    assert "If {1} attacks in quarter 2, as last week, the slipstream gives you 4" in read(tip.why)


def test_the_plain_plans_can_still_be_typed():
    match, _ = Match.begin(DERBY, 2, {}, "seed")
    match.answer(0, "rest breather")
    assert match.view(0).plan.orders == Orders(("sprint", "jog", "jog", "sprint"))
