"""Whatever is wrong with one game, the others and every list go on."""

import asyncio
import sqlite3
from dataclasses import replace

import pytest

from cogs.runtime.actors import BOT
from data import checkup
from engine.core.contract import Advice
from engine.host import turns
from engine.registry import GAMES
from tests import toy
from tests.cogs.club import text
from tests.data.test_restore import forget, is_known

RENAMED = "CAST(replace(CAST({0} AS TEXT), '\"pebbles\"', '\"chess\"') AS BLOB)"
DAMAGE = {
    "unknown game": [
        f"UPDATE games SET key = 'chess', record = {RENAMED.format('record')} WHERE id = ?",
        f"UPDATE matches SET snapshot = {RENAMED.format('snapshot')} WHERE game = ?",
    ],
    "record": ["UPDATE games SET record = substr(record, 1, length(record) - 9) WHERE id = ?"],
    "delivery": ["UPDATE games SET delivery = x'ff00' WHERE id = ?"],
    "snapshot": ["UPDATE matches SET snapshot = substr(snapshot, 1, 40) WHERE game = ?"],
}


async def finished(club, channel):
    await club.start(channel=channel, options="heap=4")
    return (await club.play_out(channel)).id


@pytest.fixture(params=DAMAGE)
async def broken(request, club):
    """Games 1 and 2 are over and 3 and 4 are running, all with Ann and Bo. The odd ones are broken."""
    channel = club.guild.create_text_channel("broken")
    assert [await finished(club, channel), await finished(club, None)] == [1, 2]
    await club.start(channel=channel, people=3)
    await club.start(people=3, options="heap=8")
    for statement in DAMAGE[request.param]:
        for game in (1, 3):
            await club.host.db.write(statement, game)
    return channel


async def test_lists_go_on_and_an_admin_can_end_it(club, broken, caplog):
    assert list(checkup.broken_games(club.config.database)) == [3]
    listed = text(await club.slash(club.admin, "admin list"))
    assert "Game 3" in listed and "Game 4" in listed
    assert "Game 2" in text(await club.slash(club.ann, "history"))
    assert f"<#{club.channel.id}>" in text(await club.slash(club.ann, "games"))
    assert "You are away" in text(await club.slash(club.cy, "away", days=1, table="wait"))
    assert club.game().seats[2].presence == "waited_for"

    assert "Game 3 has ended" in text(await club.slash(club.admin, "admin end", game=3))
    assert "Game 3" not in text(await club.slash(club.admin, "admin list"))
    assert "Game 2" in text(await club.slash(club.ann, "history"))
    assert not checkup.broken_games(club.config.database)
    await club.start(channel=broken)
    assert club.game(broken).id == 5
    caplog.clear()


async def test_its_players_can_be_forgotten(club, broken, caplog):
    for member in (club.ann, club.bo, club.cy):
        await forget(club, member)
        assert not is_known(club, member)
    assert [seat.resigned for seat in club.game().seats] == [1, 2, 0]
    caplog.clear()


async def test_a_game_that_cannot_be_saved_holds_up_neither_forgetting_nor_a_start(club, caplog):
    await club.start(channel=club.guild.create_text_channel("other"), people=3)
    await club.start(people=3)
    await club.host.db.write(
        "CREATE TRIGGER jam BEFORE UPDATE OF record ON games WHEN old.id = 1"
        " BEGIN SELECT raise(ABORT, 'jammed'); END"
    )
    await forget(club, club.ann)
    await club.restart()
    assert club.ann.id not in club.game().users
    assert is_known(club, club.ann)
    await club.host.db.write("DROP TRIGGER jam")
    await club.restart()
    assert not is_known(club, club.ann)
    caplog.clear()


async def test_a_record_that_has_lost_a_players_id_still_loses_their_name(club):
    await club.start()
    await club.host.db.write("UPDATE games SET record = 'Ann', delivery = ''")
    await forget(club, club.ann)
    assert await club.host.db.read("SELECT record FROM games") == [("",)]


async def test_a_constraint_error_fails_only_its_own_game(club):
    await club.start(channel=(other := club.guild.create_text_channel("other")))
    await club.start()
    await club.host.db.write("INSERT INTO moves VALUES (?, 1, '')", club.game(other).id)

    async def move(channel):
        with club.env.time_context():
            async with club.host.edit(club.game(channel).id, BOT) as edit:
                turns.answer(edit, edit.game.users[0], "take")

    failure, success = await asyncio.gather(move(other), move(club.channel), return_exceptions=True)
    assert (type(failure), success) == (sqlite3.IntegrityError, None)
    assert (club.look(other).match.state.left, club.look().match.state.left) == (40, 39)


@pytest.mark.parametrize("choose", [lambda *_: 1 / 0, lambda *_: Advice("cheat")], ids=["raises", "cheats"])
async def test_a_computer_that_fails_plays_a_legal_move_and_is_logged(club, caplog, choose):
    GAMES["pebbles"] = replace(toy.PEBBLES, choose=choose)
    await club.start(people=1, computers=1)
    for _ in range(2):
        await club.slash(club.ann, "move", choice="take")
    assert (club.look().match.state.actions, club.awaited()) == (4, [club.ann])
    assert f"A computer failed in game {club.game().id}" in caplog.text
    caplog.clear()
