"""Whole games, recorded beforehand, so that no thinking competes with the bot while it is timed."""

import time
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from random import Random

import msgspec
from engine.host.sitting import Person, Place, Room, Turn

from engine.core.answers import find_move, spell, squash
from engine.core.match import Move
from engine.core.options import settle
from engine.host import lobby, schedule, turns
from engine.registry import GAMES


@dataclass
class Line:
    """A person's move, and the game as it stood before it."""

    sitting: bytes
    snapshot: bytes
    logged: int  # The length of the log.
    seat: int
    prompt: str
    presses: list[str]  # The answer so far, after each press.
    rests: bool  # A board has just been posted, and may wait for hours.
    boards: int = 0  # How many it leads to, computers' turns included.
    ticks: bool = False  # It changes whom the newest board awaits.


@dataclass
class Script:
    key: str
    lines: list[Line] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)

    @property
    def rests(self) -> list[int]:
        return [number for number, line in enumerate(self.lines) if line.rests]


def record(key: str, people: int, computers: int, seed: str, options: Mapping[str, str]) -> Script:
    """Everybody plays as Suggest would, through the rules of hosting."""
    room = lobby.open_lobby(GAMES[key], Place(0, 0), Person(1, "", ""), dict(options), "", time.time())
    sitting = room.sitting
    for user in range(2, people + 1):
        lobby.join(sitting, Person(user, "", ""))
    for _ in range(computers):
        lobby.add_computer(sitting, 1)
    lobby.start(room, 1, seed)
    script, match, boards = Script(key, [], room.moves, room.turns), room.match, play_computers(room)
    while sitting.clocks:
        seat, status = next(iter(sitting.clocks)), sitting.status
        prompt, answer = match.prompts(seat)[0], turns.think(match, seat, turns.STAND_IN)
        path = find_move(prompt.menu(), answer) or ()
        presses = [squash(spell(path[: length + 1])) for length in range(len(path))]
        rests = bool(boards) and not any(clock.hurried for clock in sitting.clocks.values())
        line = Line(
            msgspec.json.encode(sitting), match.dump(), sitting.moves, seat, prompt.key, presses, rests
        )
        turns.answer(room, seat + 1, answer, prompt.key)
        line.boards = boards = play_computers(room)
        line.ticks = sitting.status != status
        script.lines.append(line)
    return script


def play_computers(room: Room) -> int:
    """Does what the bot would do next, and returns how many boards it would post."""
    schedule.settle(room)
    while (seat := turns.next_automatic(room)) is not None:
        turns.play_for(room, seat, turns.think(room.match, seat, turns.level_of(room.sitting, seat)))
    posts, room.sitting.outbox = room.sitting.outbox, []
    schedule.settle(room)
    return sum(post.kind == "board" for post in posts)


def library(tables: int) -> list[Script]:
    """That many of each game, by its default rules. Tables are of every size, and a third have a computer."""
    orders = []
    for number in range(tables):
        for key, game in GAMES.items():
            seats = Random(f"{key} {number}").choice(game.seats(settle(game.options, {})))
            computers = int(number % 3 == 2)
            orders.append((key, seats - computers, computers, f"table {number}", {}))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:  # Also leaves our own caches cold.
        return list(pool.map(record, *zip(*orders, strict=True)))
