"""Reads time zones and quiet hours as people type them."""

import re
from functools import cache
from zoneinfo import available_timezones

from engine.core.answers import squash
from engine.core.errors import Refused
from engine.host.clocks import Hours

LONGEST_NIGHT = 12  # Hours.

_TIME = r"(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m\.?)?"
_SPAN = re.compile(rf"{_TIME}\s*(?:-|–|—|to|until|,|\s)\s*{_TIME}")


@cache
def zones() -> dict[str, str]:
    """Zones by their squashed names. Those under Etc are left out: their signs run backwards."""
    names = [name for name in available_timezones() if "/" in name and not name.startswith("Etc/")]
    return {squash(name): name for name in ["UTC", *sorted(names)]}


def matching_zones(text: str) -> list[str]:
    return [name for key, name in zones().items() if squash(text) in key]


def read_zone(text: str) -> str:
    cities = [name for name in matching_zones(text) if squash(name.rpartition("/")[2]) == squash(text)]
    zone = zones().get(squash(text)) or (cities[0] if len(cities) == 1 else None)
    if zone is None:
        raise Refused(
            "That is not a time zone I know. Type your nearest big city, and pick it from the list."
        )
    return zone


def read_hours(zone: str, text: str) -> Hours:
    if squash(text) in ("off", "none", "no"):
        return Hours(zone)
    span = _SPAN.fullmatch(text.strip(" \"'").lower())
    if span is None or max(int(span[1]), int(span[4])) > 24:
        raise Refused("Write quiet hours like `22-7`, `22:30-07:00` or `10pm-7am`, or `off`.")
    hours = Hours(zone, _minutes(*span.group(1, 2, 3)), _minutes(*span.group(4, 5, 6)))
    if hours.length > LONGEST_NIGHT * 60:
        raise Refused(f"Quiet hours last {LONGEST_NIGHT} hours at most. Eleven at night is `23` or `11pm`.")
    return hours


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    on_the_clock = int(hour) % 12 + 12 * (half == "p") if half else int(hour) % 24
    return on_the_clock * 60 + int(minute or 0)
