"""Cyborg Rally, as the host sees it."""

from engine.core.contract import LEVELS, Game, Standing
from engine.core.options import Option, Options, Preset
from engine.games.rally import tuning, words
from engine.games.rally.computer.choose import choose
from engine.games.rally.computer.styles import STYLES
from engine.games.rally.menus.prompts import prompts
from engine.games.rally.review import review
from engine.games.rally.rules.flow import apply
from engine.games.rally.rules.setup import CREDITS, PICKS, POINTS, setup, teams_of
from engine.games.rally.state import State, view
from engine.games.rally.topics import TOPICS

_TYPICAL_ROUNDS = 10

OPTIONS = (
    Option("track", "Track", {size: f"{slots} sections" for size, slots in tuning.SLOTS.items()}),
    Option(
        "build",
        "Build",
        {"points": f"Spread {POINTS} points", "gear": f"Buy body parts with {CREDITS} credits"},
    ),
    Option(
        "teams",
        "Teams",
        {
            "off": "Everyone for themselves",
            "2v2": "Two teams of two",
            "3v1": "A mighty first seat against three",
        },
    ),
    Option(
        "drones", "Drones", {"off": "No drones", "on": "Two weak drones", "many": "Four, with a Juggernaut"}
    ),
    Option("bets", "Secret bets", {"on": "Bet on who comes first and last", "off": "No bets"}),
    Option(
        "defence",
        "Defence",
        {"orders": "Standing orders defend at once", "live": "The defender is asked, on a short clock"},
    ),
)
PRESETS = (
    Preset("Classic", "Six points each, a draft and secret bets.", {}),
    Preset("Scrapyard", "Buy body parts, and mind the drones.", {"build": "gear", "drones": "on"}),
    Preset("Doubles", "Two teams of two, with pooled VP.", {"teams": "2v2"}),
    Preset("Boss fight", "One mighty cyborg against three.", {"teams": "3v1"}),
)


def standing(state: State) -> Standing:
    race = state.race
    return Standing(
        race.round,
        words.heading(race),
        race.places,
        [f"{score} VP" for score in race.scores],
        list(race.scores),
        race.ending,
    )


def _waits(players: int, options: Options) -> int:
    defences = _TYPICAL_ROUNDS * players // 2 if options["defence"] == "live" else 0
    return 1 + (options["bets"] == "on") + (PICKS + _TYPICAL_ROUNDS) * players + defences


RALLY = Game(
    key="rally",
    title="Cyborg Rally",
    blurb="Build a cyborg, skate laps of a dealt track, and fight over one ball.",
    goal="Score the most VP. They come from carrying the ball over the line, laps, fights and bets.",
    round_name="round",
    options=OPTIONS,
    presets=PRESETS,
    topics=TOPICS,
    seats=lambda options: range(2, 7) if options["teams"] == "off" else range(4, 5),
    waits=_waits,
    teams=teams_of,
    goes_round=True,
    state=State,
    setup=setup,
    prompts=prompts,
    apply=apply,
    view=view,
    standing=standing,
    review=review,
    choose=choose,
    describe=words.describe,
    secrets=words.secrets,
    plans=[name for name in STYLES if name not in LEVELS],
)
