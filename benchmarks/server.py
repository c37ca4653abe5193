"""A made-up server's past: finished games of Derby between players of different skill."""

from functools import cache
from random import Random

from msgspec.structs import replace

from data import games
from data.database import Database
from engine.core.match import Match
from engine.host import computers, progress, start
from engine.host.edit import GameEdit
from engine.host.people import Person, Place
from engine.host.seats import Record, Seat
from engine.host.terms import Terms
from engine.registry import GAMES

GUILD = 1 << 50
FIRST_USER = 1 << 55


@cache
def _played(players: int, seed: int) -> Match:
    match, _ = Match.begin(GAMES["derby"], players, {}, str(seed))
    while awaited := match.awaited():
        match.answer(awaited[0], computers.think(match, awaited[0], "easy"))
    match.take_events()
    return match


def finished_game(rng: Random, players: int, now: float) -> GameEdit:
    """The first player is in one game in twenty at least, so their past grows with the server's."""
    numbers = rng.sample(range(players), rng.randint(2, 4))
    if rng.random() < 0.05 and 0 not in numbers:
        numbers[0] = 0
    seats = [Seat(Person(FIRST_USER + number, f"Player {number}", f"player{number}")) for number in numbers]
    for seat in seats:
        seat.answered, seat.record = ["plan"], Record(own_turns=8, reply_seconds=rng.uniform(0, 90_000))
    edit = start.new_game(Terms.standard(GAMES["derby"]), seats, Place(GUILD, 1), "", now)
    # A few real matches give the builds and records. The places are drawn, by skill and luck.
    edit.loaded = _played(len(numbers), rng.randrange(3))
    progress.follow_match(edit)
    forms = [round(number % 7 + rng.gauss(0, 3)) for number in numbers]
    places = [1 + sum(other < form for other in forms) for form in forms]
    result = edit.game.result
    placings = [replace(placing, place=place) for placing, place in zip(result.placings, places, strict=True)]
    edit.game.result = replace(result, placings=placings)
    return edit


async def store(db: Database, edit: GameEdit) -> None:
    async with db.transaction() as tx:
        await games.insert(tx, edit)
