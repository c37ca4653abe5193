"""Deadlines, absences, votes and seats that change hands."""

from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from engine.host.clocks import DAY, HOUR
from tests.cogs.club import buttons, text
from tests.cogs.table import confirm


def times_sent(club):
    """Of each post but the lobby, which is an answer to a command."""
    return [post.created_at.timestamp() for post in club.posts()[1:]]


def deadline(club):
    game = club.game()
    return min(map(game.deadline, game.clocks))


@pytest.mark.parametrize(
    ("pace", "seconds"),
    [("live", 120), ("quick", 600), ("brisk", 8 * HOUR), ("day", DAY), ("relaxed", 3 * DAY)],
)
async def test_the_pace_sets_the_deadline(club, pace, seconds):
    await club.start(pace=pace)
    assert f"<t:{int(club.now + seconds)}:R>" in text(club.posts()[-1])


async def test_one_reminder_goes_only_to_those_who_still_owe_a_move(club):
    await club.start("derby", 3)
    await club.move(club.bo)
    await club.wait(DAY - HOUR)
    assert club.pings()[1:] == [{club.ann.id, club.cy.id}]


async def test_quiet_hours_hold_the_ping_and_the_clock_but_not_at_live_pace(club):
    await club.slash(club.ann, "settings", time_zone="utc", quiet_hours="23:00 to 7:30")
    began = club.now
    await club.start()
    assert club.pings() == [set()]
    assert deadline(club) == pytest.approx(began + (7.5 + 24 + 8.5) * HOUR, abs=1)
    live = club.guild.create_text_channel("live")
    await club.start(channel=live, pace="live")
    assert club.pings(live) == [{club.ann.id}]
    await club.wait(8 * HOUR)
    assert club.pings() == [set(), {club.ann.id}]


async def test_bad_settings_change_nothing(club):
    assert "time zone" in text(await club.slash(club.ann, "settings", time_zone="Narnia", dms=True))
    assert "12 hours" in text(await club.slash(club.ann, "settings", quiet_hours="11-7", dms=True))
    assert "turn:** off" in text(await club.slash(club.ann, "settings"))
    offers = await club.ann.autocomplete(club.channel, "settings", "time_zone", "new y")
    assert [offer["value"] for offer in offers] == ["America/New_York"]


async def test_dms_go_only_to_those_who_asked(club):
    await club.slash(club.bo, "settings", dms=True)
    await club.start("derby")
    assert [len(club.sent(member.user.dm_channel)) for member in (club.ann, club.bo)] == [0, 1]


async def test_after_two_misses_the_table_stops_waiting_and_one_press_takes_the_seat_back(club):
    await club.start()
    for _ in range(2):
        await club.wait(DAY + 1)
        await club.turn(club.bo)
    assert club.awaited() == [club.bo]
    await club.press(club.ann, "Take my seat back")
    await club.turn(club.bo)
    assert club.awaited() == [club.ann]


async def test_a_game_with_nobody_present_sleeps_and_wakes(club):
    await club.start(computers=1)
    await club.wait(6 * DAY)
    asleep = club.game()
    await club.wait(5 * DAY)
    assert asleep.asleep_since
    assert club.game().moves == asleep.moves
    await club.press(club.bo, "Take turn")
    assert club.awaited() == [club.bo]


async def test_a_friendly_game_that_sleeps_too_long_ends_unrated_with_its_record(club):
    await club.start(options="rated=no")
    await club.wait(19 * DAY)
    assert club.game().result.places == []
    assert "unrated" in text(club.posts()[-1])
    assert "takes" in text(await club.slash(club.ann, "log"))


async def test_time_during_which_the_bot_was_down_is_given_back(club):
    await club.start()
    before = deadline(club)
    await club.wait(HOUR)
    await club.restart(down_for=3 * DAY)
    assert club.awaited() == [club.ann]
    assert deadline(club) == pytest.approx(before + 3 * DAY, abs=1)
    assert f"<t:{int(deadline(club))}:R>" in text(club.post_with("Take turn"))


async def test_a_pause_needs_everyone_and_stops_the_clock(club):
    await club.start()
    before = deadline(club)
    assert "Still to agree: Bo" in text(await club.slash(club.ann, "vote", motion="pause"))
    assert "no seat" in text(await club.press(club.cy, "Agree"))
    await club.press(club.bo, "Agree")
    assert "paused" in text(await club.slash(club.ann, "move", choice="take"))
    await club.wait(5 * DAY)
    for member in (club.bo, club.ann):
        await club.slash(member, "vote", motion="resume")
    assert deadline(club) == pytest.approx(before + 5 * DAY, abs=1)
    assert club.pings()[-1] == {club.ann.id}


async def test_a_pause_lapses_by_itself(club):
    await club.start(people=1, computers=1)
    await club.slash(club.ann, "vote", motion="pause")
    assert club.game().pause
    await club.wait(14 * DAY + HOUR)
    assert not club.game().pause


async def test_ending_early_needs_everyone_and_is_unrated(club):
    await club.start()
    await club.slash(club.ann, "vote", motion="end")
    await club.press(club.bo, "Decline")
    assert club.game().phase == "running"
    await club.wait(HOUR)
    await club.slash(club.ann, "vote", motion="end")
    await club.press(club.bo, "Agree")
    assert club.game().result.places == []
    assert "Rematch" in buttons(club.posts()[-1])


async def test_a_seat_is_handed_over_only_with_consent(club):
    await club.start()
    assert "already play" in text(await club.slash(club.ann, "handover", member=club.bo))
    await club.slash(club.ann, "handover", member=club.cy)
    assert "not on offer" in text(await club.press(club.members[3], "Take the seat"))
    assert club.awaited() == [club.ann]
    await club.press(club.cy, "Take the seat")
    assert club.pings()[-1] == {club.cy.id}
    assert "no seat" in text(await club.slash(club.ann, "move", choice="take"))
    assert (await club.play_out()).seats[0].starter.user == club.ann.id


@pytest.mark.parametrize(
    ("key", "options"), [("derby", {"preset": "Season"}), ("rally", {"options": "track=short"})]
)
async def test_weeks_of_real_life_across_a_change_of_clocks(club, key, options, monkeypatch):
    """Ann plays from New York, Bo from Berlin with a holiday, and Cy vanishes and returns."""
    monkeypatch.setattr("cogs.runtime.scheduler._HEARTBEAT", DAY)  # Idle hours are most of this test's cost.
    zones = {club.ann.id: "America/New_York", club.bo.id: "Europe/Berlin", club.cy.id: "Asia/Tokyo"}
    for member in club.members[:3]:
        await club.slash(member, "settings", time_zone=zones[member.id], quiet_hours="23-8")
    spring = datetime(2026, 3, 8, 2, tzinfo=ZoneInfo("America/New_York")).timestamp()
    await club.restart(down_for=spring - 3 * DAY - club.now)
    await club.start(key, 3, **options)
    began, rng, step = club.now, Random(3), 0

    def is_awake(user, moment):
        return 8 <= datetime.fromtimestamp(moment, ZoneInfo(zones[user])).hour < 23

    while (game := club.game()).phase == "running":
        step += 1
        assert club.now - began < 120 * DAY
        for number in game.clocks:
            assert is_awake(game.seats[number].user, game.deadline(number))
        if step == 5:
            await club.slash(club.bo, "away", days=4, table="wait")
        if step == 30:
            await club.press(club.cy, "Take turn")
        for member in club.awaited():
            gone = (member is club.cy and step < 30) or (member is club.bo and 5 <= step < 15)
            if not gone and rng.random() < 0.8:
                await club.turn(member)
        await club.wait(9 * HOUR)
    said = "\n".join(text(post) for post in club.posts())
    pinged = [(user, at) for users, at in zip(club.pings(), times_sent(club), strict=True) for user in users]
    assert len(pinged) > 10
    assert all(is_awake(user, at) for user, at in pinged)
    assert game.result.places
    assert game.result.at > spring + 5 * DAY
    assert "missed two turns" in said


@pytest.mark.parametrize("hours", [30, 72])
@pytest.mark.parametrize("is_pressed_first", [False, True])
async def test_time_during_which_the_machine_slept_costs_nobody_a_turn(club, hours, is_pressed_first):
    await club.start("derby")
    club.env.backend.advance_clock(hours * HOUR)
    if is_pressed_first:
        await club.press(club.ann, "Take turn")
    await club.wait(HOUR)
    assert club.awaited() == [club.ann, club.bo]
    assert club.game().turns == 1
    assert deadline(club) >= club.now + 23 * HOUR - 1


async def test_a_holiday_holds_for_a_game_that_was_still_a_lobby(club):
    await club.slash(club.ann, "play", game="pebbles")
    await club.press(club.bo, "Join")
    await club.slash(club.ann, "away", days=5, table="wait")
    await club.press(club.bo, "Start")
    assert club.pings()[-1] == set()
    assert deadline(club) == pytest.approx(club.now + 6 * DAY, abs=1)
    assert "away" in text(await club.slash(club.ann, "games")).lower()


async def test_a_holiday_before_a_first_move_warns_that_its_turns_are_missed(club):
    await club.start("derby", 3)
    await club.move(club.bo)
    assert "count as missed" in text(await club.slash(club.ann, "away", days=5))
    assert "count as missed" not in text(await club.slash(club.bo, "away", days=5))


async def test_the_last_in_contention_is_not_warned_of_missed_turns(club):
    await club.start("derby", 2)
    await confirm(club, club.bo, "resign", "Resign")
    assert club.game().seats[0].is_safe
    assert text(await club.slash(club.ann, "away", days=5)).endswith("A stand-in plays.")


async def test_a_vote_its_lapse_a_replacement_and_the_end_each_ping_whom_they_concern(club):
    def newest():
        return club.pings()[-1], text(club.posts()[-1])

    await club.start(people=3, pace="none")
    await club.slash(club.ann, "vote", motion="end")
    assert newest()[0] == {club.bo.id, club.cy.id}
    await club.wait(3 * DAY + 1)
    assert newest()[0] == {club.ann.id}
    assert "has lapsed" in newest()[1]
    await club.slash(club.admin, "admin replace", seat=3)
    assert newest()[0] == {club.cy.id}
    assert "taken you out of your seat" in newest()[1]
    await club.play_out()
    assert newest()[0] == {club.ann.id, club.bo.id}


async def test_whoever_goes_bankrupt_is_pinged_and_told_what_comes_next(club):
    await club.start("derby", 3)
    await club.slash(club.ann, "move", choice="rest steady")
    async with club.editing() as edit:
        edit.match.state.trainers[0].cash = 0  # Too little for the next entry, after last prize.
    for member in (club.bo, club.cy):
        assert "saved" in text(await club.slash(member, "move", choice="rest steady"))
    assert f"<@{club.ann.id}> You went bankrupt" in text(club.posts()[-1])
    assert "the others race on" in text(club.posts()[-1])
    assert club.ann.id in club.pings()[-1]


async def test_whoever_is_destroyed_is_pinged_and_told_what_comes_next(club):
    await club.start("rally", 3, options="bets=off")
    while club.look().match.view().phase != "race":
        await club.move(club.awaited()[0])
    (mover,) = club.awaited()
    victim = (club.game().seat_of(mover.id) + 2) % 3
    async with club.editing() as edit:
        edit.match.state.race.racers[victim].destroyed = True
    await club.turn(mover)
    game = club.game()
    assert f"<@{game.seats[victim].user}> {game.standing.benched[victim]}" in "".join(map(text, club.posts()))
    assert game.seats[victim].user in club.pings()[-1] | club.pings()[-2]


async def test_a_board_does_not_open_with_a_pause_or_a_holiday_that_is_over(club):
    await club.start()
    await club.slash(club.bo, "away", days=1, table="wait")
    for motion in ("pause", "resume"):
        await club.slash(club.ann, "vote", motion=motion)
    await club.wait(DAY - HOUR)
    await club.slash(club.bo, "away", days=0)
    await club.turn(club.ann)
    board = text(club.posts()[-1])
    assert "Ann takes" in board
    assert "Paused" not in board
    assert "away" not in board


async def test_an_edit_keeps_the_mentions_of_those_who_are_still_awaited(club):
    await club.start("derby", 3)
    await club.move(club.ann)
    edit = [call.json for call in club.env.http_requests if call.method == "PATCH"][-1]
    assert set(map(int, edit["allowed_mentions"]["users"])) == {club.bo.id, club.cy.id}
    assert f"<@{club.bo.id}>" in edit["content"]


async def test_a_reminder_by_dm_gives_the_deadline(club):
    await club.slash(club.ann, "settings", dms=True)
    await club.start()
    await club.wait(20 * HOUR)
    reminder = text(club.ann.user.dm_channel.history()[-1])
    assert "running out" in reminder
    assert f"<t:{int(deadline(club))}:R>" in reminder
