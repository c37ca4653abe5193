"""Cyborg Rally, as the host sees it."""

from collections.abc import Sequence
from functools import partial

from engine.core.contract import LEVELS, AnyGame, Game
from engine.core.options import Option, Options, Preset
from engine.games.rally import words
from engine.games.rally.computer.choose import choose
from engine.games.rally.computer.styles import STYLES
from engine.games.rally.menus.prompts import prompts
from engine.games.rally.review import review
from engine.games.rally.rules.flow import apply
from engine.games.rally.rules.setup import CREDITS, PICKS, POINTS, is_ranked, length_of, setup, teams_of
from engine.games.rally.ruleset import Ruleset
from engine.games.rally.standing import standing
from engine.games.rally.state import Move, State, ranked, view
from engine.games.rally.topics import topics
from engine.games.rally.tuning import NEWEST, VERSIONS
from engine.games.rally.view import View

_GOAL = (
    "**Most victory points (VP) wins.** Carrying the ball over the line pays the most, and each lap of your "
    "own pays too. A fight pays 1 VP to both fighters and 1 more to the winner, and may knock the ball "
    "loose. You have three actions a turn. The race ends when the ball finishes its last lap."
)
_DRAFTS = {"ranked": "Rank the cards with your build: nobody waits", "turns": "Take turns to pick in person"}
_PRESETS = (
    Preset("Classic", "Six points each, a draft and secret bets.", {}),
    Preset("Scrapyard", "Buy body parts, and mind the drones.", {"build": "gear", "drones": "on"}),
    Preset("Doubles", "Two teams of two, with pooled VP.", {"teams": "2v2"}),
    Preset("Boss fight", "One mighty cyborg against three.", {"teams": "3v1"}),
    Preset("Endurance", "A longer race, with cards picked in person.", {"race": "long", "draft": "turns"}),
)


def _options(rules: Ruleset) -> list[Option]:
    options = [
        Option("track", "Track", {size: f"{slots} sections" for size, slots in rules.slots.items()}),
        Option(
            "race",
            "Race",
            {key: f"About {length.usual_rounds} rounds" for key, length in rules.lengths.items()},
        ),
        Option(
            "build",
            "Build",
            {"points": f"Spread {POINTS} points", "gear": f"Buy body parts with {CREDITS} credits"},
        ),
        Option("draft", "Draft", {key: _DRAFTS[key] for key in rules.drafts}),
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
            "drones",
            "Drones",
            {"off": "No drones", "on": "Two weak drones", "many": "Four, with a Juggernaut"},
        ),
        Option("bets", "Secret bets", {"on": "Bet on who comes first and last", "off": "No bets"}),
        Option(
            "defence",
            "Defence",
            {"orders": "Standing orders defend at once", "live": "The defender is asked, on a short clock"},
        ),
    ]
    return [option for option in options if len(option.values) > 1]


def _waits(rules: Ruleset, players: int, options: Options) -> int:
    turns = length_of(rules, options).usual_rounds * players
    picks = 0 if is_ranked(rules, options) else PICKS * players
    defences = turns // 2 if options["defence"] == "live" else 0
    return 1 + picks + (options["bets"] == "on") + turns + defences


def _game(rules: Ruleset, earlier: Sequence[AnyGame] = ()) -> Game[State, View, Move]:
    options = _options(rules)
    keys = {option.key for option in options}
    return Game(
        key="rally",
        title="Cyborg Rally",
        blurb="Build a cyborg, skate laps of a dealt track, and fight over one ball.",
        goal=_GOAL,
        round_name="round",
        options=options,
        presets=[preset for preset in _PRESETS if preset.options.keys() <= keys],
        topics=topics(rules),
        seats=lambda options: range(2, 7) if options["teams"] == "off" else range(4, 5),
        waits=partial(_waits, rules),
        teams=teams_of,
        goes_round=True,
        state=State,
        setup=partial(setup, rules),
        prompts=prompts,
        apply=apply,
        view=view,
        ranked=ranked,
        standing=standing,
        review=review,
        choose=choose,
        describe=words.describe,
        secrets=words.secrets,
        plans=[name for name in STYLES if name not in LEVELS],
        rules_version=rules.version,
        earlier=earlier,
    )


RALLY = _game(NEWEST, earlier=[_game(rules) for rules in VERSIONS.values() if rules is not NEWEST])
