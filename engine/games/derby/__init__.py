"""Derby: train a horse, race it each week, and be the last trainer with money."""

from engine.core.contract import Game
from engine.core.options import Option, Options, Preset
from engine.games.derby import describe, menus, review, state, trainers, week
from engine.games.derby.topics import TOPICS

OPTIONS = (
    Option(
        "reins",
        "Reins",
        {"orders": "Give orders, and the race runs at once", "live": "Pick a gait every race turn"},
    ),
    Option("fees", "Entry fees", {"rising": "Up $25 a week after week 6", "flat": "$50 for ever"}),
    Option(
        "weeks",
        "Final week",
        {weeks: f"The richest wins after week {weeks}" for weeks in ("52", "3", "6", "8", "12")}
        | {"none": "Play until one trainer is left"},
        range(1, 53),
    ),
    Option(
        "budget",
        "Training budget",
        {"open": "Spend what you like"}
        | {
            dollars: f"At most ${dollars} of training a week"
            for dollars in ("50", "100", "150", "200", "300")
        },
        range(10_001),
    ),
    Option(
        "growth",
        "Speed growth",
        {"open": "Train speed as fast as you can pay"}
        | {gain: f"Young horses: the speed cap starts low and rises {gain} a week" for gain in ("10", "20")},
    ),
    Option(
        "handicap",
        "Handicap",
        {"off": "Every horse starts with a full reserve"}
        | {loss: f"Each win takes {loss} off the horse's starting reserve" for loss in ("500", "1000")},
    ),
)

PRESETS = (
    Preset("Standard", "Short and sharp: spend what you dare", {}),
    Preset(
        "Season",
        "Young horses and handicaps: a longer, closer game",
        {"budget": "150", "growth": "10", "handicap": "1000"},
    ),
    Preset(
        "Original",
        "As first designed: ride every turn. It may never end",
        {"reins": "live", "fees": "flat", "weeks": "none"},
    ),
)


def _waits(players: int, options: Options) -> int:
    weeks = 8 if options["weeks"] == "none" else min(8, int(options["weeks"]))
    return weeks * (8 if options["reins"] == "live" else 1)


DERBY = Game(
    key="derby",
    title="Derby",
    blurb="Train a horse, race it every week, and be the last trainer with money.",
    goal="Be the last trainer with money. Races pay prizes, and each costs an entry fee.",
    round_name="week",
    options=OPTIONS,
    presets=PRESETS,
    topics=TOPICS,
    seats=lambda options: range(2, 5),
    waits=_waits,
    state=state.State,
    setup=week.setup,
    prompts=menus.prompts,
    apply=week.apply,
    view=state.view,
    standing=state.standing,
    review=review.review,
    choose=trainers.choose,
    describe=describe.describe,
    secrets=describe.secrets,
    plans=trainers.PLANS,
)
