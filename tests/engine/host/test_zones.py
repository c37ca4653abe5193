from datetime import UTC, datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import Refused
from engine.host.zones import local_time, read_quiet_hours, read_zone, suggest_zones, zone_name

ZONES = (files("tzdata") / "zones").read_text().split()  # A system may list stray files too.
WINTER = datetime(2026, 1, 16, 13, 20, tzinfo=UTC).timestamp()
SUMMER = datetime(2026, 7, 17, 13, 20, tzinfo=UTC).timestamp()


def there(zone, now):
    return datetime.fromtimestamp(now, ZoneInfo(zone))


def suggested(text, now=WINTER):
    return [zone for _, zone in suggest_zones(text, now, 25)]


@pytest.mark.parametrize(
    ("zone", "spellings"),
    {
        "America/New_York": ["america/new york", ' "new york" ', "EST", "e.d.t.", "Eastern Standard Time"],
        "America/Los_Angeles": ["PST", "pacific time", "Seattle, WA", "Portland, USA"],
        "America/Sao_Paulo": ["São Paulo", "sao paulo", "Brasilia", "America/São_Paulo"],
        "America/Toronto": ["London, Ontario", "Montréal"],
        "Asia/Kolkata": ["Mumbai", "India", "IST", "UTC+5:30", "+0530", "gmt + 5.5", "ＭＵＭＢＡＩ"],
        "Asia/Kathmandu": ["UTC+5:45", "utc+5.75", "Nepal"],
        "Asia/Seoul": ["South Korea", "Korea"],
        "Asia/Shanghai": ["China", "Beijing time"],
        "Europe/Berlin": ["CET", "cest", "Germany", "Kleinstadt, Germany"],
        "Europe/Istanbul": ["İstanbul", "Türkiye"],
        "Europe/Kyiv": ["Ukraine"],
        "Europe/London": ["UK", "United Kingdom", "BST"],
        "Europe/Madrid": ["Spain"],
        "Europe/Zurich": ["Zürich"],
        "America/Port_of_Spain": ["Trinidad and Tobago"],
        "America/St_Johns": ["UTC-3:30", "St. John's"],
        "UTC": ["utc", "GMT", "UTC+0", "-00:00"],
    }.items(),
)
@pytest.mark.parametrize("now", [WINTER, SUMMER])
def test_a_zone_is_read_as_people_name_it(zone, spellings, now):
    for typed in spellings:
        assert (typed, read_zone(typed, now), suggested(typed, now)[0]) == (typed, zone, zone)


@pytest.mark.parametrize("hours", range(-12, 15))
def test_a_whole_offset_keeps_its_sign_all_year(hours):
    for typed in (f"UTC{hours:+}", f"(GMT{hours:+03}:00)", f"{hours:+}".replace("-", "−")):
        zone = read_zone(typed, WINTER)
        assert {there(zone, now).utcoffset() for now in (WINTER, SUMMER)} == {timedelta(hours=hours)}
        assert zone_name(zone) == (f"UTC{hours:+}" if hours else "UTC")


def test_every_key_that_the_first_release_took_is_still_taken():
    for zone in ZONES:
        if "/" in zone:
            assert read_zone(zone, WINTER) == zone


@pytest.mark.parametrize("now", [WINTER, SUMMER])
def test_the_time_that_it_is_now_finds_a_zone_for_every_city(now):
    by_time = {there(zone, now).time() for zone in ZONES if not zone.startswith("Etc/")}
    for clock in by_time:
        for typed in (f"{clock:%H:%M}", f"{clock:%I.%M %p}"):
            assert there(read_zone(typed, now), now).time() == clock


@pytest.mark.parametrize("typed", ["14:20", "14h17", "2:26pm", "2 PM", "14h", "It’s 14:20 now", "1420"])
def test_the_time_may_be_rough(typed):
    assert read_zone(typed, WINTER) == "Europe/Berlin"
    assert read_zone(typed, SUMMER) == "Europe/London"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("USA", "several time zones"),
        ("Australia", "several time zones"),
        ("Springfield, USA", "several time zones"),
        ("Mumbay", "Did you mean Mumbai"),
        ("UTC+15", "No place has that offset"),
        ("UTC+2:10", "No place has that offset"),
        ("14:33", "in UTC it is 13:20"),
        ("27:20", "no hour 27"),
        ("2", "not a time zone"),
        ("", "not a time zone"),
        ("Europe", "not a time zone"),
        ("../zone.tab", "not a time zone"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_zone(typed, WINTER)


def test_suggestions_begin_like_a_word_and_cover_each_meaning():
    assert suggested("EST") == ["America/New_York", "Europe/Tallinn"]
    assert suggested("IST")[:3] == ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]
    assert suggested("paulo") == ["America/Sao_Paulo"]
    assert suggested("Berlim")[0] == "Europe/Berlin"
    assert "Europe/Paris" in suggested("europe/p")
    assert {"America/New_York", "America/Chicago", "America/Los_Angeles"} <= set(suggested("usa")[:4])
    assert suggest_zones("mumb", WINTER, 25) == [("Mumbai · Asia/Kolkata · 18:50", "Asia/Kolkata")]
    assert suggest_zones("utc+2", WINTER, 1) == [("UTC+2 · 15:20", "Etc/GMT-2")]


@pytest.mark.parametrize("typed", ["", "UTC+2", "utc-3", "14:20", "Russia", "gmt", *"abcegkmnpstuwz"])
def test_a_suggestion_is_read_by_its_name_or_its_value_even_later(typed):
    offers = suggest_zones(typed, WINTER, 1000)
    assert offers
    for shown, zone in offers:
        assert len(shown) <= 100
        assert read_zone(shown, SUMMER + 1234) == read_zone(zone, SUMMER) == zone
        assert ZoneInfo(zone)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=12) | st.text("0123456789+-:., ·utcapmh٣²", max_size=9))
def test_any_text_is_read_or_refused(text):
    assert len(suggest_zones(text, WINTER, 25)) <= 25
    for read in (lambda: ZoneInfo(read_zone(text, WINTER)), lambda: read_quiet_hours(text)):
        try:
            assert read()
        except Refused as refusal:
            assert len(str(refusal)) < 250


def test_the_local_time_is_shown_back():
    assert local_time("Asia/Kolkata", WINTER) == "18:50 on Friday"
    assert local_time("Pacific/Auckland", WINTER) == "02:20 on Saturday"


@pytest.mark.parametrize(
    ("hours", "spellings"),
    {
        (22 * 60, 7 * 60): ["22-7", "22h-7h", "22:00 - 07:00", "10 P.M. – 7 a.m.", '"2200-0700"', "22 7"],
        (22 * 60 + 30, 7 * 60): ["22h30-7h", "from 10:30pm to 7am", "22.30 until 7"],
        (0, 12 * 60): ["midnight to noon", "24-12", "12am-12pm"],
        (0, 0): ["off", " None ", "'no'"],
    }.items(),
)
def test_quiet_hours_are_read_as_people_write_them(hours, spellings):
    assert [read_quiet_hours(typed) for typed in spellings] == [hours] * len(spellings)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("late", "Write quiet hours like"),
        ("22", "Write quiet hours like"),
        ("22:75-7", "Write quiet hours like"),
        ("25-7", "no hour 25"),
        ("22pm-7am", "no hour 22pm"),
        ("11-7", "12 hours at most"),
        ("20:00-8:01", "12 hours at most"),
        ("0-24", "end when they begin"),
    ],
)
def test_other_quiet_hours_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_quiet_hours(typed)
