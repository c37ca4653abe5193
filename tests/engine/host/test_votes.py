import pytest

from engine.core.errors import Refused
from engine.host import handover, votes
from engine.host.clocks import DAY, HOUR
from tests.engine.host.table import ANN, BO, CY, DI, ED, Table, person, quiet


@pytest.fixture
def table():
    """Three people who have each had a turn."""
    table = Table(3)
    table.turn(ANN, BO, CY)
    return table


def test_ending_by_vote_decides_nothing_among_those_still_in(table):
    table.vote("end", ANN, BO)
    assert table.game.phase == "running"
    table.vote("end", CY)
    assert (table.result.ending, table.result.why_unrated, table.result.places) == ("agreed", "abandoned", [])


@pytest.mark.parametrize("loses", [Table.resign, lambda table, user: table.play(user, "fall")])
def test_whoever_had_resigned_or_gone_out_still_loses_to_those_who_end_it(table, loses):
    loses(table, ANN)
    table.turn(BO)
    table.vote("end", BO, CY)
    assert table.result.places == [3, 1, 1]
    changes = table.changes()
    assert changes[BO] == changes[CY] == 69
    assert changes[ANN] < 0


def test_an_end_vote_does_not_pass_because_the_other_player_misses_two_turns():
    table = Table(pace="live")
    table.vote("end", ANN)
    for _ in range(2):
        table.turn(ANN)
        table.wait(120)
    assert (table.game.seats[BO].presence, table.game.phase) == ("absent", "running")
    table.vote("end", BO)
    assert table.result.ending == "agreed"


def test_ending_needs_somebody_on_holiday_too(table):
    table.away(CY, 9)
    table.vote("end", ANN, BO)
    assert table.game.phase == "running"
    assert table.told("vote") == [BO, CY]


@pytest.mark.parametrize(
    "leaves",
    [
        lambda table: table.resign(ANN),
        lambda table: table.play(ANN, "fall"),
        lambda table: table.hand_over(ANN, ED),
        lambda table: table.do(handover.replace, ANN, None),
    ],
)
@pytest.mark.parametrize(("motion", "ayes"), [("end", [BO, CY]), ("pause", [ANN])])
def test_a_vote_is_off_when_the_people_that_it_was_between_change(table, leaves, motion, ayes):
    table.vote(motion, *ayes)
    leaves(table)
    assert (table.game.phase, table.game.vote, table.game.pause) == ("running", None, None)


@pytest.mark.parametrize("waits", [True, False])
def test_a_holiday_blocks_neither_a_pause_nor_a_resume(table, waits):
    table.away(CY, 9, waits=waits)
    table.vote("pause", ANN, BO)
    assert table.game.pause
    table.vote("resume", ANN)
    assert table.game.pause
    table.vote("resume", BO)
    assert not table.game.pause
    assert table.told("vote") == [BO, BO]


def test_a_pause_passes_when_the_last_who_is_needed_goes_away(table):
    table.vote("pause", ANN, BO)
    table.away(CY, 9)
    assert table.game.pause.agreed == [ANN, BO]


def test_a_sleeper_who_has_since_gone_away_is_not_asked_to_pause(table):
    table.set_hours(CY, quiet(11, 15))
    table.vote("pause", ANN)
    table.away(CY, 1)
    table.wait(DAY - 1)
    assert table.told("vote") == [BO]
    table.wait(4 * HOUR)
    assert table.told("vote") == [BO, CY]


@pytest.mark.parametrize(
    "before",
    [
        lambda table: None,
        lambda table: table.vote("resume", ANN),
        lambda table: (table.vote("resume", ANN), table.decline(ANN)),
    ],
    ids=["alone", "joining an open vote", "just after it was declined"],
)
def test_whoever_did_not_agree_to_a_pause_may_resume_alone(table, before):
    table.away(CY, 9)
    table.vote("pause", ANN, BO)
    before(table)
    table.vote("resume", CY)
    assert not table.game.pause


def test_a_newcomer_is_not_bound_by_the_pause_that_their_seat_agreed_to(table):
    table.vote("pause", ANN, BO, CY)
    table.do(handover.replace, CY, person(DI))
    table.vote("resume", DI)
    assert not table.game.pause


def test_a_pause_stops_moves_and_stand_ins_and_lapses_after_two_weeks(table):
    table.vote("pause", ANN, BO, CY)
    with pytest.raises(Refused, match="paused"):
        table.play(ANN, "take")
    with pytest.raises(Refused, match="already paused"):
        table.vote("pause", ANN)
    moves = len(table.moves)
    table.away(ANN, 1)
    table.wait(14 * DAY - HOUR)
    table.vote("resume", BO)
    assert table.game.pause
    table.wait(HOUR)
    assert (table.game.pause, table.game.vote, len(table.moves)) == (None, None, moves)
    assert (table.kinds()[-1], table.sent[-1].told) == ("resumed", [(ANN, "turn")])
    with pytest.raises(Refused, match="not paused"):
        table.vote("resume", ANN)


def test_a_declined_motion_cools_off_for_an_hour(table):
    table.vote("end", ANN, CY)
    table.decline(BO)
    assert (table.sent[-1].post.seat, table.sent[-1].post.motion) == (BO, "end")
    assert table.told("vote_failed") == [ANN, CY]
    table.wait(HOUR - 1)
    for user in (ANN, CY):
        with pytest.raises(Refused, match="less than an hour"):
            table.vote("end", user)
    table.wait(1)
    table.vote("end", ANN)
    assert table.game.vote.number == 2


def test_swapping_motions_is_no_way_to_pester(table):
    table.vote("end", ANN)
    table.vote("pause", ANN)
    with pytest.raises(Refused, match="less than an hour"):
        table.vote("end", ANN)
    table.vote("pause", ANN)
    assert (table.told("vote"), table.game.vote.ayes) == ([BO, CY, BO, CY], [ANN])


def test_an_old_button_does_not_agree_to_a_new_motion(table):
    table.vote("pause", ANN)
    table.vote("end", BO)
    with pytest.raises(Refused, match="closed"):
        table.do(votes.cast, CY, 1, agree=True)


def test_a_vote_lapses_after_three_days_of_uptime_and_its_backers_are_told():
    table = Table(3, pace="none")
    table.vote("end", ANN, BO)
    table.down(DAY)
    table.wait(3 * DAY - 1)
    assert table.game.vote
    table.wait(1)
    assert (table.kinds()[-1], table.sent[-1].post.motion) == ("lapsed", "end")
    assert (table.game.vote, table.told("vote_failed")) == (None, [ANN, BO])


def test_a_tournaments_game_cannot_be_voted_away_or_handed_over():
    table = Table(terms={"tournament": 1})
    with pytest.raises(Refused, match="tournament"):
        table.vote("end", ANN)
    with pytest.raises(Refused, match="tournament"):
        table.hand_over(ANN, CY)
    table.vote("pause", ANN, BO)
    assert table.game.pause


def test_a_vote_is_posted_with_those_who_must_answer_it(table):
    table.vote("end", BO)
    assert (table.kinds()[-1], table.sent[-1].told) == ("vote", [(ANN, "vote"), (CY, "vote")])


def test_ending_a_friendly_game_by_vote_does_not_rate_its_resignation():
    table = Table(3, rated="no")
    table.turn(ANN, BO, CY)
    table.resign(ANN)
    table.vote("end", BO, CY)
    assert (table.result.places, table.result.why_unrated) == ([3, 1, 1], "friendly")
