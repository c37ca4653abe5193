"""The real process is killed while it runs tournaments: at random, and just as a round ends.

`KILLS=100 pytest -s tests/test_tournament_crashes.py` is the long form, and `SEED` varies it.
"""

import asyncio
import os
import signal
from collections import Counter
from random import Random

from engine.club.tournaments.scoring import standings
from tests.loopback import audit
from tests.loopback.cups import Field, stored
from tests.loopback.faults import Faults
from tests.loopback.process import Bot, until
from tests.loopback.routes import EDIT, OPEN_THREAD, POST
from tests.loopback.server import Discord

KILLS, SEED = int(os.environ.get("KILLS", 3)), int(os.environ.get("SEED", 0))
PLAYERS, ROUNDS = (4, 2) if KILLS < 20 else (8, 3)
TERMS = {"game": "derby", "preset": "Standard", "table": 2, "rounds": ROUNDS, "pace": "quick"}


def _is_between_games(database):
    """Whether a tournament is under way, and none of its games is."""
    ((games,),) = audit.query(database, "SELECT count(*) FROM games WHERE ended IS NULL")
    return not games and any(hosted.tournament.phase == "running" for hosted in stored(database))


async def _play_cups(field, database, is_done):
    while not is_done() or any(hosted.due(0) is not None for hosted in stored(database)):
        cups = stored(database)
        await field.discord.gateway.ready.wait()
        if not is_done() and all(hosted.tournament.phase == "over" for hosted in cups):
            await field.create(name=f"Cup {len(cups)}", pairing=("swiss", "league")[len(cups) % 2], **TERMS)
        elif field.open_card and cups[-1].tournament.phase == "signup":
            await field.sign_up()
            await field.start()
        await field.play_a_turn_everywhere()


async def _wait_for_a_moment(discord, database, rng, kind):
    """The end of a round, the opening of a thread, or any request."""
    if kind == 0:
        while not _is_between_games(database):  # noqa: ASYNC110 (another process cannot set an Event)
            await asyncio.sleep(0.002)
    elif kind == 1:
        opened = discord.requests[OPEN_THREAD]
        await until(lambda: discord.requests[OPEN_THREAD] > opened)
    else:
        enough = discord.requests.total() + rng.randrange(100)
        await until(lambda: discord.requests.total() >= enough)


async def test_no_table_thread_or_point_is_doubled_or_lost(tmp_path):
    database, rng, kills, between_rounds = tmp_path / "paddock.db", Random(SEED), 0, 0
    async with Discord.open() as discord:
        field = Field.gather(discord, PLAYERS, SEED)
        async with Bot.running(discord, database, animations="off", presses_per_second=10**6) as bot:
            discord.faults = Faults({POST: 0.05, EDIT: 0.05}, 1, SEED, delay=0.03)
            playing = asyncio.create_task(_play_cups(field, database, lambda: kills == KILLS))
            while kills < KILLS:
                await asyncio.wait_for(_wait_for_a_moment(discord, database, rng, kills % 3), 180)
                assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL, bot.log
                between_rounds += _is_between_games(database)
                await bot.start()
                kills += 1
            await asyncio.wait_for(playing, 300)
            await until(lambda: not audit.backlog(database))
            assert await bot.stop() == 0, bot.log
            assert " ERROR " not in bot.log, bot.log

    cups, games = stored(database), {record.game.id: record.game for record in await audit.records(database)}
    tables = [table for hosted in cups for table in hosted.tournament.tables]
    print(f"\n{kills} kills, {between_rounds} between rounds; {len(cups)} tournaments, {len(tables)} tables")
    assert sorted(table.game for table in tables) == sorted(games)
    assert sorted(table.channel for table in tables) == sorted(thread.id for thread in field.threads)
    assert all(discord.messages.boards(thread.id) for thread in field.threads)
    posts = [message.text for message in discord.messages.public[field.channel.id].values()]
    for hosted in cups:
        _check_points(hosted.tournament, games)
        own = [post for post in posts if f"{hosted.tournament.name}**" in post]
        assert sum("🥇" in post for post in own) == 1
        # News of a round is dropped if the tournament ends while it waits to be sent again.
        assert len({post.strip().splitlines()[0] for post in own}) == len(own) > 1
    assert audit.query(database, "SELECT count(DISTINCT tournament) FROM trophies") == [(len(cups),)]


def _check_points(tournament, games):
    points, played = Counter(), Counter()
    for table in tournament.tables[:-1]:
        game = games[table.game]
        for seat, place in zip(game.seats, game.result.places, strict=True):
            points[seat.user] += 0 if place == 2 else 80 // game.result.places.count(1)
            played[seat.user, table.round] += 1
    assert list(played.values()) == [1] * PLAYERS * ROUNDS
    assert {tournament.entrants[line.player].user: line.points for line in standings(tournament)} == points
