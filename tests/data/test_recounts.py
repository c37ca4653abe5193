from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.server import GUILD, finished_game, store
from data import results
from data.database import Database
from data.standings import ratings, seasons


@pytest.fixture
async def open_db(tmp_path):
    opened = []

    async def another():
        opened.append(await Database.open(tmp_path / f"{len(opened)}.db"))
        await opened[-1].write("PRAGMA synchronous = OFF")
        return opened[-1]

    yield another
    for db in opened:
        await db.close()


async def play(db, numbers, skipped=()):
    for number in numbers:
        edit = finished_game(Random(number), 7, number)
        if number in skipped:
            edit.game.result = replace(edit.game.result, why_unrated="friendly")
        await store(db, edit)
        if number == 20:
            await seasons.close(db, GUILD, 1, 1, number)


async def standings(db):
    tables = ("steps", "ratings", "feats", "rivalries WHERE met > 0")
    return [await db.read(f"SELECT * FROM {table}") for table in tables]


async def test_recomputing_from_the_results_gives_the_same_numbers(open_db):
    db = await open_db()
    await play(db, range(1, 41))
    before = await standings(db)
    await db.write("DELETE FROM steps")
    await db.write("DELETE FROM ratings")
    await db.write("INSERT INTO recounts VALUES (?, 0)", GUILD)
    while await ratings.recount(db, GUILD):
        pass
    assert await standings(db) == before
    assert all(before)


async def test_voided_games_might_never_have_been_rated_even_as_play_goes_on(open_db):
    voided, clean = await open_db(), await open_db()
    await play(clean, range(1, 51), skipped=(3, 9, 30))
    await play(voided, range(1, 41))
    for game, later in ((9, range(41, 45)), (30, range(45, 48)), (3, range(48, 51))):
        await results.void(voided, GUILD, game)
        assert await ratings.recount(voided, GUILD)
        await play(voided, later)
    assert await standings(voided) != await standings(clean)
    while await ratings.recount(voided, GUILD):
        pass
    assert await standings(voided) == await standings(clean)
