"""A game's options, and how typed ones are read."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.core.answers import squash
from engine.core.errors import Refused

Options = Mapping[str, str]


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    values: Mapping[
        str, str
    ]  # Each value that the lobby lists, with what it means. The first is the default.
    numbers: range | None = None  # Whole numbers that may be typed as well.

    @property
    def default(self) -> str:
        return next(iter(self.values))

    def parse(self, text: str) -> str:
        number = re.fullmatch(r"\$?(\d{1,9})", text.strip(" \t\r\n\"'").replace(",", ""))
        if number and self.numbers and int(number[1]) in self.numbers:
            return str(int(number[1]))
        for value in self.values:
            if squash(text) == squash(value) and not (self.numbers and value.isdigit()):
                return value
        allowed = [value for value in self.values if not (self.numbers and value.isdigit())]
        if self.numbers:
            allowed.append(f"a whole number from {self.numbers[0]} to {self.numbers[-1]}")
        raise Refused(f"The option {self.key} takes: {', '.join(allowed)}.")


@dataclass(frozen=True)
class Preset:
    label: str
    blurb: str
    options: Options  # Those that differ from the defaults.


def settle(known: Sequence[Option], chosen: Options) -> dict[str, str]:
    """A checked value for every option: the chosen one, or the default."""
    by_key = {option.key: option for option in known}
    values = {option.key: option.default for option in known}
    for key, text in chosen.items():
        option = by_key.get(squash(key))
        if option is None:
            raise Refused(f"There is no such option. The options are: {', '.join(by_key)}.")
        values[option.key] = option.parse(text)
    return values


def split_options(text: str) -> dict[str, str]:
    """Reads "weeks=8, fees = flat"."""
    before, *parts = re.split(r"(\w+)\s*[=:]", text)
    if squash(before):
        raise Refused("Write options as key=value, such as weeks=8.")
    return {key: value.strip(" ,;") for key, value in zip(parts[::2], parts[1::2], strict=True)}
