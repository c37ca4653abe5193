"""People hear what concerns them, when they are awake, and only while it is true."""

from dataclasses import replace

import msgspec
import pytest

from engine.host import absence, calls, handover, posting, results, turns, votes
from engine.host.clocks import DAY, HOUR, MINUTE
from engine.host.people import Holiday, Place, Preferences
from engine.registry import GAMES
from tests.engine.host.table import ANN, BO, CY, DI, NOON, Table, person, quiet

NAP = quiet(11, 15)  # It ends three hours into each game.


@pytest.mark.parametrize(
    ("topic", "happens"),
    [
        ("vote", lambda table: table.vote("end", BO)),
        ("vote_failed", lambda table: (table.vote("end", ANN), table.decline(BO))),
        ("benched", lambda table: table.play(ANN, "fall")),
        ("replaced", lambda table: table.do(handover.replace, ANN, None)),
        ("ended", lambda table: table.do(results.abandon, "admin")),
        ("turn", lambda table: (table.vote("pause", ANN, BO, CY), table.vote("resume", ANN, BO, CY))),
        ("turn", lambda table: table.do(posting.repost)),
        ("turn", lambda table: table.do(posting.relocate, Place(1, 2))),
    ],
)
def test_news_waits_for_the_end_of_quiet_hours_and_comes_once(topic, happens):
    table = Table(3, hours={ANN: NAP})
    happens(table)
    table.wait(6 * HOUR)
    assert [sent.at - NOON for sent in table.sent if (ANN, topic) in sent.told] == [3 * HOUR]


def test_an_offer_waits_for_the_morning_even_from_a_live_game():
    table = Table(pace="quick")
    table.vote("pause", ANN, BO)
    table.do(handover.offer, ANN, person(CY, NAP))
    table.wait(6 * HOUR)
    assert [sent.at - NOON for sent in table.sent if (CY, "offer") in sent.told] == [3 * HOUR]


def test_a_live_game_calls_those_at_the_table_at_any_hour_but_does_not_wake_those_who_left():
    table = Table(pace="live", hours={ANN: NAP, BO: NAP})
    assert table.told("turn") == [ANN]
    table.play_out(idle=[BO])
    assert table.told("ended") == [ANN]
    table.wait(3 * HOUR)
    assert table.told("ended") == [ANN, BO]


def test_a_call_that_has_stopped_mattering_is_never_made():
    table = Table(hours={ANN: NAP})
    table.vote("pause", BO)
    table.decline(BO)
    assert calls.put_off_until(table.look(), ANN) == NOON + 3 * HOUR
    table.turn(ANN)
    table.wait(6 * HOUR)
    assert [told for sent in table.sent for told in sent.told] == [(BO, "turn")]


def test_a_new_setting_moves_a_call_that_is_waiting():
    table = Table(hours={ANN: NAP})
    table.set_hours(ANN, quiet(1, 2))
    assert (table.told("turn"), calls.put_off_until(table.look(), ANN)) == ([ANN], None)


def test_a_dm_follows_a_ping_only_for_those_who_asked():
    table = Table()
    table.do(absence.update_person, msgspec.structs.replace(person(BO), preferences=Preferences(dms=True)))
    table.turn(ANN, BO)
    assert table.dms == [(BO, "turn")]


def test_after_a_stuck_spell_only_what_is_still_true_is_posted():
    table = Table(3)
    table.channel = "failing"
    table.vote("pause", ANN, BO, CY)
    table.vote("resume", ANN, BO, CY)
    table.vote("pause", ANN, BO, CY)
    table.vote("resume", ANN, BO, CY)
    table.away(BO, 2)
    table.away(BO, 0)
    table.away(BO, 3)
    table.away(CY, 1)
    table.do(handover.offer, ANN, person(DI))
    table.do(handover.withdraw, ANN, ANN)
    table.wait(DAY)
    table.channel = "open"
    table.wait(HOUR)
    assert [(sent.post.kind, sent.post.seat) for sent in table.sent[1:]] == [("resumed", 0), ("away", BO)]


def test_boards_that_waited_keep_their_order_and_only_the_newest_has_controls_and_pings():
    table = Table()
    table.channel = "failing"
    table.turn(ANN, BO, ANN)
    edit = table.look()
    assert [posting.has_controls(edit.game, post) for post in edit.delivery.outbox] == [False, False, True]
    table.channel = "open"
    table.wait(MINUTE)
    assert [(sent.post.turn, sent.told) for sent in table.sent[1:]] == [(2, []), (3, []), (4, [(BO, "turn")])]
    assert len({sent.post.number for sent in table.sent}) == 4


def test_a_run_of_computers_turns_is_one_post():
    table = Table(1, computers=3)
    table.turn(ANN)
    assert [(sent.post.first_turn, sent.post.turn) for sent in table.sent] == [(1, 1), (2, 5)]


def test_old_posts_lose_their_controls():
    table = Table()
    table.wait(20 * HOUR)
    table.play(ANN, "take")
    table.change(turns.answer, ANN, "take")
    edit = table.look()
    (post,) = edit.delivery.outbox
    posting.delivered(edit, post, 3, posting.shown_as(edit, post, 3), [])
    assert (edit.delivery.current.message, [shown.message for shown in edit.delivery.untidy]) == (3, [1, 2])


@pytest.mark.parametrize(
    ("change", "is_shown"),
    [
        (lambda edit: turns.answer(edit, ANN, "take"), False),
        (lambda edit: votes.propose(edit, ANN, "pause"), False),
        (lambda edit: [votes.propose(edit, user, "pause") for user in (ANN, BO)], True),
        (lambda edit: absence.go_away(edit, BO, Holiday(NOON + DAY, table_waits=False)), True),
        (lambda edit: absence.update_person(edit, person(ANN, quiet(1, 2))), True),
    ],
)
def test_the_board_is_edited_when_its_status_changes(change, is_shown):
    table = Table()
    table.wait(HOUR)
    change(edit := table.look())
    assert posting.needs_edit(edit) == is_shown


@pytest.mark.parametrize(("channel", "most"), [("failing", 10 * MINUTE), ("locked", 45 * MINUTE)])
def test_a_channel_in_trouble_is_tried_less_and_less_but_within_the_hour(channel, most):
    table, waits = Table(), []
    table.channel = channel
    table.turn(ANN)
    for _ in range(8):
        waits.append(table.due - table.now)
        table.wait(waits[-1])
    assert (waits, waits[0] <= MINUTE, waits[-1]) == (sorted(waits), True, most)
    table.channel = "open"
    table.wait(most)
    assert (table.told("turn"), table.look().delivery.parked) == ([ANN, BO], None)


def test_what_a_stand_in_chose_is_marked_for_that_seat_alone():
    table = Table(hours={BO: quiet(11, 13)}, rough="on")
    table.wait(DAY)
    secrets = [(event.seat, event.text) for event in table.turns[-1].events if event.seat is not None]
    assert (
        secrets
        == [
            (ANN, "🤖 A stand-in chose: Shove"),
            (BO, "🤖 Your standing orders chose: Brace"),
        ]
        * 2
    )


def test_a_moves_receipt_is_what_it_told_that_seat_alone():
    table = Table()
    table.play(BO, "note")
    assert table.do(turns.answer, ANN, "take") == []
    assert [(event.seat, event.text) for event in table.do(turns.answer, ANN, "note")] == [
        (ANN, "A secret note.")
    ]


def test_a_computer_that_fails_plays_a_legal_move(monkeypatch, caplog):
    monkeypatch.setitem(GAMES, "scramble", replace(GAMES["scramble"], choose=lambda *_: 1 / 0))
    table = Table(1, computers=2)
    table.turn(ANN)
    assert {move.seat for move in table.moves} == {0, 1, 2}
    assert "A computer failed" in caplog.text


def test_a_miss_is_told_of_the_seat_that_missed():
    table = Table(3, "derby")
    table.play(ANN, "rest steady")
    table.away(CY, 9, waits=True)
    table.wait(DAY)
    assert table.sent[-1].post.kind == "late"
    table.play(CY, "rest steady")
    table.wait(HOUR)
    table.play(ANN, "rest steady")
    table.wait(DAY - HOUR)
    posts = [(sent.post.kind, sent.post.seat) for sent in table.sent if sent.post.kind in ("late", "absent")]
    assert posts == [("late", BO), ("absent", BO)]


def test_the_newest_board_is_posted_again_once_and_never_after_the_end():
    table = Table(heap="4")
    table.turn(ANN)
    table.do(lambda edit: (posting.repost(edit), posting.repost(edit)))
    assert [(sent.post.first_turn, sent.post.turn) for sent in table.sent[1:]] == [(2, 2), (2, 2)]
    table.turn(BO)
    table.do(posting.repost)
    assert len(table.sent) == 4


def test_a_game_that_is_parked_by_a_failed_edit_comes_back_with_a_board():
    table = Table()
    table.do(posting.park, "locked")
    table.wait(HOUR)
    assert (table.kinds(), table.look().delivery.parked) == (["board", "board"], None)


def test_a_computer_plays_at_its_level_and_hard_only_when_a_worker_has_thought(monkeypatch):
    asked, choose = [], GAMES["scramble"].choose

    def noting(view, prompt, level, rng):
        asked.append(level)
        return choose(view, prompt, level, rng)

    monkeypatch.setitem(GAMES, "scramble", replace(GAMES["scramble"], choose=noting))
    for level in ("easy", "hard"):
        table = Table(1, computers=1, level=level)
        table.turn(ANN)
    assert asked == ["easy", "easy", "normal", "normal"]
    assert not any("chose" in line for line in table.story)


def test_a_pause_is_posted_and_a_sleep_that_is_over_is_not():
    table = Table()
    table.vote("pause", ANN, BO)
    assert table.kinds()[-1] == "paused"
    table.channel = "failing"
    table.vote("resume", ANN, BO)
    table.away(BO, 2)
    table.away(ANN, 2)
    table.take_back(ANN)
    table.vote("pause", ANN)
    table.channel, sent = "open", len(table.sent)
    table.wait(HOUR)
    assert table.kinds(sent) == ["away", "back", "paused"]


def test_nobody_misses_a_turn_while_news_is_waiting_to_be_posted():
    table = Table()
    table.wait(DAY - 1)
    table.channel = "failing"
    table.vote("end", BO)
    table.wait(HOUR)
    assert table.awaited == [ANN]


def test_each_turn_is_a_page_with_a_heading_and_each_move_is_counted():
    table = Table()
    table.turn(ANN, BO)
    assert [turn.heading for turn in table.turns] == ["40 left", "38 left", "36 left"]
    assert table.game.moves == len(table.moves) == 5
