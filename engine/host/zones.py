"""Reads time zones and quiet hours as people type them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from engine.core.errors import Refused
from engine.host.zone_names import ABBREVIATIONS, COUNTRY_NAMES, PLACES, WIDE_COUNTRIES

LONGEST_NIGHT = 12  # Hours.

_DAY = 24 * 60  # Minutes, as are all offsets and times of day here.
_SLOW_WATCH = 10  # How far a typed time may be from the true one.
_HALF_A_YEAR = 182 * 24 * 3600
_LONGEST_NAME = 100
_GAP = " · "
_ADVICE = "Type a big city near you, an offset such as `UTC+2`, or the time that it is now, such as `14:30`."

_TIME = r"(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m?\.?|h|uhr)?"
_SPAN = re.compile(rf"(?:from )?{_TIME}\s*(?:-|to|until|till|,|\s)\s*{_TIME}")
_NOW = re.compile(rf"(?:it'?s |it is )?(?!\d\d?$){_TIME}(?: now)?")  # A bare 2 might be an offset.
_OFFSET = re.compile(r"\(?(?:utc|gmt)?\s*([+-])\s*(\d{1,2})(?:[:.h]?([0-5]\d)|[.,](5|75))?\s*h?\)?")


class _Name(NamedTuple):
    label: str
    zones: list[str]  # The likeliest first.
    is_wide: bool = False  # Too wide to guess.


def read_zone(text: str, now: float) -> str:
    """The IANA key for a zone, city, country, abbreviation, offset, or the time that it is now."""
    found = _look_up(text, now)
    if found is None:
        near = [name.label for name in _spelt_like(text)]
        guess = f" Did you mean {near[0]}?" if near else ""
        raise Refused(f"That is not a time zone that Paddock knows.{guess} {_ADVICE}")
    if found.is_wide:
        raise Refused(f"{found.label} has several time zones. {_ADVICE}")
    return found.zones[0]


def suggest_zones(text: str, now: float, limit: int) -> list[tuple[str, str]]:
    """Shown names and their zones, with what `read_zone` would take first."""
    try:
        exact = _look_up(text, now)
    except Refused:
        exact = None
    names = [*filter(None, [exact]), *_beginning_like(text)] or _spelt_like(text)
    labels: dict[str, str] = {}
    for name in names:
        for zone in name.zones:
            labels.setdefault(zone, name.label)
    return [(_shown(label, zone, now), zone) for zone, label in list(labels.items())[:limit]]


def zone_name(zone: str) -> str:
    """For people to read. The signs under Etc run backwards."""
    fixed = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(fixed[1]):+}" if fixed else zone.replace("_", " ")


def local_time(zone: str, now: float) -> str:
    """Such as "14:30 on Friday"."""
    return f"{_moment(zone, now):%H:%M on %A}"


def read_quiet_hours(text: str) -> tuple[int, int]:
    """When they begin and end, in minutes after midnight. (0, 0) is none."""
    if _fold(text) in ("off", "none", "no", "never", "0"):
        return 0, 0
    span = _SPAN.fullmatch(_tidy(text).replace("midnight", "12am").replace("noon", "12pm"))
    if span is None:
        raise Refused("Write quiet hours like `22-7`, `22:30-07:00` or `10pm-7am`, or `off`.")
    begin, end = _time_of_day(*span.group(1, 2, 3)), _time_of_day(*span.group(4, 5, 6))
    if begin == end:
        raise Refused("Those quiet hours end when they begin. To have none, write `off`.")
    if (end - begin) % _DAY > LONGEST_NIGHT * 60:
        raise Refused(f"Quiet hours last {LONGEST_NIGHT} hours at most. Eleven at night is `23` or `11pm`.")
    return begin, end


def _look_up(text: str, now: float) -> _Name | None:
    text = _tidy(text)
    if _GAP in text:  # One of our own suggestions, whose time may have passed.
        text = text.split(_GAP)[-2]
    if offset := _OFFSET.fullmatch(text):
        return _Name("", _at_offset(offset, now))
    if clock := _NOW.fullmatch(text):
        return _Name("", _at_time(clock, now))
    if zone := _keys().get(text.replace(" ", "_")):
        return _Name("", [zone])
    plain = _fold(re.sub(r"(?: standard| daylight| summer)? time(?: ?zone)?$", "", text))
    return _abbreviations().get(plain) or _places().get(plain) or _within_region(text)


def _within_region(text: str) -> _Name | None:
    """Reads "Paris, France". The region wins, so that London, Ontario is not in England."""
    town, _, rest = text.partition(",")
    city, region = _places().get(_fold(town)), _places().get(_fold(rest))
    return city if region is None or (city and city.zones[0] in region.zones) else region


def _at_offset(typed: re.Match[str], now: float) -> list[str]:
    sign, hours, minutes, fraction = typed.groups()
    size = int(hours) * 60 + (int(minutes or 0) or round(60 * float(f"0.{fraction or 0}")))
    offset = size if sign == "+" else -size
    fixed = _keys().get(f"etc/gmt{-offset // 60:+}") if size % 60 == 0 else None
    # Only whole hours have zones of their own. St John's is UTC-3:30 to its people all year.
    for moment in (now, now + _HALF_A_YEAR):
        zones = [zone for zone in _inhabited() if _offset(zone, moment) == offset]
        if zones := [*filter(None, [fixed if size else "UTC"]), *zones]:
            return zones
    raise Refused("No place has that offset. They run from `UTC-12` to `UTC+14`, and a half is `UTC+5:30`.")


def _at_time(typed: re.Match[str], now: float) -> list[str]:
    wanted = _time_of_day(*typed.group(1, 2, 3))
    if typed[2] is None:  # "3pm" is any time in that hour.
        wanted += _moment("UTC", now).minute

    def error(zone: str) -> int:
        there = _moment(zone, now)
        ahead = (there.hour * 60 + there.minute - wanted) % _DAY
        return min(ahead, _DAY - ahead)

    zones = sorted((zone for zone in _inhabited() if error(zone) <= _SLOW_WATCH), key=error)
    if not zones:
        raise Refused(
            f"It is not that time anywhere just now: in UTC it is {_moment('UTC', now):%H:%M}. "
            "Type the time on your clock, to the minute."
        )
    return zones


def _time_of_day(hour: str, minute: str | None, half: str | None) -> int:
    if int(hour) > (12 if half else 24):
        raise Refused(f"There is no hour {int(hour)}{f'{half}m' if half else ''}. Write `22` or `10pm`.")
    on_the_clock = int(hour) % 12 + 12 * (half == "p") if half else int(hour) % 24
    return on_the_clock * 60 + int(minute or 0)


def _moment(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, _zone_info(zone))


def _offset(zone: str, now: float) -> int:
    offset = _moment(zone, now).utcoffset()
    return int(offset.total_seconds()) // 60 if offset else 0


def _shown(label: str, zone: str, now: float) -> str:
    lead = [] if _fold(label) in _fold(zone) else [label]
    return _GAP.join([*lead, zone_name(zone), f"{_moment(zone, now):%H:%M}"])


def _beginning_like(text: str) -> Iterator[_Name]:
    """Names that begin so, and then those with a later word that does."""
    typed = _fold(text)
    if not typed:
        yield _Name("", list(PLACES))
        return
    names = [*_places().items(), *_abbreviations().items()]
    yield from (name for key, name in names if key.startswith(typed))
    for _, name in names:
        if any(_fold(word).startswith(typed) for word in re.split("[ /]", name.label)[1:]):
            yield name


def _spelt_like(text: str) -> list[_Name]:
    return [_places()[key] for key in get_close_matches(_fold(text), _places(), cutoff=0.8)]


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:_LONGEST_NAME]).casefold()
    return " ".join(re.sub("[−–—]", "-", text).replace("’", "'").split()).strip("\"'`“”‘ ")


def _fold(text: str) -> str:
    """Only the letters and digits, without accents."""
    letters = unicodedata.normalize("NFKD", _tidy(text).replace("&", "and").replace("ı", "i"))
    return "".join(letter for letter in letters if letter.isalnum())


@cache
def _zone_info(zone: str) -> ZoneInfo:
    """ZoneInfo itself keeps only a few, and a search by time reads hundreds."""
    return ZoneInfo(zone)


def _rows(path: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(path).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


@cache
def _keys() -> dict[str, str]:
    """Keys such as EST are left out, since they never change to summer time."""
    return {zone.lower(): zone for (zone,) in _rows("zones") if "/" in zone}


@cache
def _inhabited() -> dict[str, str]:
    """Each country's zones, with its code, and the best known first."""
    countries = {zone: code for code, _, zone, *_ in _rows("zoneinfo/zone.tab")}
    return {zone: countries[zone] for zone in (*PLACES, *ABBREVIATIONS, *countries) if zone in countries}


def _index(names: Sequence[_Name]) -> dict[str, _Name]:
    """The first to have a spelling keeps it."""
    index: dict[str, _Name] = {}
    for name in names:
        index.setdefault(_fold(name.label), name)
    return index


@cache
def _abbreviations() -> dict[str, _Name]:
    zones: dict[str, list[str]] = {}
    for zone, labels in ABBREVIATIONS.items():
        for label in labels.split(", "):
            zones.setdefault(label, []).append(zone)
    return _index([_Name(*pair) for pair in zones.items()])


@cache
def _places() -> dict[str, _Name]:
    continents = {zone.partition("/")[0] for zone in _inhabited()}
    zones = [*_inhabited(), *(zone for zone in _keys().values() if zone.partition("/")[0] in continents)]
    names = [_Name(label, [zone]) for zone, labels in PLACES.items() for label in labels.split(", ")]
    names += _countries()
    names += [_Name(zone_name(zone).rpartition("/")[2], [zone]) for zone in zones]
    names += [_Name(zone_name(zone), [zone]) for zone in _inhabited()]
    return _index(names)


def _countries() -> Iterator[_Name]:
    for code, listed in _rows("zoneinfo/iso3166.tab"):
        zones = [zone for zone, country in _inhabited().items() if country == code]
        labels = [*filter(None, COUNTRY_NAMES.get(code, "").split(", ")), listed]
        if split := re.fullmatch(r"(.+) \((.+)\)", listed):  # "Korea (South)", "Myanmar (Burma)"
            labels += [f"{split[2]} {split[1]}", split[1]]
        for label in labels if zones else []:
            yield _Name(label, zones, is_wide=code in WIDE_COUNTRIES)
