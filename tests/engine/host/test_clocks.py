from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from engine.host.hours import read_hours, read_zone
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import Refused
from engine.host.clocks import HOUR, Hours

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


@pytest.mark.parametrize(
    "typed", ["22-7", "22:00 - 07:00", "10pm to 7am", "10 P.M. – 7 a.m.", '"2200-0700"', "22 7"]
)
def test_quiet_hours_are_read_as_people_write_them(typed):
    assert read_hours("UTC", typed) == Hours("UTC", 22 * 60, 7 * 60)


@pytest.mark.parametrize("typed", ["late", "25-7", "22", "22:75-7", "8-23"])
def test_other_quiet_hours_are_refused(typed):
    with pytest.raises(Refused):
        read_hours("UTC", typed)


@pytest.mark.parametrize("typed", ["America/New_York", "america/new york", " new york "])
def test_a_zone_can_be_named_by_its_city(typed):
    assert read_zone(typed) == "America/New_York"
