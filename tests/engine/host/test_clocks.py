from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.host import posting
from engine.host.clocks import DAY, HOUR, MINUTE, NO_QUIET_HOURS, Hours, uptime
from tests.engine.host.promises import is_quiet
from tests.engine.host.table import ANN, BO, Table

NEW_YORK = Hours("America/New_York", 23 * 60, 8 * 60)


def at(*when):
    return datetime(2026, *when, tzinfo=ZoneInfo("America/New_York")).timestamp()


@pytest.mark.parametrize(("month", "day", "night"), [(6, 1, 9), (3, 7, 8), (10, 31, 10)])
def test_a_night_lasts_as_long_as_the_wall_clock_says(month, day, night):
    assert NEW_YORK.after(at(month, day, 22), 2 * HOUR) == at(month, day, 22) + (2 + night) * HOUR


def test_a_call_in_the_night_waits_for_the_morning():
    assert NEW_YORK.after(at(6, 2, 3), 0) == at(6, 2, 8)
    assert NEW_YORK.after(at(6, 2, 12), 0) == at(6, 2, 12)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    zone=st.sampled_from(["America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu", "Europe/London"]),
    start=st.integers(0, 1439),
    length=st.integers(0, 720),
    moment=st.integers(int(at(3, 1)), int(at(4, 10))),
    first=st.integers(0, 40 * HOUR),
    second=st.integers(0, 40 * HOUR),
)
def test_waking_time_adds_up(zone, start, length, moment, first, second):
    hours = Hours(zone, start, (start + length) % 1440)
    assert hours.after(hours.after(moment, first), second) == hours.after(moment, first + second)
    assert hours.after(moment, first) >= moment + first
    assert hours.waking_seconds(moment, hours.after(moment, first)) == first


def test_uptime_is_what_outages_leave():
    assert uptime(10, 50, [(0, 5), (8, 12), (20, 30), (45, 60), (70, 80)]) == [(12, 20), (30, 45)]


class Model:
    """Ann's turn, counted a minute at a time."""

    def __init__(self, now, hours, minutes):
        self.now, self.hours, self.left = now, hours, minutes
        self.holds, self.back_at, self.hour_changes = set(), 0, 0

    def pass_time(self, minutes):
        for _ in range(minutes):
            self.left -= not (self.holds or self.now < self.back_at or is_quiet(self.hours, self.now))
            self.now += MINUTE

    def deadline(self, hours):
        """The start of the first minute that there is no time for."""
        ahead = Model(max(self.now, self.back_at), hours, self.left)
        while ahead.left >= 0:
            ahead.pass_time(1)
        return ahead.now - MINUTE

    def set_hours(self, hours):
        if (
            hours != self.hours
            and self.hour_changes < 2
            and self.deadline(hours) >= self.deadline(self.hours)
        ):
            self.hours, self.hour_changes = hours, self.hour_changes + 1


def any_hours(rng):
    """Neither end is in the small hours, where a wall time can be skipped or come twice."""
    zone = rng.choice(["America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu", "Europe/London"])
    start, end = rng.choice(
        [(20 * 60, 8 * 60), (rng.randrange(1200, 1440), rng.randrange(240, 480)), (700, 900)]
    )
    return rng.choice([NO_QUIET_HOURS, *[Hours(zone, start, end)] * 4])


@pytest.mark.parametrize("seed", range(60))
def test_a_clock_agrees_with_a_count_of_minutes_under_any_mix_of_holds(seed):
    rng = Random(seed)
    clocks_change = rng.choice([at(3, 8), at(3, 29), at(4, 4), at(10, 3), at(10, 25), at(11, 1)])
    now, chosen = clocks_change - rng.randrange(2 * 24 * 60) * MINUTE, any_hours(rng)
    pace, minutes = rng.choice([("brisk", 8 * 60), ("day", 24 * 60)])
    table, model = Table(pace=pace, now=now, hours={ANN: chosen}), Model(now, chosen, minutes)
    slack = 0  # A clock runs for the first few seconds for which a post is stuck.
    for _ in range(25):
        span = rng.choice([1, 7, 45, 200, 700])
        match rng.choice(["pause", "holiday", "outage", "stuck", "hours", "wait", "wait", "note"]):
            case "pause":
                motion = "resume" if "pause" in model.holds else "pause"
                table.vote(motion, BO)
                if table.game.vote:
                    table.vote(motion, ANN)
                model.holds ^= {"pause"}
            case "holiday":
                days = rng.choice([0, 0, 1, 2])
                table.away(ANN, days, waits=True)
                model.back_at = days and model.now + days * DAY
            case "outage":
                table.down(span * MINUTE)
                model.now += span * MINUTE
            case "stuck" if "stuck" in model.holds:
                table.channel = "open"
                table.do(lambda edit: edit.delivery.unpark())
                model.holds.remove("stuck")
            case "stuck":
                table.channel, slack = rng.choice(["failing", "forbidden"]), slack + 5
                table.do(posting.repost)
                model.holds.add("stuck")
            case "hours" if (hours := any_hours(rng)) != chosen:
                table.set_hours(ANN, chosen := hours)
                model.set_hours(hours)
            case "note" if "pause" not in model.holds:
                table.play(BO, "note")
        table.wait(span * MINUTE)
        model.pass_time(span)
        if model.left <= 0:
            assert model.left == 0 or table.game.seats[ANN].record.missed_turns
            return
        game = table.game
        assert not game.seats[ANN].record.missed_turns
        assert game.seats[ANN].clock.used == pytest.approx((minutes - model.left) * MINUTE, abs=slack)
        if not (model.holds or slack):
            assert game.deadline(ANN) == model.deadline(model.hours)
