"""The deal, builds, the draft, bets, and the variants."""

from collections import defaultdict
from random import Random
from statistics import median

import pytest

from benchmarks import days
from engine.core.answers import find_move
from engine.core.errors import Refused
from engine.core.match import Match
from engine.games.rally.game import RALLY
from engine.games.rally.tuning import NEWEST
from engine.games.rally.view import Bet
from tests.engine.rally import measure
from tests.engine.rally.rink import SKILL_HIT, Rink, dice, duel, fight

EVEN = "speed 2 strength 2 skill 2"


def begin(players=3, seed="seed", **options):
    return Match.begin(RALLY, players, options, seed)[0]


def built(players=3, **options):
    match = begin(players, draft="turns", **options)
    for seat in range(players):
        match.answer(seat, EVEN)
    return match


def drafted(players=3, **options):
    match = built(players, **options)
    for _ in range(2 * players):
        match.answer(match.awaited()[0], "pass")
    return match


def refuses(match, seat, answer):
    with pytest.raises(Refused):
        match.answer(seat, answer)
    return True


@pytest.mark.parametrize("size", NEWEST.slots)
def test_everyone_starts_on_the_line_by_the_pit_and_the_ball_lies_further_on(size):
    view = begin(track=size).view()
    assert (view.track.size, view.track.sections[0].pit) == (NEWEST.slots[size], True)
    assert ([racer.at for racer in view.racers], view.carrier) == ([0, 0, 0], None)
    assert view.track.index(view.ball) > 0


@pytest.mark.parametrize("race", NEWEST.lengths)
def test_the_longer_the_track_the_fewer_the_laps(race):
    tracks = [
        begin(seed=str(n), track=size, race=race).view().track for size in NEWEST.slots for n in range(10)
    ]
    laps = [track.laps for track in sorted(tracks, key=lambda track: track.length)]
    assert laps == sorted(laps, reverse=True)
    assert len(set(laps)) == len(NEWEST.lengths[race].laps)


def test_a_build_is_exactly_six_points_and_secret_until_all_are_in():
    match = begin(2, draft="turns")
    assert refuses(match, 0, "speed 2 strength 4 skill 1")
    assert refuses(match, 0, "speed 2 strength 2 skill 1")
    match.answer(0, EVEN)
    match.answer(0, "speed 2 strength 4 skill 0")
    assert (match.awaited(), match.view(1).racers[0].points) == ([1], (0, 0, 0))
    assert not any("Strength" in event.text for event in match.events if event.seat != 0)
    match.answer(1, EVEN)
    assert match.view().racers[0].points == (2, 4, 0)


def test_the_draft_snakes_and_gives_two_cards_at_most():
    match, order = built(), []
    while match.view().phase == "draft":
        order += match.awaited()
        match.answer(order[-1], f"pick {match.view().row[0]}")
    assert (sorted(order[:3]), order[3:]) == ([0, 1, 2], order[2::-1])
    assert [len(racer.kit) for racer in match.view().racers] == [2, 2, 2]


def test_a_racer_who_ranked_the_row_is_not_waited_for():
    match = begin(2, draft="turns")
    row = match.view().row
    for seat, keys in enumerate([row[:2], row[2:4]]):
        for key in keys:
            match.answer(seat, f"rank {key}")
        match.answer(seat, EVEN)
    assert (match.view().phase, [racer.kit for racer in match.view().racers]) == ("bets", [row[:2], row[2:4]])


def test_set_up_is_two_waits_and_the_picks_follow_the_ranks():
    match = begin(2)
    row = match.view().row
    match.take_events()
    for seat in (0, 1):
        match.answer(seat, EVEN)
    assert (match.awaited(), match.turn_ended) == ([0, 1], False)
    match.answer(0, f"rank {row[5]}")
    match.answer(0, f"rank {row[0]} {row[1]} {row[2]}")
    assert match.view(1).ranking == ()
    match.answer(1, f"rank {row[0]} {row[3]} {row[4]}")
    kits = [racer.kit for racer in match.view().racers]
    assert kits in ([row[:2], row[3:5]], [row[1:3], (row[0], row[3])])
    assert (match.view().phase, match.awaited()) == ("bets", [0, 1])
    match.answer(0, "first 1 last 2")
    match.answer(1, "first nobody last nobody")
    assert match.view().round == 1


def test_a_list_that_runs_out_gets_the_best_cards_left_and_not_two_weapons():
    match = begin(2)
    match.state.race.row = ("lance", "harpoon", "emp", "surge", "bolt", "retro")
    for seat, ranking in enumerate(["rank any", "rank bolt retro"]):
        match.answer(seat, EVEN)
        match.answer(seat, ranking)
    assert match.view().racers[0].kit == ("lance", "emp")


def test_nobody_bets_on_themselves_to_be_last_or_on_one_racer_twice():
    match = drafted()
    assert refuses(match, 0, "first 2 last 1")
    assert refuses(match, 0, "first 2 last 2")
    match.answer(0, "first 1 last 2")
    assert (match.awaited(), match.view(0).bet, match.view(1).bet) == ([1, 2], Bet(0, 1), None)


def test_without_bets_the_race_follows_the_draft():
    assert drafted(bets="off").view().phase == "race"


def finished(rink, *bets):
    for secret, bet in zip(rink.state.secrets, bets, strict=False):
        secret.bet = bet
    rink.race.round = rink.race.round_limit
    rink.state.todo = rink.state.todo[:1]
    return RALLY.standing(rink.play("end").state)


def test_bets_are_judged_before_any_is_paid_and_drones_are_not_ranked():
    rink = Rink({"vp": 10}, {"vp": 9}, {"vp": 8}, drones="on")
    standing = finished(rink, Bet(1, 1), Bet(0, 2), Bet(1, None))
    assert [rink[seat].vp for seat in range(3)] == [10, 9 + 2 * NEWEST.bet_vp, 8]
    assert standing.places == [2, 1, 3]
    assert "Bo bet on Ann for most VP" in rink.told


def test_teammates_pool_their_vp_and_bet_on_teams():
    standing = finished(Rink({"vp": 9}, {"vp": 5}, {"vp": 0}, {"vp": 5}, teams="2v2"), None, Bet(1, 0))
    assert standing.places == [2, 1, 2, 1]
    assert standing.scores[:2] == ["9 VP", f"{10 + 2 * NEWEST.bet_vp} VP"]


def test_teammates_cannot_attack_each_other_and_pass_by_throwing():
    rink = Rink({"at": 8}, {}, {"at": 9}, {}, teams="2v2", carrier=0)
    assert not rink.offers("attack 3 fists")
    assert rink.play("throw forwards", 2).race.carrier == 2


def test_the_lone_racer_has_more_points_and_the_trio_a_head_start():
    match = begin(4, teams="3v1")
    assert refuses(match, 0, EVEN)
    match.answer(0, f"speed 4 strength 4 skill {NEWEST.lone_points - 8}")
    match.answer(1, EVEN)
    assert match.view().scores == [0, *[NEWEST.trio_head_start] * 3]


def test_ten_credits_buy_one_superb_part_or_a_balanced_set():
    match = begin(2, build="gear", draft="turns")
    assert refuses(match, 0, "jets pistons no optics no core")
    assert refuses(match, 0, "no legs no arms no optics cage")
    match.answer(0, "jets claws no optics no core")
    match.answer(1, "blades pistons lidar cage")
    assert [sum(racer.points) for racer in match.view().racers] == [6, 6]


def test_damage_never_takes_a_part():
    rink = duel({}, {"points": (2, 2, 0), "parts": ("blades",)}).play("attack 2 fists", *fight(1), 1, 6)
    assert (rink[1].parts, rink[1].points) == (("blades",), (1, 2, 0))


def test_most_drones_are_weaker_than_a_player():
    drones = begin(drones="many").view().racers[3:]
    assert len({drone.rank for drone in drones}) == 3
    assert sum(sum(drone.points) < 6 for drone in drones) == 3


def test_a_drone_advances_a_section_a_round_ignores_the_ball_and_attacks_when_it_can():
    rink = Rink({"at": 8}, {"at": 14}, drones="on", ball=27)
    rink[2].at, rink[3].at = 9, 22
    rink.state.secrets[1].orders = rink.order(0, "spend nothing").state.secrets[0].orders
    rink.play("end").play("end", *[6] * 3, *dice(6, 6), SKILL_HIT, *[6] * 3, *dice(6, 6), SKILL_HIT)
    assert [(clash.attacker, clash.defender) for clash in rink.race.clashes] == [(2, 0), (2, 1)]
    assert ([rink[2].at, rink[3].at], rink[2].vp, rink[0].vp) == ([14, 26], 0, 1)
    assert rink.race.carrier is None


def test_the_story_of_a_round_of_six_is_short():
    found = defaultdict(list)
    for seed in "abc":
        measure.play(6, {}, "normal", seed, found)
    assert max(found["characters in a round"]) <= 2500


def test_the_calendar_benchmark_counts_two_waits_and_more_when_cards_are_picked_in_person():
    ranked, in_person = (
        days.play("seed", (20,), days.EAST_TO_WEST, {"draft": draft}) for draft in NEWEST.drafts
    )
    assert (ranked.set_up_waits, ranked.set_up_days <= 2) == (2, True)
    assert in_person.set_up_waits > 2
    assert in_person.set_up_days > ranked.set_up_days


def test_by_default_only_the_racer_whose_turn_it_is_is_awaited_and_a_typical_turn_is_short():
    match, rng, presses = begin(4, drones="on"), Random(0), [1]
    while awaited := match.awaited():
        view, prompt = match.view(), match.owed(awaited[0])
        answer = match.advise(awaited[0], prompt, "normal", rng).answer
        match.take_events()
        if view.phase == "race":
            assert awaited == [view.turn]
            presses[-1] += len(find_move(prompt.menu(), answer))
        match.answer(awaited[0], answer)
        presses += [1] * (view.phase == "race" and match.turn_ended)
    assert median(presses) <= 8
