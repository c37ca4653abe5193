"""The command's arguments, and the checks on them."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from cli.simulate.play import Study
from engine.core.answers import squash
from engine.core.contract import LEVELS, AnyGame
from engine.core.errors import Refused
from engine.core.match import Match
from engine.core.options import settle, split_options
from engine.registry import GAMES

T = TypeVar("T")

_USUAL_TABLE = 4


def configure(parser: ArgumentParser) -> None:
    parser.description = "Play computers against each other, with no Discord, and report who wins and how."
    add = parser.add_argument
    add("game", metavar="GAME", help=" or ".join(GAMES))
    add("--games", type=int, default=100, metavar="N", help="how many to play (default: 100)")
    add("--seed", default="0", metavar="S", help="the same seed gives the same games (default: 0)")
    add(
        "--players",
        metavar="LEVEL,LEVEL,...",
        help=f"one for each seat: {', '.join(LEVELS)}, or one of the game's plans (default: four normal)",
    )
    add("--preset", metavar="NAME", help="start from one of the lobby's presets")
    add(
        "--option",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="set a game option; may be repeated",
    )
    add("--vary", action="store_true", help="draw each game's player count, and its other options, at random")
    add("--max-rounds", type=int, default=200, metavar="N", help="cut off a longer game (default: 200)")
    add("--first", type=int, default=1, metavar="N", help="begin at this game's number (default: 1)")
    add("--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="processes (default: one a core)")
    add("--boards", type=_path, metavar="DIR", help="write every public board there as a PNG")
    add("--chart", type=_path, metavar="FILE", help="draw the win rates as a PNG")
    add("--json", action="store_true", help="print JSON instead of tables")


def read_study(args: Namespace) -> Study:
    for name in ("games", "max_rounds", "first", "jobs"):
        if getattr(args, name) < 1:
            raise Refused(f"--{name.replace('_', '-')} must be at least 1.")
    game = _pick("game", args.game, GAMES)
    presets = {preset.label: preset.options for preset in game.presets}
    chosen = dict(_pick("preset", args.preset, presets)) if args.preset else {}
    for text in args.option:
        chosen |= {squash(key): value for key, value in split_options(text).items()}
    settled = settle(game.options, chosen)
    options = {key: value for key, value in settled.items() if key in chosen}
    players = _players(game, args.players, game.seats(settled))
    if not args.vary:
        Match.begin(game, len(players), options, "")  # Refuses a table that the game cannot seat.
    return Study(game.key, args.seed, players, options, args.vary, args.max_rounds, args.boards)


def _players(game: AnyGame, text: str | None, seats: range) -> list[str]:
    if text is None:
        return ["normal"] * min(seats, key=lambda players: abs(players - _USUAL_TABLE))
    known = {name: name for name in (*LEVELS, *game.plans)}
    return [_pick("player", name, known) for name in text.replace(",", " ").split() or [text]]


def _pick(what: str, text: str, known: Mapping[str, T]) -> T:
    for name, value in known.items():
        if squash(name) == squash(text):
            return value
    raise Refused(f"There is no {what} called {text!r}. Choose from: {', '.join(known)}.")


def _path(text: str) -> Path:
    return Path(text).expanduser()
