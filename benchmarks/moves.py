"""Loading a game, applying one move and serialising it, beside boardgame.io's Master.

Paddock checks and plays each real move of recorded games, once. The peer holds the same JSON and makes a
trivial move. Both have undo, as they do by default.
The peer needs Node, and npm installs it in the user's cache folder on the first run.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from time import process_time

import msgspec
from platformdirs import user_cache_path

from benchmarks.rig.scripts import Line, Script, library
from benchmarks.views import report
from engine.core.match import Match
from engine.host import schedule, turns
from engine.host.delivery import Delivery
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.registry import GAMES

PEER = "boardgame.io@0.50.2"
_TABLES, _WARM_TABLES, _WARM_MOVES = 60, 20, 3000


def main() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        print("moves: NOT MEASURED. The peer needs Node and npm.")
        return False
    folder = user_cache_path("paddock") / PEER
    if not (folder / "node_modules" / "boardgame.io").is_dir():
        quietly = ("--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error")
        subprocess.run(["npm", "install", "--prefix", folder, *quietly, PEER], check=True)
    scripts = library(_TABLES)
    with subprocess.Popen(
        ["node", Path(__file__).parent / "boardgame" / "master.js"],
        env=os.environ | {"NODE_PATH": str(folder / "node_modules"), "NODE_ENV": "production"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as node:

        def peer(snapshot: bytes, moves: int, undo: bool) -> float:
            job = {"state": json.loads(snapshot), "moves": moves, "undo": undo}
            print(json.dumps(job), file=node.stdin, flush=True)
            return float(node.stdout.readline())

        met = [_measure(key, [s for s in scripts if s.key == key], peer) for key in GAMES]
    return all(met)


def _measure(key: str, scripts: list[Script], peer: Callable[[bytes, int, bool], float]) -> bool:
    for script in scripts[:_WARM_TABLES]:
        _timed(_move, script.lines)
    for undo in (True, False):
        peer(scripts[0].lines[-1].snapshot, _WARM_MOVES, undo)
    theirs = stripped = hosted = 0.0
    ours: dict[bool, list[float]] = {False: [], True: []}  # By whether the move runs a whole race.
    sizes = []
    for script in scripts[_WARM_TABLES:]:
        lengths = [len(line.snapshot) for line in script.lines]
        typical = min(script.lines, key=lambda line: abs(len(line.snapshot) - sum(lengths) / len(lengths)))
        for line in script.lines:
            ours[_runs_a_race(key, line)].append(_timed(_move, [line]))
        theirs += peer(typical.snapshot, len(lengths), True)
        hosted += _timed(_hosted_move, script.lines)
        stripped += peer(typical.snapshot, len(lengths), False)
        sizes += lengths
    count, plain, races = len(sizes), ours[False], ours[True]
    print(f"{key} moves: {count:,}, on a state of {sum(sizes) / count / 1e3:.1f} KB, by CPU time")
    print(f"  Paddock: {len(plain) / sum(plain):,.0f} a second")
    if races:
        print(f"  the {len(races):,} that run a whole race, apart: {len(races) / sum(races):,.0f} a second")
    print(f"  all of them, with seats, clocks and the outbox: {count / hosted:,.0f} a second")
    print(f"  {PEER}: {count / theirs:,.0f} a second ({count / stripped:,.0f} with its undo turned off)")
    return report("CPU a move that runs no race, against the peer", mean(plain) / (theirs / count), 0.5, "×")


def _runs_a_race(key: str, line: Line) -> bool:
    game = msgspec.json.decode(line.record, type=HostedGame)
    return key == "derby" and len(game.awaited_seats) == 1


def _timed(play: Callable[[Line], object], lines: list[Line]) -> float:
    start = process_time()
    for line in lines:
        play(line)
    return process_time() - start


def _move(line: Line) -> object:
    match = Match.load(line.snapshot)
    move = match.answer(line.seat, line.presses[-1], line.prompt)
    return match.dump(), msgspec.json.encode(move)


def _hosted_move(line: Line) -> object:
    game = msgspec.json.decode(line.record, type=HostedGame)
    edit = GameEdit(game, Delivery("", turns_told=game.turns), game.as_of, line.snapshot)
    turns.answer(edit, line.seat + 1, line.presses[-1], line.prompt)
    schedule.settle(edit)
    return edit.match.dump(), msgspec.json.encode((game, edit.delivery, edit.moves))


if __name__ == "__main__":
    raise SystemExit(not main())
