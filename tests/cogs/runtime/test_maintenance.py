import logging
from dataclasses import replace

import pytest

from data import backup
from engine.host.clocks import DAY, HOUR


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
