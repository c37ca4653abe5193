"""Reads a start as people type it: "Friday 8pm", "5 March 19:30", "in 2 hours"."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from engine.core.errors import Refused
from engine.host.zones import read_zone, zone_name

FURTHEST_DAYS = 180

_HELP = "Write the start like `Friday 8pm`, `tomorrow 19:30`, `5 March 20:00` or `in 2 hours`."
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_UNITS = {"minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600, "days": 86400, "weeks": 7 * 86400}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "tmrw": 1}
_EVENING = ("tonight", "afternoon", "evening", "night")
_FILLERS = ("at", "on", "the", "of", "in", "this", "next", "morning", "o'clock", *_EVENING)
_MONTH_FIRST = re.compile(  # The zones where 3/5 is in March.
    r"US/|Pacific/Honolulu|America/(New_York|Chicago|Denver|Los_Angeles|Phoenix|Anchorage|Detroit|Boise|Indiana)"
)

_SPAN = re.compile(r"(\d{1,6}(?:\.\d+)?|an?\b) ?([a-z]+)(?: and | )?")
_ISO_DATE = re.compile(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t|\b)")
_SHORT_DATE = re.compile(r"\b(\d\d?)(?:/|\.(?=\d\d?\.))(\d\d?)(?:[/.](\d{4}|\d\d)\b|\.|\b)")
_CLOCKS = (
    re.compile(r"\b(\d\d?)(?:[:.]?([0-5]\d))? ?([ap])\.?m\b\.?"),
    re.compile(r"\b(\d\d?)(?:[:.h]([0-5]\d)(?::00)?|h)\b()"),
    re.compile(r"\bat (\d\d?)([0-5]\d)?\b()"),
)


def show(moment: float, zone: str) -> str:
    """The moment in words that `read_start` takes back."""
    local = datetime.fromtimestamp(moment, ZoneInfo(zone))
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M}"


def read_start(text: str, zone: str, now: float) -> float:
    text = " ".join(text.lower().replace(",", " ").strip(" \"'`“”").split())
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::\w)?>", text):
        moment = float(stamp[1])
    elif span := _span(text):
        moment = now + span
    else:
        text, zone = _take_zone(text, zone, now)
        moment = _on_the_calendar(text, zone, now)
    if moment <= now:
        raise Refused(f"{show(moment, zone)} has passed. It is now {show(now, zone)} in {zone_name(zone)}.")
    if moment > now + FURTHEST_DAYS * 86400:
        raise Refused(f"That is too far off: a tournament starts within {FURTHEST_DAYS} days.")
    return moment


def _span(text: str) -> float | None:
    """The seconds in "in 1 hour 30 min". A bare "20h" is a time of day."""
    spans = text.removeprefix("in ").removesuffix(" from now").replace("half an hour", "30 min")
    if _SPAN.sub("", spans) or re.fullmatch(r"\d\d?h", text):
        return None
    seconds = 0.0
    for count, word in _SPAN.findall(spans):
        unit = next((length for name, length in _UNITS.items() if name.startswith(word)), None)
        if unit is None:
            return None
        seconds += unit * (1 if count.isalpha() else float(count))
    return seconds


def _take_zone(text: str, usual: str, now: float) -> tuple[str, str]:
    """The text without a zone that follows its time, as in "8pm CET", and the zone to read it in."""
    found = re.fullmatch(r"(.*\d(?: ?[ap]\.?m\.?|h)?) \(?((?:utc|gmt)[-+:\d]*|[^\d]{3,}?)(?: time)?\)?", text)
    if found and not any(_is_part_of_a_date(word) for word in found[2].split()):
        with suppress(Refused):
            return found[1], read_zone(found[2], now)
    return text, usual


def _is_part_of_a_date(word: str) -> bool:
    return word in (*_FILLERS, *_DAYS_AHEAD) or _named(word, _WEEKDAYS + _MONTHS) is not None


def _on_the_calendar(text: str, zone: str, now: float) -> float:
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    text = re.sub(r"\b(noon|midday)\b", "12pm", text).replace("midnight", "24:00")
    written, text = _take_numeric_date(text, zone)
    clock, text = _take_clock(text)
    words = re.findall(r"[^\s.]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text))
    try:
        days = _days(words, written, today)
    except (ValueError, OverflowError):
        raise Refused(f"There is no such date. {_HELP}") from None
    if clock is None:
        raise Refused(f"That has no time of day. {_HELP}")
    moments = [(datetime.combine(day, time(), ZoneInfo(zone)) + clock).timestamp() for day in days]
    # A date that has just gone by is a slip, and does not mean next year.
    ahead = (moment for moment in moments if now < moment <= now + FURTHEST_DAYS * 86400)
    return next(ahead, moments[0])


def _take_numeric_date(text: str, zone: str) -> tuple[tuple[int | None, int, int] | None, str]:
    """The year if given, the month and the day, and the text without them."""
    if found := _ISO_DATE.search(text):
        return (int(found[1]), int(found[2]), int(found[3])), text.replace(found[0], " ", 1)
    if found := _SHORT_DATE.search(text):
        day, month = int(found[1]), int(found[2])
        if month > 12 or (day <= 12 and "/" in found[0] and _MONTH_FIRST.match(zone)):
            day, month = month, day
        year = int(found[3]) % 2000 + 2000 if found[3] else None
        return (year, month, day), text.replace(found[0], " ", 1)
    return None, text


def _take_clock(text: str) -> tuple[timedelta | None, str]:
    """The time since midnight, and the text without it."""
    words = text.split()
    names_a_month = any(_named(word, _MONTHS) is not None for word in re.findall(r"[a-z]+", text))
    bare_hour = [] if names_a_month else [re.compile(r"\b(\d\d?)([0-5]\d)?\b(?! (?:day|week))()")]
    found = next(filter(None, (pattern.search(text) for pattern in (*_CLOCKS, *bare_hour))), None)
    if found is None:
        return None, text
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour * 60 + minute > 24 * 60 or (half == "a" and hour > 12):
        raise Refused(f"There is no such time of day. {_HELP}")
    if half:
        hour = hour % 12 + 12 * (half == "p")
    elif hour <= 12 and any(word in _EVENING for word in words):
        hour += 12 if hour < 12 or "afternoon" not in words else 0
    return timedelta(hours=hour, minutes=minute), text[: found.start()] + " " + text[found.end() :]


def _days(words: list[str], written: tuple[int | None, int, int] | None, today: date) -> list[date]:
    """The days that the words could mean, soonest first."""
    weekday = next((at for word in words if (at := _named(word, _WEEKDAYS)) is not None), None)
    ahead = next((_DAYS_AHEAD[word] for word in words if word in _DAYS_AHEAD), None)
    rest = [w for w in words if w not in _FILLERS and w not in _DAYS_AHEAD and _named(w, _WEEKDAYS) is None]
    if span := _span(" ".join(rest)):
        ahead, rest = int(span // 86400), []
    if rest:
        if written:
            raise Refused(f"I cannot read that date. {_HELP}")
        written = _date_in_words(rest)
    if written:
        year, month, day = written
        days = [date(year or today.year, month, day)]
        if not year and days[0] < today and (month, day) != (2, 29):
            days.append(date(today.year + 1, month, day))
    elif ahead is not None:
        days = [today + timedelta(ahead)]
    else:
        days = [today + timedelta(step) for step in range("next" in words, 8)]
    days = [day for day in days if weekday in (None, day.weekday())]
    if not days:
        raise Refused("That date is not on that day of the week. Give just one of them.")
    return days


def _date_in_words(words: list[str]) -> tuple[int | None, int, int]:
    months = [at + 1 for word in words if (at := _named(word, _MONTHS)) is not None]
    days = [int(word) for word in words if re.fullmatch(r"\d\d?", word)]
    years = [int(word) for word in words if re.fullmatch(r"20\d\d", word)]
    if len(months) != 1 or len(days) != 1 or len(words) != 2 + len(years[:1]):
        raise Refused(f"I cannot read that date. {_HELP}")
    return years[0] if years else None, months[0], days[0]


def _named(word: str, names: tuple[str, ...]) -> int | None:
    """Which name the word is, or begins."""
    return next((at for at, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)
