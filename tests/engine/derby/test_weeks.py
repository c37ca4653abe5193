"""The calendar, the money, and how a game ends."""

from random import Random

import pytest

from engine.core.contract import Ranking
from engine.core.match import Match
from engine.core.options import settle
from engine.games.derby import DERBY
from engine.games.derby.state import FINAL_WEEK, NONE_SOLVENT, ONE_SOLVENT
from tests.engine.derby.yard import ORIGINAL, SEASON, STANDARD, awaited, cash, derby, menu_at, play, told

REST = "rest steady"


def ending(state):
    standing = DERBY.standing(state)
    return standing.ending, standing.places


def test_six_distances_repeat_and_the_fee_rises_after_week_six():
    views = [DERBY.view(derby({}, {}, week=week), None) for week in range(1, 10)]
    assert [view.week.distance for view in views] == [1000, 1500, 2000, 3000, 4000, 5000, 1000, 1500, 2000]
    assert [view.week.fee for view in views] == [50] * 6 + [75, 100, 125]


@pytest.mark.parametrize(("fees", "paid"), [("rising", 100), ("flat", 50)])
def test_flat_fees_stay_at_50(fees, paid):
    state = derby({"speed": 150}, {}, week=8, fees=fees)
    play(state, REST, REST)
    assert cash(state) == [600 - paid, 525 - paid]


def test_a_trainer_who_cannot_pay_next_weeks_entry_after_prizes_is_out():
    state = derby({"speed": 90, "cash": 50}, {"speed": 60}, {"speed": 30, "cash": 70}, {"cash": 99})
    table = play(state, *[REST] * 4)
    assert cash(state) == [150, 550, 50, 49]
    assert DERBY.standing(state).out == [3]
    assert awaited(state) == [0, 1, 2]
    assert "Dev is bankrupt" in told(table)
    assert DERBY.standing(state).notes[3] == "Out in week 1"
    assert "$49 would not pay the next $50 entry. You have no more moves" in DERBY.standing(state).benched[3]


def test_it_is_next_weeks_higher_fee_that_must_be_in_hand():
    state = derby({"speed": 150}, {"cash": 99}, week=6)
    play(state, REST, REST)
    assert cash(state)[1] == 74
    assert ending(state) == (ONE_SOLVENT, [1, 2])


def test_those_who_go_out_together_rank_by_cash_and_above_those_who_went_before():
    state = derby({"speed": 90}, {"speed": 60, "cash": 160}, {"cash": 240}, {"out": 3, "cash": 45}, week=10)
    play(state, REST, REST, REST)
    assert cash(state) == [500, 85, 90, 45]
    assert ending(state) == (ONE_SOLVENT, [1, 3, 2, 4])


def test_with_equal_cash_they_rank_by_that_races_finish():
    state = derby({"speed": 90}, {"cash": 235}, {"speed": 60, "cash": 160}, week=10)
    play(state, REST, REST, REST)
    assert cash(state) == [500, 85, 85]
    assert ending(state) == (ONE_SOLVENT, [1, 3, 2])
    assert DERBY.standing(state).notes[1:] == [
        "Level on cash, 3rd in week 10",
        "Level on cash, 2nd in week 10",
    ]


def test_if_nobody_can_pay_the_best_of_them_wins_and_none_is_bankrupt():
    state = derby({"speed": 90, "cash": 150}, {"cash": 230}, week=10)
    play(state, REST, REST)
    assert cash(state) == [100, 105]
    assert ending(state) == (NONE_SOLVENT, [2, 1])
    assert DERBY.standing(state).out == []


def test_nobody_goes_bankrupt_in_the_final_week():
    state = derby({"speed": 90}, {"cash": 50}, weeks=1)
    assert "Last race: the richest wins." in menu_at(state, "rest", seat=1)[0]
    assert "bankrupt" not in told(play(state, REST, REST))
    assert ending(state) == (FINAL_WEEK, [1, 2])
    assert DERBY.standing(state).notes == ["1 race won", "0 races won"]


def test_a_post_is_headed_by_the_race_that_it_tells():
    state = derby({}, {}, week=6)
    assert play(state, REST, REST).heading == "Week 6 · 5000 steps"
    assert DERBY.standing(state).heading == "Week 7 · 1000 steps"


@pytest.mark.parametrize(
    ("ranking", "headline"),
    [
        (Ranking([2, 1], [0], is_final=True), "Derby ended in week 1. {1} is the champion."),
        (Ranking([], [0], is_final=True), "Derby ended in week 1. There is no champion."),
    ],
)
def test_the_words_crown_only_the_hosts_winner(ranking, headline):
    state = derby({"speed": 90}, {}, weeks=1)
    play(state, REST, REST)
    words = DERBY.describe(DERBY.ranked(DERBY.view(state, None), ranking))
    assert words.startswith(headline)
    assert "{0} (resigned)" in words


def test_after_the_final_week_the_richest_wins():
    state = derby({}, {}, weeks=1)
    table = play(state, "speed 40 steady", REST)
    assert ending(state) == (FINAL_WEEK, [2, 1])
    assert "Bob wins" not in told(table), "only the host knows who resigned"


def test_level_cash_and_a_dead_heat_share_the_win():
    state = derby({}, {}, weeks=1)
    play(state, REST, REST)
    assert ending(state) == (FINAL_WEEK, [1, 1])


@pytest.mark.parametrize(("weeks", "ends"), [({}, FINAL_WEEK), ({"weeks": "none"}, None)])
def test_week_52_is_the_last_unless_there_is_none(weeks, ends):
    state = derby({"speed": 150}, {}, week=52, fees="flat", **weeks)
    play(state, REST, REST)
    assert ending(state)[0] == ends


def test_the_presets():
    assert list(STANDARD.values()) == ["orders", "rising", "52", "open", "open", "off", "off", "off"]
    added = {"budget": "100", "handicap": "1500", "tactics": "on", "going": "on"}
    assert STANDARD | added == SEASON == settle(DERBY.options, {})
    assert STANDARD | {"reins": "live", "fees": "flat", "weeks": "none"} == ORIGINAL


def test_the_review_names_builds_openings_and_best_times():
    state = derby({}, {}, {}, weeks=1)
    play(state, "speed 40 steady", "speed 10 stamina 15 steady", REST)
    review = DERBY.review(state)
    assert review.tags == [
        {"build": ["Pure speed"], "opening": ["$200 on speed"]},
        {"build": ["All-rounder"], "opening": ["$100 on both"]},
        {"build": ["Untrained"], "opening": ["No training"]},
    ]
    times = [feat for feat in review.feats if feat.title == "Fastest 1000 steps"]
    assert [(feat.seat, -feat.merit) for feat in times] == [(r.seat, r.time) for r in state.race.runners[:2]]


@pytest.mark.parametrize("seed", range(30))
def test_the_money_adds_up(seed):
    rng = Random(seed)
    players = rng.randint(2, 4)
    match, _ = Match.begin(DERBY, players, rng.choice(DERBY.presets[:2]).options, str(seed))
    while match.awaited():
        before = match.view()
        for seat in match.awaited():
            match.answer(seat, match.advise(seat, match.owed(seat), "random", rng).answer)
        after = match.view()
        prizes = {runner.seat: runner.prize for runner in after.race.runners}
        assert 0 <= sum(before.prizes) - sum(prizes.values()) < len(prizes)
        for seat, (was, now) in enumerate(zip(before.stables, after.stables, strict=True)):
            spent = 50 * (now.training.speed + now.training.stamina)
            change = prizes[seat] - before.week.fee - spent if seat in prizes else 0
            assert now.cash - was.cash == now.change == change
            assert now.cash >= 0
    tallies = dict(DERBY.review(match.state).tallies)
    assert sum(cash(match.state)) == 500 * players + tallies.pop("$ in prizes") - sum(tallies.values())
