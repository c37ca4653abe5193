import logging
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from data import backup
from engine.host.clocks import DAY, HOUR
from tests.cogs.club import buttons


@pytest.fixture
def config(config):
    return replace(config, backups=2)


async def test_a_backup_is_taken_each_day_and_the_oldest_go(club, config):
    await club.start(pace="none")
    await club.wait(HOUR)
    (first,) = config.backup_folder.iterdir()
    assert backup.check(first).open_games == 1
    await club.wait(2 * DAY)
    assert len(kept := list(config.backup_folder.iterdir())) == 2
    assert first not in kept


async def test_a_failed_backup_is_logged_and_tried_again(club, config, caplog):
    config.backup_folder.write_text("in the way")
    await club.wait(HOUR)
    assert [record.levelno for record in caplog.records if "No backup" in record.message] == [logging.ERROR]
    caplog.clear()
    config.backup_folder.unlink()
    await club.wait(HOUR)
    assert backup.listed(config.database, config.backup_folder)


async def test_a_restored_game_shows_its_board_again_and_plays_on(club, config, tmp_path):
    await club.start(options="heap=8")
    backup.take(config.database, tmp_path / "copy.db")
    first_board = club.posts()[-1].content.splitlines()[0]
    await club.turn(club.awaited()[0])
    club.config = replace(config, database=tmp_path / "restored.db")
    backup.restore(tmp_path / "copy.db", club.config.database, datetime.now(UTC), repost=True)
    posted = len(club.posts())
    await club.restart()
    (again,) = club.posts()[posted:]
    assert again.content.startswith(first_board)
    assert "Take turn" in buttons(again)
    assert (await club.play_out()).phase == "over"
    nonces = [post["nonce"] for post in club.sent()]
    assert len(set(nonces)) == len(nonces)
