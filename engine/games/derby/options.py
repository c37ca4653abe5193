"""The lobby's options and presets, for each version of the rules."""

from dataclasses import replace

from engine.core.options import Option, Options, Preset


def _handicap(*values: str) -> Option:
    loss = "Each win takes {} off the horse's starting reserve"
    full = "Every horse starts with a full reserve"
    return Option(
        "handicap", "Handicap", {value: full if value == "off" else loss.format(value) for value in values}
    )


_REINS = Option(
    "reins",
    "Reins",
    {"orders": "Give orders, and the race runs at once", "live": "Pick a gait every race turn"},
)
_FEES = Option("fees", "Entry fees", {"rising": "Up $25 a week after week 6", "flat": "$50 for ever"})
_WEEKS = Option(
    "weeks",
    "Final week",
    {weeks: f"The richest wins after week {weeks}" for weeks in ("52", "3", "6", "8", "12")}
    | {"none": "Play until one trainer is left"},
    range(1, 53),
)
_BUDGET = Option(
    "budget",
    "Training budget",
    {"open": "Spend what you like"}
    | {dollars: f"At most ${dollars} of training a week" for dollars in ("50", "100", "150", "200", "300")},
    range(10_001),
)
_GROWTH = Option(
    "growth",
    "Speed growth",
    {"open": "Train speed as fast as you can pay"}
    | {gain: f"Young horses: the speed cap starts low and rises {gain} a week" for gain in ("10", "20")},
)
_TACTICS = Option(
    "tactics",
    "Tactics",
    {
        "on": "Clear leads, duels and slipstreams (not with live reins)",
        "off": "Horses do not affect each other",
    },
)
_GOING = Option(
    "going",
    "Going",
    {"on": "Soft weeks: no speed training, and stamina counts double", "off": "Every week is alike"},
)

_STANDARD = "Short and sharp: spend what you dare"
_ORIGINAL = "As first designed: ride every turn. It may never end"
_AS_DESIGNED = {"reins": "live", "fees": "flat", "weeks": "none"}

FIRST_OPTIONS = (_REINS, _FEES, _WEEKS, _BUDGET, _GROWTH, _handicap("off", "500", "1000"))
FIRST_PRESETS = (
    Preset("Standard", _STANDARD, {}),
    Preset(
        "Season",
        "Young horses and handicaps: a longer, closer game",
        {"budget": "150", "growth": "10", "handicap": "1000"},
    ),
    Preset("Original", _ORIGINAL, _AS_DESIGNED),
)


_PLAIN = {"budget": "open", "handicap": "off", "tactics": "off", "going": "off"}

SECOND_OPTIONS = (
    _REINS,
    _FEES,
    _WEEKS,
    replace(_BUDGET, values={"100": _BUDGET.values["100"], **_BUDGET.values}),  # The first is the default.
    _GROWTH,
    _handicap("1500", "off", "500", "1000"),
    _TACTICS,
    _GOING,
)
SECOND_PRESETS = (
    Preset("Season", "About nine weeks: outguess your rivals in every race", {}),
    Preset("Standard", _STANDARD, _PLAIN),
    Preset("Original", _ORIGINAL, _PLAIN | _AS_DESIGNED),
)


def waits(players: int, options: Options) -> int:
    weeks = 8 if options["weeks"] == "none" else min(8, int(options["weeks"]))
    return weeks * (8 if options["reins"] == "live" else 1)
