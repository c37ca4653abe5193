"""A restore under the real bot, in a server whose channels have gone on without the backup."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

import bot
from data import backup, rejoining
from data.database import migrate
from tests.cogs.club import buttons, text

TAKEN_BACK = "later moves in this game were taken back"


def take(club, name="copy.db"):
    backup.take(club.config.database, target := club.config.database.with_name(name))
    return target


async def restore(club, *copies, first=lambda database: None, repost=True):
    """Stops the bot, restores each copy in turn, and starts it."""
    await club.env.bot.remove_cog("Lifecycle")
    first(club.config.database)
    for copy in copies:
        done = backup.restore(copy, club.config.database, club.env.now(), repost=repost)
    await club.env.restart_bot(bot.create_bot(club.config))
    return done


def said(club, channel=None, after=0):
    return "\n".join(map(text, club.posts(channel)[after:]))


async def forget(club, member):
    await member.click((await club.slash(member, "forget-me")).response, label="Forget me")


def is_known(club, member):
    with closing(sqlite3.connect(club.config.database)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return str(member.id) in repr([db.execute(f"SELECT * FROM {table}").fetchall() for table in tables])


@pytest.mark.parametrize("times", [1, 2])
async def test_only_a_game_that_is_taken_back_is_told_so_and_it_plays_on(club, times):
    idle = club.guild.create_text_channel("idle")
    await club.start(channel=idle)
    await club.start(options="heap=8")
    copy, (mover,) = take(club), club.awaited()
    await club.turn(mover)
    posted = len(club.posts())
    assert (await restore(club, *[copy] * times)).knew_what_followed
    notice, board = club.posts()[posted:]
    assert TAKEN_BACK in text(notice)
    assert "no longer rated" not in text(notice)
    assert "Take turn" in buttons(board)
    assert club.pings()[-1] == {mover.id}
    assert "restored" not in said(club, idle)
    assert (await club.play_out()).result.why_unrated is None
    nonces = [post["nonce"] for post in club.sent()]
    assert len(set(nonces)) == len(nonces)


@pytest.mark.parametrize("by_way_of_an_older_backup", [False, True])
async def test_a_game_whose_seed_was_shown_is_not_rated_again(club, by_way_of_an_older_backup):
    older = [take(club, "older.db")] if by_way_of_an_older_backup else []
    await club.start(options="heap=8")
    copy = take(club)
    await club.play_out()
    await restore(club, *older, copy)
    assert "no longer rated" in said(club)
    assert (await club.play_out()).result.why_unrated == "seed_shown"
    assert "Ann" not in text(await club.slash(club.cy, "leaderboard"))


async def test_a_lobby_that_was_played_since_gets_a_new_seed_and_is_rated(club):
    await club.slash(club.ann, "play", game="pebbles", options="heap=8")
    await club.press(club.bo, "Join")
    copy = take(club)
    await club.press(club.ann, "Start")
    await club.play_out()
    await restore(club, copy)
    assert TAKEN_BACK in said(club)
    await club.press(club.ann, "Start")
    assert (await club.play_out()).result.why_unrated is None


@pytest.mark.parametrize("times", [1, 2])
async def test_a_game_newer_than_the_backup_is_told_and_its_number_is_not_used_again(club, times):
    copy = take(club)
    await club.start()
    lost, posted = club.game().id, len(club.posts())
    old_board = club.post_with("Take turn")
    await restore(club, *[copy] * times)
    assert said(club, after=posted).count("so it is gone") == 1
    await club.start()
    assert club.game().id == lost + 1
    assert "Take one" not in buttons((await club.ann.click(old_board, label="Take turn")).response)


@pytest.mark.parametrize("times", [1, 2])
async def test_nobody_who_was_forgotten_comes_back(club, times):
    di, ed = club.members[3:5]
    await club.start(people=3)
    await club.slash(di, "settings", quiet_hours="22-7")
    await club.slash(club.bo, "handover", member=ed)
    copy = take(club)
    for member in (club.ann, di, ed):
        assert is_known(club, member)
        await forget(club, member)
    posted = len(club.posts())
    await restore(club, *[copy] * times)
    assert not any(is_known(club, member) for member in (club.ann, di, ed))
    assert is_known(club, club.bo)
    assert "Ann" not in said(club, after=posted)
    assert str(club.ann.id) not in said(club, after=posted)
    assert club.game().seats[0].resigned


async def test_nothing_is_posted_until_all_who_were_forgotten_are_erased_again(club):
    await club.start(people=4)
    copy, leavers = take(club), club.members[:3]
    for member in leavers:
        await forget(club, member)
    posted = len(club.posts())
    await restore(club, copy)
    told = said(club, after=posted) + str(
        [file.description for post in club.posts()[posted:] for file in post.attachments]
    )
    assert TAKEN_BACK in told
    assert not [member for member in leavers if member.name in told or str(member.id) in told]


async def test_somebody_who_came_back_before_the_backup_stays(club):
    await club.start()
    await forget(club, club.ann)
    await club.play_out()
    await club.start()
    await restore(club, take(club))
    assert club.ann.id in club.game().users


def ruin(database):
    database.write_text("ruined" * 1000)


def start_afresh(database):
    database.unlink()
    migrate(database)


@pytest.mark.parametrize("lose", [os.unlink, ruin, start_afresh])
async def test_with_no_database_to_ask_every_table_is_told_and_numbers_skip(club, lose):
    await club.start()
    number = club.game().id
    assert not (await restore(club, take(club), first=lose)).knew_what_followed
    assert TAKEN_BACK in said(club)
    assert club.game().why_unrated is None
    await club.start(channel=(other := club.guild.create_text_channel("other")))
    assert club.game(other).id == number + rejoining.NUMBERS_SKIPPED + 1


async def test_a_move_to_another_machine_posts_nothing(club):
    await club.start()
    posted = len(club.posts())
    await restore(club, take(club), first=os.unlink, repost=False)
    assert len(club.posts()) == posted
    assert club.game().phase == "running"


def test_what_an_upgrade_or_a_restore_left_expires_with_that_days_backup(tmp_path):
    migrate(database := tmp_path / "paddock.db")
    left = ["paddock.db.before-3", "paddock.db.replaced-2030-01-01-120000"]
    kept = ["paddock.db.before-3.keep", "other.db.before-3"]
    for name in [*left, f"{left[1]}-wal", *kept]:
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()))
    first = backup.daily(database, tmp_path / "backups", date(2030, 1, 1), keep=2)
    backup.daily(database, tmp_path / "backups", date(2030, 1, 2), keep=2)
    assert all(path.exists() for path in [first, *(tmp_path / name for name in left)])
    backup.daily(database, tmp_path / "backups", date(2030, 1, 3), keep=2)
    assert not first.exists()
    assert {path.name for path in tmp_path.glob("*.db.*")} == set(kept)
