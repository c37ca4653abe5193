"""Whole games, recorded beforehand, so that no thinking competes with the bot while it is timed."""

import time
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from random import Random

import msgspec

from engine.core.answers import find_move, spell, squash
from engine.core.match import Move
from engine.core.options import settle
from engine.host import computers, posting, schedule, start, turns
from engine.host.edit import GameEdit, Turn
from engine.host.people import Person, Place
from engine.host.seats import Seat
from engine.host.terms import Terms
from engine.registry import GAMES


@dataclass
class Line:
    """A person's move, and the game as it stood before it."""

    record: bytes
    snapshot: bytes
    logged: int  # The length of the log.
    seat: int
    prompt: str
    presses: list[str]  # The answer so far, after each press.
    rests: bool  # A board has just been posted, and may wait for hours.
    boards: int = 0  # How many it leads to.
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


def record(key: str, people: int, rivals: int, seed: str, options: Mapping[str, str]) -> Script:
    """Everybody plays as Suggest would, through the rules of hosting. The `rivals` are computers."""
    seats = [Seat(Person(user, "", "")) for user in range(1, people + 1)]
    for _ in range(rivals):
        seats.append(start.computer_for(seats))
    edit = start.new_game(
        Terms.standard(GAMES[key]).with_options(options), seats, Place(0, 1), "", time.time()
    )
    start.start(edit, seed)
    game, match = edit.game, edit.match
    script, boards = Script(key, [], edit.moves, edit.turns), play_computers(edit)
    while game.clocks:
        seat, status = next(iter(game.clocks)), posting.status_digest(edit)
        prompt, answer = match.prompts(seat)[0], computers.think(match, seat, computers.STAND_IN)
        path = find_move(prompt.menu(), answer) or ()
        presses = [squash(spell(path[: length + 1])) for length in range(len(path))]
        rests = bool(boards) and not any(clock.is_reaction for clock in game.clocks.values())
        line = Line(msgspec.json.encode(game), match.dump(), game.moves, seat, prompt.key, presses, rests)
        turns.answer(edit, seat + 1, answer, prompt.key)
        line.boards = boards = play_computers(edit)
        line.ticks = posting.status_digest(edit) != status
        script.lines.append(line)
    return script


def play_computers(edit: GameEdit) -> int:
    """Does what the bot would do next, and returns how many boards it would post."""
    schedule.settle(edit)
    while (seat := computers.next_seat(edit.game)) is not None:
        computers.play(edit, seat)
    schedule.settle(edit)
    posts, edit.delivery.outbox, edit.delivery.calls = edit.delivery.outbox, [], []
    schedule.settle(edit)
    return sum(post.kind == "board" for post in posts)


def library(tables: int) -> list[Script]:
    """That many of each game, by its default rules. Tables are of every size, and a third have a computer."""
    orders = []
    for number in range(tables):
        for key, game in GAMES.items():
            seats = Random(f"{key} {number}").choice(game.seats(settle(game.options, {})))
            rivals = int(number % 3 == 2)
            orders.append((key, seats - rivals, rivals, f"table {number}", {}))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:  # Also leaves our own caches cold.
        return list(pool.map(record, *zip(*orders, strict=True)))
