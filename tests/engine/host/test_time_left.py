"""A clock is time left."""

import pytest

from engine.core.errors import Refused
from engine.host import absence, schedule, turns
from engine.host.clocks import DAY, HOUR, MINUTE, NO_QUIET_HOURS
from tests.engine.host.table import ANN, BO, CY, NOON, Table, quiet


@pytest.mark.parametrize(
    ("pace", "seconds"),
    [("live", 120), ("quick", 600), ("brisk", 8 * HOUR), ("day", DAY), ("relaxed", 3 * DAY)],
)
def test_one_reminder_comes_at_three_quarters_and_a_stand_in_at_the_deadline(pace, seconds):
    table = Table(pace=pace)
    table.wait(seconds - 1)
    assert [(sent.at - NOON, sent.told) for sent in table.sent] == [
        (0, [(ANN, "turn")]),
        (0.75 * seconds, [(ANN, "reminder")]),
    ]
    table.play(ANN, "take")
    assert table.left(ANN) == 1
    table.wait(1)
    assert (table.awaited, table.kinds(2)) == ([BO], ["board"])
    assert "⏰ Time ran out for {0}, so a stand-in played that turn." in table.story


def test_a_game_without_deadlines_costs_nothing_while_it_waits():
    table = Table(pace="none")
    assert (table.due, table.awaited, table.game.deadline(ANN)) == (None, [ANN], None)


def test_a_move_counts_until_the_host_has_acted_on_the_deadline():
    table = Table()
    table.now += DAY + 1
    table.change(turns.answer, ANN, "take")
    table.change(schedule.elapse)
    with pytest.raises(Refused, match="time ran out"):
        table.play(ANN, "take")


def test_only_misses_in_a_row_stop_the_table_from_waiting():
    table = Table()
    for _ in range(2):
        table.wait(DAY)
        table.turn(BO, ANN, BO)
    assert table.told("absent") == []
    for _ in range(2):
        table.wait(DAY)
        table.turn(BO)
    assert (table.told("absent"), table.awaited) == ([ANN], [BO])
    table.take_back(ANN)
    table.turn(BO)
    table.wait(DAY)
    record = table.game.seats[ANN].record
    assert (record.own_turns, record.missed_turns, record.misses_in_a_row) == (2, 6, 1)


def test_going_away_and_coming_back_buys_no_time():
    table = Table()
    for hours in range(1, 24):
        table.wait(HOUR)
        table.away(ANN, 1, waits=True)
        table.away(ANN, 0)
        assert table.left(ANN) == (24 - hours) * HOUR


def test_a_table_waits_fourteen_days_in_all_and_gives_back_what_is_not_used():
    table = Table()
    table.wait(HOUR)
    table.away(ANN, 14, waits=True)
    table.wait(4 * DAY)
    table.away(ANN, 0)
    table.away(ANN, 10, waits=True)
    table.wait(DAY)
    with pytest.raises(Refused, match="9 days left"):
        table.away(ANN, 10, waits=True)
    table.away(ANN, 9, waits=True)
    table.wait(9 * DAY)
    assert (table.left(ANN), table.sent[-1].at, table.sent[-1].told) == (
        23 * HOUR,
        table.now,
        [(ANN, "turn")],
    )
    with pytest.raises(Refused, match="0 days left"):
        table.away(ANN, 1, waits=True)
    table.away(ANN, 30)
    assert table.awaited == [BO]


def test_an_outage_during_a_pause_is_given_back_once():
    table = Table()
    table.wait(HOUR)
    table.vote("pause", ANN, BO)
    table.down(3 * DAY)
    table.vote("resume", ANN, BO)
    assert table.left(ANN) == 23 * HOUR


def test_quiet_hours_during_a_pause_are_given_back_once():
    table = Table(hours={ANN: quiet(23, 8)})
    table.vote("pause", ANN, BO)
    table.wait(63 * HOUR)  # To 03:00.
    table.vote("resume", ANN, BO)
    assert table.left(ANN) == (5 + 15 + 9 + 9) * HOUR


def test_the_usual_reply_counts_only_time_on_the_clock():
    table = Table(hours={ANN: quiet(23, 8)})
    table.wait(HOUR)
    table.vote("pause", ANN, BO)
    table.wait(2 * DAY)
    table.vote("resume", ANN, BO)
    table.wait(20 * HOUR)
    table.turn(ANN, BO)
    table.wait(HOUR)
    table.turn(ANN)
    record = table.game.seats[ANN].record
    assert (record.own_turns, record.reply_seconds) == (2, (1 + 11 + 1) * HOUR)


def test_thirty_hours_down_cost_nobody_a_turn():
    table = Table(key="derby")
    table.down(30 * HOUR)
    assert (table.left(ANN), table.left(BO), len(table.sent)) == (DAY, DAY, 1)


@pytest.mark.parametrize("channel", ["failing", "forbidden"])
def test_a_clock_does_not_run_until_its_board_is_posted(channel):
    table = Table()
    table.channel = channel
    table.turn(ANN)
    table.wait(DAY + HOUR)
    table.channel = "open"
    table.wait(HOUR)
    assert table.sent[-1].told == [(BO, "turn")]
    assert table.game.deadline(BO) == pytest.approx(table.sent[-1].at + DAY, abs=5)


def test_downtime_does_not_bring_a_sleeping_or_parked_games_end_nearer():
    asleep, parked = Table(rated="no"), Table(rated="no")
    asleep.wait(4 * DAY)
    parked.channel = "deleted"
    parked.turn(ANN)
    for table, days in ((asleep, 14), (parked, 30)):
        table.down(40 * DAY)
        assert table.due == table.now + days * DAY


def test_a_game_sleeps_through_everyones_holiday_and_wakes_by_itself():
    table = Table()
    table.away(BO, 30)
    table.away(ANN, 20)
    table.wait(20 * DAY)
    assert (table.kinds()[-2], len(table.moves), table.left(ANN)) == ("asleep", 1, DAY)


def test_giving_up_quiet_hours_does_not_cost_the_turn_that_is_running():
    table = Table(hours={ANN: quiet(22, 10)})
    table.wait(30 * HOUR)
    deadline = table.game.deadline(ANN)
    table.set_hours(ANN, NO_QUIET_HOURS)
    assert table.game.deadline(ANN) == deadline
    table.turn(ANN, BO)
    assert table.left(ANN) == DAY


def test_a_running_clock_takes_new_quiet_hours_twice_at_most():
    table = Table(pace="brisk")
    for start, hours_left in ((12, 19), (23, 19), (10, 8)):
        table.set_hours(ANN, quiet(start, (start + 11) % 24))
        assert table.left(ANN) == hours_left * HOUR
        table.wait(11 * HOUR * (hours_left > 8))


def test_a_deadline_that_falls_at_dusk_stays_in_the_morning_whatever_happens_at_night():
    table = Table(hours={ANN: quiet(20, 8)}, now=NOON - 6 * HOUR)
    deadline = table.game.deadline(ANN)
    table.wait(40 * HOUR)
    table.play(BO, "note")
    assert (table.awaited, table.game.deadline(ANN)) == ([ANN], deadline)


def test_a_move_ends_a_wait_and_the_next_turn_is_called_at_once():
    table = Table()
    table.away(ANN, 9, waits=True)
    table.take_back(ANN)
    assert table.game.seats[ANN].presence == "waited_for"
    table.turn(ANN, BO)
    assert (table.sent[-1].told, table.left(ANN)) == ([(ANN, "turn")], DAY)
    assert table.game.seats[ANN].record.waited_seconds == 0


@pytest.mark.parametrize("waits", [True, False])
def test_an_order_or_a_vote_ends_no_holiday_and_erases_no_recap(waits):
    table = Table(3)
    table.turn(ANN)
    table.away(ANN, 9, waits=waits)
    table.turn(BO)
    before = table.game.seats[ANN]
    table.play(ANN, "note")
    table.vote("end", ANN)
    after = table.game.seats[ANN]
    assert (after.presence, after.back_at, after.seen) == (before.presence, table.now + 9 * DAY, (2, 1))


def test_an_undo_buys_no_time_and_changes_of_mind_run_out(monkeypatch):
    monkeypatch.setattr(turns, "CHANGES_A_TURN", 2)
    table = Table()
    table.wait(HOUR)
    table.play(ANN, "take", "note")
    table.do(turns.undo, ANN)
    assert (table.left(ANN), table.look().match.state.left) == (23 * HOUR, 40)
    with pytest.raises(Refused, match="2 times"):
        table.play(ANN, "note")
    table.turn(ANN)
    table.play(ANN, "note", "note")


def test_a_computers_reaction_gives_the_attacker_no_new_clock_ping_or_turn():
    table = Table(1, computers=1)
    table.wait(HOUR)
    table.play(ANN, "shove")
    assert (table.left(ANN), len(table.sent)) == (23 * HOUR, 1)
    table.play(ANN, "shove")
    record = table.game.seats[ANN].record
    assert (record.own_turns, record.reply_seconds) == (1, HOUR)


def test_the_attackers_clock_is_held_for_a_persons_reaction_which_is_never_a_miss():
    table = Table()
    table.wait(HOUR)
    table.play(ANN, "shove")
    assert (table.awaited, table.left(BO), table.sent[-1].told) == ([BO], MINUTE, [(BO, "turn")])
    table.wait(MINUTE)
    assert (table.awaited, table.left(ANN), table.sent[-1].told) == ([ANN], 23 * HOUR, [(ANN, "turn")])
    assert table.game.seats[BO].record == type(table.game.seats[BO].record)()
    assert table.told("reminder") == []


def test_a_stand_in_finishes_a_missed_turn_though_a_reaction_comes_between():
    table = Table(pace="brisk", rough="on")
    table.wait(8 * HOUR)
    table.play(BO, "brace", "brace")
    assert (table.awaited, table.game.seats[ANN].record.missed_turns) == ([BO], 1)
    assert table.told("turn").count(ANN) == 1


@pytest.mark.parametrize(
    "is_busy", [lambda table: table.set_hours(BO, quiet(11, 20)), lambda table: table.away(BO, 3, waits=True)]
)
def test_nobody_is_woken_to_react_or_can_hold_the_attacker_up(is_busy):
    before, during = Table(), Table()
    is_busy(before)
    before.play(ANN, "shove")
    assert (before.awaited, before.told("turn")) == ([ANN], [ANN])
    during.play(ANN, "shove")
    is_busy(during)
    during.wait(MINUTE)
    assert during.awaited == [ANN]


def test_a_reaction_just_before_dusk_does_not_last_all_night():
    table = Table(hours={BO: quiet(12, 20)}, now=NOON - 30)
    table.play(ANN, "shove")
    table.wait(MINUTE)
    assert table.awaited == [ANN]


def test_a_round_follows_the_sun_except_at_one_sitting():
    hours = {ANN: quiet(23, 7, "America/Lima"), CY: quiet(23, 7, "Asia/Tokyo")}
    assert Table(3, hours=hours).game.users == [CY, BO, ANN]
    assert Table(3, hours=hours | {BO: quiet(23, 7, "Pacific/Auckland")}).game.users == [BO, CY, ANN]
    for how in ({"pace": "quick"}, {"teams": "on"}, {"terms": {"tournament": 1}}):
        assert Table(3, hours=hours, **how).game.users == [ANN, BO, CY]


def test_typing_just_after_a_rival_ends_the_round_is_in_doubt_for_twenty_seconds():
    table = Table(key="derby")
    for user in (ANN, BO):
        table.play(user, "rest steady")
    assert [turns.may_be_meant_for_last_turn(table.look(), n) for n in (ANN, BO)] == [True, False]
    table.wait(20)
    assert not turns.may_be_meant_for_last_turn(table.look(), ANN)


def test_a_stranger_has_no_seat():
    with pytest.raises(Refused, match="no seat"):
        Table().do(absence.go_away, CY, None)


def test_an_answer_goes_only_to_the_prompt_that_its_control_was_made_for():
    table = Table()
    with pytest.raises(Refused):
        table.do(turns.answer, ANN, "take", "note")
    table.wait(DAY)
    table.turn(BO)
    assert table.game.seats[ANN].ran_out_of_time
    table.do(turns.answer, ANN, "take", "act")
    assert not table.game.seats[ANN].ran_out_of_time


@pytest.mark.parametrize("answer", ["roll", "shove"])
def test_a_roll_or_a_reveal_cannot_be_undone(answer):
    match = Table().look().match
    match.answer(ANN, answer)
    assert match.rewind is None
    with pytest.raises(Refused, match="Nothing to undo"):
        match.undo(ANN)
