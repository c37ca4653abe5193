"""A rated game gives one true result."""

from dataclasses import replace

import pytest

from engine.core.errors import Refused
from engine.host import forgetting, handover, results, turns
from engine.host.clocks import DAY, HOUR
from engine.registry import GAMES
from tests.engine.host.table import ANN, BO, CY, DI, ED, Table, person


def begun(people=2, **how):
    """Everybody has had a turn."""
    table = Table(people, **how)
    table.turn(*range(people))
    return table


def safe(table):
    return [number for number, seat in enumerate(table.game.seats) if seat.is_safe]


def test_a_finished_game_has_the_games_own_places_scores_and_records():
    table = begun(3, heap="9")
    result = table.play_out()
    assert (result.ending, result.why_unrated, result.words) == ("finished", None, "It is over.")
    assert [(p.place, p.team, p.points, p.score, p.build) for p in result.placings] == [
        (1, 0, 4, "4 pebbles", "Greedy"),
        (2, 1, 3, "3 pebbles", "Greedy"),
        (3, 2, 2, "2 pebbles", "Greedy"),
    ]
    assert (result.at, [feat.merit for feat in result.feats]) == (table.now, [4])
    assert [seat.record.own_turns for seat in table.game.seats] == [2, 2, 1]
    assert table.sent[-1].told == [(ANN, "ended"), (BO, "ended"), (CY, "ended")]
    assert table.due is None
    with pytest.raises(Refused, match="over"):
        table.resign(CY)


def test_a_failing_review_does_not_stop_a_game_from_finishing(monkeypatch, caplog):
    monkeypatch.setitem(GAMES, "scramble", replace(GAMES["scramble"], review=lambda heap: 1 / 0))
    assert begun(heap="5").play_out().places == [1, 2]
    assert "review failed" in caplog.text


def test_the_first_to_resign_is_last_of_all_during_play_and_after():
    table = begun(4, heap="30")
    table.resign(CY)
    table.resign(ANN)
    ranking = table.game.ranking
    assert (ranking.places, ranking.resigned, ranking.is_final) == ([3, 1, 4, 1], [ANN, CY], False)
    assert table.play_out().places == [3, 1, 4, 2]
    ranking = table.game.ranking
    assert (ranking.places, ranking.resigned, ranking.is_final) == ([3, 1, 4, 2], [ANN, CY], True)
    assert table.told("ended") == [BO, DI]


def test_a_resignation_is_final():
    table = begun(3)
    table.resign(ANN)
    for attempt in (table.resign, lambda user: table.play(user, "note"), lambda user: table.away(user, 0)):
        with pytest.raises(Refused, match="You resigned"):
            attempt(ANN)


def test_whoever_is_out_cannot_resign_or_vote():
    table = begun(3)
    table.play(ANN, "fall")
    with pytest.raises(Refused, match="already out"):
        table.resign(ANN)
    with pytest.raises(Refused, match="still in the game"):
        table.vote("end", ANN)
    assert table.play_out().placings[ANN].note == "Fell"


@pytest.mark.parametrize("loses", [Table.resign, lambda table, user: table.play(user, "fall")])
@pytest.mark.parametrize(
    "then",
    [
        Table.play_out,
        lambda table: table.resign(BO),
        lambda table: table.wait(30 * DAY),
        lambda table: table.vote("end", BO),
        lambda table: table.do(forgetting.forget, BO, 7),
        lambda table: (table.away(BO, 5), table.play_out()),
    ],
    ids=["plays on", "leaves", "stops", "ends it", "is forgotten", "goes away"],
)
def test_the_last_person_in_contention_wins_whatever_they_do(loses, then):
    table = begun(computers=1)
    loses(table, ANN)
    assert safe(table) == [BO]
    then(table)
    assert table.changes() == {ANN: -37, BO: 69}
    assert not table.result.placings[BO].forfeit


def test_a_team_is_safe_only_when_every_rival_has_gone():
    table = begun(4, teams="on")
    table.resign(ANN)
    assert safe(table) == []
    table.resign(CY)
    assert safe(table) == [BO, DI]


def test_nobody_is_safe_against_computers_alone():
    table = Table(1, computers=1)
    table.turn(ANN)
    table.resign(ANN)
    assert (table.result.places, table.result.why_unrated) == ([2, 1], "no_contest")


def test_a_rival_whom_an_admin_replaced_can_still_win_so_nobody_is_safe():
    table = begun()
    table.do(handover.replace, ANN, None)
    assert safe(table) == []


def test_a_newcomer_in_a_computers_seat_is_no_rival():
    table = begun(computers=1)
    table.do(handover.replace, 2, person(ED))
    table.resign(ANN)
    assert safe(table) == [BO]


def test_a_rated_game_that_everyone_leaves_is_played_out_and_counts():
    table = begun(heap="42")
    table.wait(4 * DAY)
    assert table.kinds()[-1] == "asleep"
    table.wait(14 * DAY - 1)
    assert table.game.phase == "running"
    table.wait(1)
    assert (table.result.ending, table.changes()) == ("finished", {ANN: 69, BO: -37})


@pytest.mark.parametrize(("rated", "ending"), [("yes", "finished"), ("no", "unposted")])
def test_deleting_the_channel_gets_nobody_out_of_a_rated_game(rated, ending):
    table = begun(rated=rated)
    table.channel = "deleted"
    table.turn(ANN)
    table.wait(30 * DAY - 1)
    assert table.game.phase == "running"
    table.wait(1)
    assert (table.result.ending, bool(table.changes()), table.due) == (ending, rated == "yes", None)


@pytest.mark.parametrize("how", [{"rated": "no"}, {"people": 1, "computers": 1}])
def test_a_deserted_game_with_nothing_at_stake_is_abandoned(how):
    table = begun(**how)
    table.wait(20 * DAY)
    assert (table.result.ending, table.result.why_unrated, table.result.places) == (
        "deserted",
        "abandoned",
        [],
    )


def test_computers_left_with_an_endless_game_stop_after_sixty_rounds():
    table = begun(heap="999")
    table.resign(ANN)
    table.resign(BO)
    assert (table.result.ending, table.game.standing.round, table.result.places) == ("computers", 63, [2, 1])


def test_nobody_can_move_while_stand_ins_finish():
    table = begun()
    with table.editing() as edit:
        edit.game.playing_out_from = 1
        with pytest.raises(Refused, match="Stand-ins are finishing"):
            turns.answer(edit, ANN, "take")
    assert table.game.result


@pytest.mark.parametrize(
    ("how", "why"),
    [
        ({"rated": "no"}, "friendly"),
        ({"pace": "none"}, "no_deadlines"),
        ({"terms": {"practice": True}}, "practice"),
    ],
)
def test_what_is_never_rated(how, why):
    assert Table(heap="6", **how).play_out().why_unrated == why


def test_a_game_whose_seed_was_shown_is_not_rated():
    table = begun(heap="6")
    with table.editing() as edit:
        edit.game.seed_was_shown = True
    assert table.play_out().why_unrated == "seed_shown"


def test_starting_and_resigning_earns_nobody_anything():
    table = Table()
    table.resign(BO)
    assert table.play_out().why_unrated == "no_contest"


def test_changing_an_order_is_not_a_move():
    table = Table()
    table.play(BO, "note")
    table.resign(BO)
    assert table.play_out().why_unrated == "no_contest"


def test_whoever_never_moved_is_left_out_and_the_rest_are_rated():
    table = Table(3, heap="38")
    table.play_out(idle=[CY])
    assert table.changes() == {ANN: 69, BO: -37}


def test_lending_a_seat_before_the_first_move_does_not_make_the_game_free():
    table = Table(heap="7")
    table.hand_over(ANN, CY)
    table.hand_over(CY, ANN)
    table.play_out()
    assert table.changes() == {ANN: 69, BO: -37}


def test_a_newcomers_moves_are_not_the_starters():
    table = Table(heap="7")
    table.hand_over(ANN, CY)
    assert table.play_out().why_unrated == "no_contest"


@pytest.mark.parametrize(("heap", "forfeit"), [("6", 0), ("10", 1)])
def test_missing_more_than_half_of_the_turns_forfeits_and_half_does_not(heap, forfeit):
    table = begun(heap=heap)
    result = table.play_out(idle=[ANN])
    assert (result.placings[ANN].forfeit, result.places) == (forfeit, [2, 1] if forfeit else [1, 2])


def test_missers_rank_below_finishers_and_above_resigners():
    table = begun(4, heap="34")
    table.resign(BO)
    assert table.play_out(idle=[ANN]).places == [3, 4, 1, 1]


def test_a_holiday_with_a_stand_in_is_not_a_miss():
    table = begun(heap="42")
    table.away(ANN, 30)
    assert table.play_out().places == [1, 2]
    assert table.game.seats[ANN].record.missed_turns == 0


def test_nobody_can_watch_a_stand_in_play_and_claim_the_game_once_it_is_won():
    table = Table(heap="14")
    table.away(ANN, 30)
    table.turn(BO, BO)
    table.take_back(ANN)
    table.play_out()
    assert table.changes() == {ANN: -37, BO: 69}


def test_a_partners_resignation_changes_nothing_for_a_loser():
    def lose(*, partner_resigns):
        table = begun(4, teams="on", heap="18")
        if partner_resigns:
            table.resign(DI)
        table.play_out()
        return table.changes()

    assert lose(partner_resigns=True) == lose(partner_resigns=False)
    assert lose(partner_resigns=True)[BO] < 0


def test_a_team_counts_once_in_the_places_that_people_say():
    result = begun(4, teams="on", heap="10").play_out()
    assert (result.places, result.ranks) == ([1, 3, 1, 3], [1, 2, 1, 2])


def test_partners_alone_against_computers_are_no_contest():
    table = Table(3, computers=1, teams="on", heap="18")
    assert table.play_out(idle=[BO]).why_unrated == "no_contest"


def test_being_forgotten_is_resigning_and_leaves_no_name():
    table = begun()
    table.do(handover.offer, BO, person(CY))
    table.do(forgetting.forget, CY, None)
    table.do(forgetting.forget, ANN, 7)
    starter = table.game.seats[ANN].starter
    assert (starter.name, starter.username, starter.user, starter.member) == ("Former player", "", None, 7)
    assert (table.game.seats[BO].offer, table.game.seats[BO].offered) == (None, [])
    table.play_out()
    assert table.changes() == {ANN: -37, BO: 69}


def test_a_newcomer_who_is_forgotten_does_not_resign_for_the_starter():
    table = begun(heap="10")
    table.hand_over(ANN, CY)
    table.do(forgetting.forget, CY, None)
    assert table.play_out().places == [1, 2]


def test_an_admin_can_end_a_game_whose_match_is_broken(caplog):
    edit = begun().look()
    edit.snapshot = b"broken"
    results.abandon(edit, "admin")
    assert [post.kind for post in edit.delivery.outbox] == ["closed"]
    assert (edit.game.phase, edit.game.clocks, edit.game.ranking.places) == ("over", {}, [])
    assert "cannot be loaded" in caplog.text


def test_a_time_limit_warns_once_and_then_stand_ins_finish():
    table = begun()
    with table.editing() as edit:
        edit.game.warn_at, edit.game.ends_by = table.now + HOUR, table.now + 3 * HOUR
    table.vote("pause", ANN, BO)
    table.wait(3 * HOUR - 1)
    assert (table.told("time_limit"), table.kinds().count("time_limit")) == ([ANN, BO], 1)
    assert table.game.phase == "running"
    table.wait(1)
    assert table.result.ending == "finished"


def test_a_game_with_a_time_limit_does_not_sleep_for_absentees():
    table = begun()
    with table.editing() as edit:
        edit.game.ends_by = table.now + 50 * DAY
    table.wait(4 * DAY)
    assert table.result.ending == "finished"


def test_being_forgotten_after_the_end_changes_no_result_and_no_other_offer():
    table = begun(3, heap="9")
    table.do(handover.offer, BO, person(DI))
    table.do(forgetting.forget, ED, None)
    assert (table.game.seats[BO].offer.user, table.game.seats[BO].offered) == (DI, [DI])
    result = table.play_out()
    table.do(forgetting.forget, ANN, 7)
    assert (table.result, table.game.users) == (result, [BO, CY])
