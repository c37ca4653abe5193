"""What goes wrong in other hosts of games played over days, and what happens here instead."""

import dataclasses
from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec
import pytest

from data import history
from engine.host.clocks import DAY, HOUR
from engine.registry import GAMES
from tests import toy
from tests.cogs.club import buttons, text


def answers(club):
    return [(move.seat, move.answer) for move in history.moves(club.host.db, 1)[1:]]


async def test_a_button_posted_before_a_restart_works(club):
    await club.start()
    panel = (await club.press(club.ann, "Take turn")).response
    await club.restart()
    await club.ann.click(panel, label="Take one")
    assert answers(club) == [(0, "take")]
    assert "39 left" in text(await club.press(club.ann, "Take turn"))


async def test_a_double_tap_is_one_action(club):
    await club.start()
    first, twin = [(await club.press(club.ann, "Take turn")).response for _ in range(2)]
    await club.ann.click(first, label="Take one")
    await club.ann.click(twin, label="Take one")
    assert answers(club) == [(0, "take")]
    assert "nothing was changed" in text(twin)


@pytest.mark.parametrize("late_by", [-0.001, 0, 0.001])
async def test_a_click_as_the_deadline_fires_counts_or_is_refused_but_never_both(club, late_by):
    await club.start()
    panel = (await club.press(club.ann, "Take turn")).response
    await club.ann.click(panel, label="Roll")
    await club.wait(DAY - 20)
    club.env.backend.advance_clock(20 + late_by)  # The alarm and the click reach the bot together.
    await club.ann.click(panel, label="Take one")
    played = [answer for seat, answer in answers(club) if seat == 0]
    assert played == ["roll", "take" if "saved" in text(panel) else "roll"]
    assert "saved" in text(panel) or "nothing was changed" in text(panel)


async def test_yesterdays_menu_applies_nothing_and_shows_todays(club):
    await club.start("derby")
    await club.move(club.ann)
    await club.move(club.bo)
    old = (await club.press(club.ann, "Take turn")).response
    await club.move(club.ann)
    await club.move(club.bo)
    await club.ann.click(old, label="Same as last week")
    assert len(answers(club)) == 4
    assert "nothing was changed" in text(old)
    assert "Week 3" in text(old)
    assert "Suggest" in buttons(old)


async def test_undo_after_a_roll_is_refused_with_the_reason(club):
    await club.start()
    await club.slash(club.ann, "move", choice="roll")
    assert "a roll, a draw" in text(await club.slash(club.ann, "move", choice="undo"))
    assert answers(club) == [(0, "roll")]


async def test_a_rules_update_leaves_a_running_game_under_its_own_rules(club, monkeypatch):
    await club.start()
    await club.slash(club.ann, "move", choice="take")
    newer = dataclasses.replace(toy.PEBBLES, apply=None, rules_version=2, earlier=[toy.PEBBLES])
    monkeypatch.setitem(GAMES, "pebbles", newer)
    await club.restart()
    await club.slash(club.ann, "move", choice="take")
    assert club.look().match.state.taken == [2, 0]
    assert (await club.play_out()).result.places


async def test_a_new_shape_of_state_neither_rewinds_nor_breaks_a_game(club, monkeypatch):
    await club.start()
    await club.slash(club.ann, "move", choice="take")

    class Heap(toy.Heap):
        bonus: int | None = None

    def apply(heap, seat, move, table):
        heap.taken[seat] += heap.bonus
        toy.apply(heap, seat, move, table)

    upgrades = [lambda state: state.update(bonus=10)]
    monkeypatch.setitem(
        GAMES,
        "pebbles",
        dataclasses.replace(toy.PEBBLES, state=Heap, apply=apply, upgrades=upgrades),
    )
    await club.restart()
    assert "Nothing to undo" in text(await club.slash(club.ann, "move", choice="undo"))
    await club.slash(club.ann, "move", choice="take")
    assert club.look().match.state.taken == [12, 0]
    assert (await club.play_out()).result.places


async def test_one_press_shows_what_happened_since_my_last_move(club):
    await club.start(people=3, pace="none")
    for member, choice in [(club.ann, "take"), (club.bo, "take"), (club.cy, "take")]:
        for _ in range(2):
            await club.slash(member, "move", choice=choice)
    await club.wait(3 * DAY)
    told = text(await club.press(club.ann, "Take turn"))
    assert (told.count("Ann takes"), told.count("Bo takes"), told.count("Cy takes")) == (1, 2, 2)


async def test_the_others_can_start_a_lobby_whose_host_vanished(club):
    await club.slash(club.ann, "play", game="derby")
    await club.press(club.bo, "Join")
    await club.press(club.bo, "Start")
    assert club.game().phase == "running"


async def test_a_forgotten_lobby_expires_and_frees_the_channel(club):
    lobby = (await club.slash(club.ann, "play", game="derby")).response
    await club.wait(2 * DAY + 1)
    assert not buttons(lobby)
    assert "lobby has closed" in text(club.posts()[-1])
    assert not (await club.slash(club.bo, "play", game="derby")).ephemeral


async def resign(club, member):
    await member.click((await club.slash(member, "resign")).response, label="Resign")


async def test_a_quitter_ranks_last_and_the_game_still_finishes(club):
    await club.start(people=3, options="heap=20")
    await club.turn(club.ann)
    await resign(club, club.ann)
    assert "resigned" in text(await club.slash(club.ann, "move", choice="take"))
    assert (await club.play_out()).result.places[0] == 3


async def test_when_the_creator_drops_out_the_other_is_not_a_quitter(club):
    await club.start(options="heap=10")
    await resign(club, club.ann)
    game = await club.play_out()
    assert game.result.places == [2, 1]
    assert [bool(seat.resigned) for seat in game.seats] == [True, False]


@pytest.mark.parametrize(("game", "options"), [("derby", "fees=flat weeks=none"), ("rally", "drones=on")])
async def test_with_no_human_left_the_game_finishes_in_one_post(club, game, options):
    await club.start(game, 1, computers=2, options=options)
    before = len(club.sent())
    await resign(club, club.ann)
    assert len(club.sent()) == before + 1
    assert "Rematch" in buttons(club.posts()[-1])
    assert club.game().result.places[0] == 3


async def test_the_table_can_wait_for_a_holiday_up_to_a_limit(club):
    await club.start()
    await club.slash(club.ann, "away", days=10, table="wait")
    await club.wait(10 * DAY - HOUR)
    assert "4 days left" in text(await club.slash(club.ann, "away", days=5, table="wait"))
    await club.wait(2 * HOUR)
    assert answers(club) == []
    assert club.pings()[-1] == {club.ann.id}
    await club.wait(DAY)
    assert len(answers(club)) == 2


async def test_a_stand_in_can_play_through_a_holiday(club):
    await club.start()
    await club.turn(club.ann)
    await club.slash(club.ann, "away", days=2)
    await club.turn(club.bo)
    assert club.awaited() == [club.bo]
    await club.slash(club.bo, "away", days=3, table="wait")
    await club.wait(2 * DAY + 1)
    await club.turn(club.bo)
    assert club.awaited() == [club.ann]
    assert club.game().seats[0].record.missed_turns == 0


async def test_players_twelve_zones_apart_are_never_pinged_or_timed_out_asleep(club):
    zones = {club.ann.id: "Europe/London", club.bo.id: "Pacific/Auckland"}
    for member in (club.ann, club.bo):
        await club.slash(member, "settings", time_zone=zones[member.id], quiet_hours="10pm-8am")
    await club.start()

    def awake(user, moment):
        return 8 <= datetime.fromtimestamp(moment, ZoneInfo(zones[user])).hour < 22

    pinged = 0
    for _ in range(3 * 24):
        (member,) = club.awaited()
        assert awake(member.id, club.game().deadline(club.game().seat_of(member.id)))
        seen = len(club.pings())
        if awake(member.id, club.now):
            await club.turn(member)
        assert all(awake(user, club.now) for users in club.pings()[seen:] for user in users)
        await club.wait(HOUR)
        pinged += len(club.pings()) > seen
        if club.game().phase == "over":
            break
    assert pinged > 5
    assert not any("⏰" in text(post) for post in club.posts())


async def test_when_a_deadline_passes_with_nobody_present_the_bot_acts_and_says_so(club):
    await club.start()
    await club.wait(DAY + 1)
    assert answers(club) == [(0, "roll"), (0, "roll")]
    assert "Time ran out for Ann, so a stand-in played" in text(club.posts()[-1])
    assert club.pings() == [
        {club.ann.id},
        {club.ann.id},
        {club.bo.id},
    ]  # The board, one reminder, the next board.


async def test_a_player_with_closed_dms_plays_as_usual_and_is_not_tried_again(club):
    await club.slash(club.ann, "settings", dms=True)
    club.env.inject_error(
        "POST", f"/channels/{club.ann.user.dm_channel.id}/messages", status=403, code=50007, times=None
    )
    await club.start(options="heap=12")
    assert "no secrets" in text(await club.press(club.ann, "My seat"))
    assert (await club.play_out()).result.places
    assert len(club.sent(club.ann.user.dm_channel)) == 1
    assert "off" in text(await club.slash(club.ann, "settings"))


async def test_a_game_outlives_its_channel_and_an_admin_moves_it(club):
    await club.start()
    await club.turn(club.ann)
    before = msgspec.json.encode(club.look().match.state)
    refuge = club.guild.create_text_channel("refuge")
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(5 * DAY)
    assert "channel was deleted" in text(await club.slash(club.admin, "admin list", refuge))
    await club.slash(club.admin, "admin move", refuge, channel=refuge, game=1)
    edit = club.look(refuge)
    assert msgspec.json.encode(edit.match.state) == before
    assert edit.game.deadline(1) >= club.now + DAY - 1
    assert (await club.play_out(refuge)).result.places


async def test_losing_send_messages_parks_the_game_without_a_loop(club):
    await club.start()
    await club.set_permissions(club.env.bot.user, send_messages=True)
    await club.move(club.ann)
    assert "cannot post in this" in text(await club.move(club.ann))
    await club.wait(3 * DAY)
    assert "cannot post in this" in text(await club.press(club.bo, "Take turn"))
    assert len(club.sent()) == 1
    await club.set_permissions(club.env.bot.user)
    assert f"<t:{int(club.now + DAY)}:R>" in text(club.posts()[-1])


async def test_an_archived_thread_gets_a_fresh_board_instead_of_an_edit(club):
    await club.start("derby")
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await club.move(club.ann)
    assert len(club.sent()) == 2
    assert "✅ Ann" in text(club.posts()[-1])


async def test_no_move_is_silently_lost_in_a_locked_thread(club):
    await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=160005, times=None)
    await club.turn(club.ann)
    await club.wait(DAY)
    assert 24 < len(club.sent()) < 40  # Tried within every hour, and seldom more.
    assert "the thread is locked" in text(await club.press(club.bo, "My seat"))
    club.env.backend.faults.clear()
    await club.turn(club.bo)
    assert len(answers(club)) == 4
    assert len([post for post in club.posts() if post.attachments]) == 3


@pytest.mark.parametrize("game", ["derby", "rally"])
async def test_the_position_can_be_had_without_the_picture(club, game):
    await club.start(game, 3)
    for member in club.members[:3]:
        await club.move(member)
    (picture,) = club.posts()[-1].attachments
    in_words = await club.slash(club.members[5], "board", text=True)
    assert not in_words.response.attachments
    for name in ("Ann", "Bo", "Cy"):
        assert name in picture.description
        assert name in text(in_words)
