from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.club.tournaments.dates import read_start, show
from engine.core.errors import Refused

ZONE = "Europe/Paris"
NOW = datetime(2026, 12, 30, 15, tzinfo=ZoneInfo(ZONE)).timestamp()  # A Wednesday.


def read(text, zone=ZONE):
    return f"{datetime.fromtimestamp(read_start(text, zone, NOW), ZoneInfo(zone)):%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        (
            "2026-12-30 20:00",
            ["8pm", "20:00", "20h", "tonight at 8", "Today 8 P.M.", "wed 2000", "in 5h", "20"],
        ),
        ("2026-12-30 16:30", ["in 90 minutes", "1h 30m", "in 1.5 hours", "in an hour and 30 min", "16.30"]),
        ("2026-12-31 09:00", ["9am", "tomorrow 9:00", '"Thursday, 9 am"', "thurs morning at 9"]),
        ("2026-12-31 00:00", ["midnight", "tonight at 12"]),
        ("2027-01-01 19:30", ["Friday 7:30pm", "next fri 19h30", "1/1 19:30", "in 2 days at 19:30"]),
        ("2027-01-06 12:00", ["wednesday noon", "next Wednesday 12pm"]),
        ("2027-03-05 20:00", ["5 March 8pm", "March 5th at 20:00", "8pm on the 5th of mar", "5/3 20:00"]),
        ("2027-03-05 20:00", ["2027-03-05 20:00", "2027-03-05T20:00", "5.3.2027 20.00", "5/3/27 8pm"]),
        ("2027-03-05 20:00", ["Fri, March 5, 2027 8:00 PM", "<t:1804273200:F>", "5.3. 20h"]),
        ("2027-01-01 20:00", ["fri 7pm UTC", "friday 2pm New York time", "fri 21:00 (UTC+2)", "8pm fri"]),
        ("2027-04-13 20:00", ["4/13 8pm", "13/4 8pm"]),
    ],
)
def test_a_start_is_read_as_people_type_it(meant, texts):
    for text in texts:
        assert read(text) == meant, text
        assert read(show(read_start(text, ZONE, NOW), ZONE)) == meant


def test_the_month_comes_first_in_the_united_states():
    assert read("3/5 8pm", "America/Chicago") == read("5/3 8pm", "America/Sao_Paulo") == "2027-03-05 20:00"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("today 9am", "has passed"),
        ("29 December 8pm", "has passed"),
        ("2028-01-01 20:00", "too far"),
        ("friday", "no time of day"),
        ("5 March", "no time of day"),
        ("30 feb 8pm", "no such date"),
        ("25:00", "no such time"),
        ("monday 5 March 8pm", "day of the week"),
        ("whenever 8pm", "cannot read"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)


PARTS = [
    "in",
    "0",
    "8",
    "31",
    "999999",
    "9999-99-99",
    "/",
    ":",
    ".",
    "pm",
    "h",
    "weeks",
    "feb",
    "fri",
    "²",
    "<t:0>",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=5), st.sampled_from(["", " "]))
def test_anything_else_is_a_future_moment_or_a_refusal(parts, gap):
    try:
        assert read_start(gap.join(parts), ZONE, NOW) > NOW
    except Refused as refusal:
        assert str(refusal)
