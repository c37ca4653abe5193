"""Deadlines, absences, votes and seats that change hands."""

from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from engine.host.clocks import DAY, HOUR
from tests.cogs.club import buttons, text


async def deadline(club):
    return min(clock.deadline for clock in club.game().clocks.values())


@pytest.mark.parametrize(("pace", "seconds"), [("live", 120), ("day", DAY), ("relaxed", 3 * DAY)])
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
    assert await deadline(club) == pytest.approx(began + (7.5 + 24 + 8.5) * HOUR, abs=1)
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
    assert asleep.asleep
    assert club.game().moves == asleep.moves
    await club.press(club.bo, "Take turn")
    assert club.awaited() == [club.bo]


async def test_a_game_that_sleeps_too_long_ends_unrated_with_its_record(club):
    await club.start()
    await club.wait(19 * DAY)
    sitting = club.game()
    assert (sitting.phase, sitting.places) == ("over", [])
    assert "unrated" in text(club.posts()[-1])
    assert "takes" in text(await club.slash(club.ann, "log"))


async def test_time_during_which_the_bot_was_down_is_given_back(club):
    await club.start()
    before = await deadline(club)
    await club.wait(HOUR)
    await club.restart(down_for=3 * DAY)
    assert club.awaited() == [club.ann]
    assert await deadline(club) == pytest.approx(before + 3 * DAY, abs=1)
    assert f"<t:{int(await deadline(club))}:R>" in text(club.post_with("Take turn"))


async def test_a_pause_needs_everyone_and_stops_the_clock(club):
    await club.start()
    before = await deadline(club)
    assert "Still to agree: Bo" in text(await club.slash(club.ann, "vote", motion="pause"))
    assert "no seat" in text(await club.press(club.cy, "Agree"))
    await club.press(club.bo, "Agree")
    assert "paused" in text(await club.slash(club.ann, "move", choice="take"))
    await club.wait(5 * DAY)
    for member in (club.bo, club.ann):
        await club.slash(member, "vote", motion="resume")
    assert await deadline(club) == pytest.approx(before + 5 * DAY, abs=1)
    assert club.pings()[-1] == {club.ann.id}


async def test_a_pause_lapses_by_itself(club):
    await club.start(people=1, computers=1)
    await club.slash(club.ann, "vote", motion="pause")
    await club.wait(14 * DAY + HOUR)
    assert not club.game().paused


async def test_ending_early_needs_everyone_and_is_unrated(club):
    await club.start()
    await club.slash(club.ann, "vote", motion="end")
    await club.press(club.bo, "Decline")
    assert club.game().phase == "running"
    await club.slash(club.ann, "vote", motion="end")
    await club.press(club.bo, "Agree")
    assert club.game().places == []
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
    assert (await club.play_out()).seats[0].starter == club.ann.id


@pytest.mark.parametrize(
    ("game", "options"), [("derby", {"preset": "Season"}), ("rally", {"options": "track=short"})]
)
async def test_weeks_of_real_life_across_a_change_of_clocks(club, game, options):
    """Ann plays from New York, Bo from Berlin with a holiday, and Cy vanishes and returns."""
    zones = {club.ann.id: "America/New_York", club.bo.id: "Europe/Berlin", club.cy.id: "Asia/Tokyo"}
    for member in club.members[:3]:
        await club.slash(member, "settings", time_zone=zones[member.id], quiet_hours="23-8")
    spring = datetime(2026, 3, 8, 2, tzinfo=ZoneInfo("America/New_York")).timestamp()
    await club.restart(down_for=spring - 3 * DAY - club.now)
    await club.start(game, 3, **options)
    began, rng, step = club.now, Random(3), 0
    while (sitting := club.game()).phase == "running":
        step += 1
        assert club.now - began < 120 * DAY
        for number, clock in sitting.clocks.items():
            zone = ZoneInfo(zones[sitting.seats[number].user])
            assert all(
                8 <= datetime.fromtimestamp(at, zone).hour < 23 for at in (clock.ping_at, clock.deadline)
            )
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
    assert sitting.places
    assert sitting.ended > spring + 5 * DAY
    assert "missed two turns" in said


async def test_time_during_which_the_machine_slept_costs_nobody_a_turn(club):
    await club.start()
    club.env.backend.advance_clock(3 * DAY)
    await club.wait(HOUR)
    assert club.awaited() == [club.ann]
    assert club.game().seats[0].misses == 0
