"""A made-up server's past: finished games of Derby between players of different skill."""

from functools import cache
from random import Random

from engine.host.sitting import Person, Place, Room

from data import games
from data.database import Database
from engine.core.match import Match
from engine.host import lobby, turns
from engine.registry import GAMES

GUILD = 1 << 50
FIRST_USER = 1 << 55


@cache
def _played(players: int, seed: int) -> Match:
    match, _ = Match.begin(GAMES["derby"], players, {}, str(seed))
    while awaited := match.awaited():
        match.answer(awaited[0], turns.think(match, awaited[0], "easy"))
    match.take_events()
    return match


def finished_game(rng: Random, players: int, now: float) -> Room:
    """The first player is in one game in twenty at least, so their past grows with the server's."""
    numbers = rng.sample(range(players), rng.randint(2, 4))
    if rng.random() < 0.05 and 0 not in numbers:
        numbers[0] = 0
    first, *others = (
        Person(FIRST_USER + number, f"Player {number}", f"player{number}") for number in numbers
    )
    room = lobby.open_lobby(GAMES["derby"], Place(GUILD, 1), first, {}, "tag", now)
    for person in others:
        lobby.join(room.sitting, person)
    for seat in room.sitting.seats:
        seat.starter, seat.replies, seat.reply_seconds = seat.user, 8, rng.uniform(0, 90_000)
    # A few real matches give the builds and records. The places are drawn, by skill and luck.
    room.started = _played(len(numbers), rng.randrange(3))
    forms = [round(number % 7 + rng.gauss(0, 3)) for number in numbers]
    room.sitting.places = [1 + sum(other < form for other in forms) for form in forms]
    lobby.close(room, "The season is over.")
    return room


async def store(db: Database, room: Room) -> None:
    await games.create(db, room)
    await db.write("UPDATE games SET ended = ? WHERE id = ?", room.now, room.sitting.id)
