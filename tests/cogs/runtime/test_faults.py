"""Discord, the disk or a game breaks, and nothing is lost."""

import re
import sqlite3
from contextlib import closing

import discord
import pytest

from data import history, lists
from engine.host.clocks import DAY, HOUR
from render import boards
from tests.cogs.club import text
from tests.cogs.runtime.log import logged


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_posts_are_retried_with_back_off_and_the_time_is_given_back(club, status):
    await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=status, times=None)
    await club.turn(club.ann)
    await club.wait(2 * HOUR)
    tries = club.sent()[1:]
    assert 10 < len(tries) < 20
    assert len({attempt["nonce"] for attempt in tries}) == 1
    club.env.backend.faults.clear()
    await club.wait(600)
    assert len([post for post in club.posts() if post.attachments]) == 2
    assert club.game().deadline(1) > club.now + DAY - 601


async def test_a_reset_connection_is_retried(club, monkeypatch):
    await club.start()
    send = discord.PartialMessageable.send

    async def reset_once(*_, **__):
        monkeypatch.setattr(discord.PartialMessageable, "send", send)
        raise ConnectionResetError

    monkeypatch.setattr(discord.PartialMessageable, "send", reset_once)
    await club.turn(club.ann)
    assert club.pings()[-1] == {club.bo.id}


async def test_a_move_whose_confirmation_is_lost_stands_and_the_player_is_warned(club):
    await club.start()
    club.env.inject_error("POST", "/interactions/*/callback", status=503)
    assert "may have counted" in text(await club.slash(club.ann, "move", choice="take"))
    assert "39 left" in text(await club.press(club.ann, "Take turn"))


async def test_a_deleted_board_is_posted_again(club):
    await club.start("derby")
    club.env.backend.delete_message(club.channel.id, club.posts()[-1].id)
    await club.move(club.ann)
    assert club.posts()[-1].attachments


async def test_a_broken_game_fails_alone_and_an_admin_can_end_it(club, caplog):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.start(channel=other)
    await club.host.db.write("UPDATE matches SET snapshot = x'7b' WHERE game = 1")
    club.env.check_errors = False
    answer = await club.press(club.ann, "Take turn")
    reference = re.search(r"`(\w+)`", text(answer))[1]
    assert answer.ephemeral
    assert f"Reference {reference}" in (errors := logged(caplog))
    assert "Game 1 cannot be loaded" in errors
    await club.wait(DAY + 1)
    assert club.awaited(other) == [club.bo]
    assert "Pebbles" in text(await club.slash(club.ann, "games"))
    assert "Game 1 failed" in logged(caplog)
    await club.slash(club.admin, "admin end")
    assert "An admin ended" in text(club.posts()[-1])
    assert not (await club.slash(club.ann, "play", game="derby")).ephemeral
    assert "Game 1 is handled without its match" in logged(caplog)


async def test_the_background_loop_outlives_an_exception(club, monkeypatch, caplog):
    await club.start()
    with monkeypatch.context() as broken:
        broken.setattr(lists, "due", None)
        await club.wait(HOUR)
    assert "Background work failed" in logged(caplog)
    await club.wait(DAY)
    assert club.awaited() == [club.bo]


async def test_a_board_that_cannot_be_drawn_does_not_stop_the_game(club, monkeypatch, caplog):
    await club.start()
    monkeypatch.setattr(boards, "board_png", lambda *_: 1 / 0)
    await club.turn(club.ann)
    assert club.pings()[-1] == {club.bo.id}
    assert "Could not draw" in logged(caplog)


async def test_a_locked_database_gives_a_clear_error_and_leaves_the_game_as_it_was(club, caplog):
    await club.start()
    with closing(sqlite3.connect(club.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "database is locked" in text(await club.slash(club.ann, "move", choice="take"))
    assert "In game 1" in logged(caplog)
    assert "40 left" in text(await club.press(club.ann, "Take turn"))
    assert (await club.play_out()).result.places


async def test_a_full_disk_gives_a_clear_error_and_leaves_the_game_as_it_was(club, caplog):
    await club.start(options="heap=999")
    await club.host.db.write("PRAGMA max_page_count = 1")
    for _ in range(200):
        before = club.look()
        if "disk is full" in text(await club.move(club.awaited()[0])):
            break
    assert "disk is full" in logged(caplog)
    assert club.look().match.dump() == before.match.dump()
    assert len(history.moves(club.host.db, 1)) == before.game.moves
    await club.host.db.write("PRAGMA max_page_count = 100000")
    await club.move(club.awaited()[0])
    assert club.game().moves == before.game.moves + 1


async def test_commands_are_uploaded_only_when_they_change(club):
    def uploads():
        return sum(call.method == "PUT" for call in club.env.http_requests)

    await club.restart()
    assert uploads() == 1
    await club.host.db.write("UPDATE facts SET value = 'older' WHERE name = 'commands'")
    await club.restart()
    assert uploads() == 2
