import sqlite3
from contextlib import closing

import pytest

from cogs.runtime.erasure import KEPT_DAYS
from data import privacy
from engine.audit import export
from engine.audit.verify import verify
from engine.host.clocks import DAY, HOUR
from tests.cogs.club import text
from tests.cogs.table import (
    board,
    by_openskill,
    confirm,
    download,
    play,
    points,
    second_server,
    take_all,
)

pytestmark = pytest.mark.usefixtures("toys")


@pytest.fixture
def zed(club):
    club.members.append(club.member("zebedee.q", nick="Zebedee"))
    return club.members[-1]


def traces(club, subject, *names):
    """What the database's files still hold of a user or a server, even in free pages."""
    path = club.config.database
    data = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    needles = [str(subject.id).encode(), subject.id.to_bytes(8), *(name.encode() for name in names)]
    with closing(sqlite3.connect(path)) as connection:
        rows = [line for line in connection.iterdump() if str(subject.id) in line]
    return [needle for needle in needles if needle in data] + rows


async def forget(club, member):
    return await confirm(club, member, "forget-me", "Forget me")


async def test_nothing_is_erased_without_a_confirmation(club):
    await play(club, club.ann, club.bo)
    assert "Nothing was erased" in text(await confirm(club, club.ann, "forget-me", "Cancel"))
    assert "Ann" in await board(club)


async def test_a_forgotten_player_leaves_no_trace_in_any_server(club, zed):
    await club.slash(zed, "settings", time_zone="Europe/Lisbon", dms=True)
    await play(club, zed, club.bo)
    guild, there, (ann, _, _) = second_server(club)
    await club.start(people=[ann, guild.add_member(zed.user)], channel=there)
    lobby, left, offered, handed, stuck = (club.guild.create_text_channel(name) for name in "abcde")
    await club.slash(zed, "play", lobby, game="pebbles")
    await club.press(club.ann, "Join", lobby)
    await club.slash(zed, "play", left, game="pebbles")
    await club.press(zed, "Leave", left)
    await club.start(channel=offered)
    await club.slash(club.ann, "handover", offered, member=zed)
    await club.start(people=[zed, club.bo], channel=handed)
    await club.slash(zed, "handover", handed, member=club.cy)
    await club.press(club.cy, "Take the seat", handed)
    await club.start(channel=stuck)
    club.env.inject_error("POST", f"/channels/{stuck.id}/messages", status=403, times=None)
    await club.slash(club.ann, "handover", stuck, member=zed)
    names = ("Zebedee", "zebedee.q", "Lisbon")
    assert len(traces(club, zed, *names)) > 5
    assert "has forgotten you" in text(await forget(club, zed))
    assert traces(club, zed, *names) == []
    assert club.game(lobby).users == [club.ann.id]
    assert club.game(handed).users == [club.cy.id, club.bo.id]


async def test_other_players_results_stay_whole(club, zed):
    await play(club, zed, club.bo)
    await confirm(club, club.admin, "admin season", "Close season 1")
    voided = await play(club, club.ann, club.bo)
    await play(club, club.bo, zed)
    fingerprint = export.load(download(club, await club.slash(club.bo, "export"))).log.fingerprint
    before = await points(club, all_time=True)
    await forget(club, zed)
    assert await points(club, all_time=True) == {"Ann": before["Ann"], "Bo": before["Bo"]}
    for command in ("history", "records", "champions"):
        assert "Former player" in text(await club.slash(club.bo, command))
    game = export.load(download(club, await club.slash(club.bo, "export")))
    assert [player.name for player in game.players] == ["Bo", "Former player"]
    assert (verify(game, game.log), game.log.fingerprint) == (None, fingerprint)
    await confirm(club, club.admin, "admin void", "Void it", game=voided)
    recomputed = by_openskill({"Zed": 1, "Bo": 2}, {"Bo": 1, "Zed": 2})
    assert await points(club, all_time=True) == {"Bo": recomputed["Bo"]}
    await play(club, zed, club.cy)
    assert (await board(club, all_time=True))["Zebedee"][2:] == (1, 1)


async def test_being_forgotten_does_not_rob_an_opponent_of_the_win(club, zed):
    await club.start(people=[zed, club.bo], options="heap=9")
    await club.slash(zed, "move", choice="take")
    await forget(club, zed)
    await take_all(club)
    assert await points(club) == {"Bo": by_openskill({"Bo": 1, "Zed": 2})["Bo"]}
    assert "**Former player** · resigned" in text(club.posts()[-1])
    assert traces(club, zed, "Zebedee") == []


async def test_a_newcomer_who_is_forgotten_does_not_resign_for_the_starter(club, zed):
    await club.start()
    await club.slash(club.bo, "handover", member=zed)
    await club.press(zed, "Take the seat")
    await forget(club, zed)
    seat = club.game().seats[1]
    assert (seat.person, seat.starter.user, seat.resigned) == (None, club.bo.id, 0)


async def test_a_game_that_cannot_be_loaded_is_no_hiding_place(club, zed, caplog):
    await club.start(people=[zed, club.bo])
    await club.host.db.write("UPDATE matches SET snapshot = ?", b"{}")
    await forget(club, zed)
    assert traces(club, zed, "Zebedee") == []
    caplog.clear()


async def test_forgetting_is_finished_after_a_crash(club, zed):
    await play(club, zed, club.bo)
    await privacy.begin_forgetting(club.host.db, zed.id)
    await club.restart()
    assert traces(club, zed, "Zebedee") == []


async def test_a_server_is_erased_thirty_days_after_it_removes_the_bot(club):
    await play(club, club.ann, club.bo)
    guild, there, (ann, bo, owner) = second_server(club)
    await club.slash(owner, "admin season", there, days=3)
    await club.slash(owner, "admin defaults", there, pace="live")
    await club.start(people=[ann, bo], channel=there, options="heap=3")
    for member in (ann, ann, bo):
        await club.slash(member, "move", there, choice="take")
    assert club.game(there).result
    club.env.backend.remove_guild(guild.id)
    await club.env.settle()
    await club.restart(down_for=KEPT_DAYS * DAY - 1.5 * HOUR)
    assert traces(club, guild)
    await club.wait(3 * HOUR)
    assert traces(club, guild) == []
    for table in ("games", "matches", "results"):
        assert await club.host.db.read(f"SELECT count(*) FROM {table}") == [(1,)]
    assert await points(club) == by_openskill({"Ann": 1, "Bo": 2})


async def test_a_removal_while_the_bot_was_down_is_found(club):
    guild, there, (_, _, owner) = second_server(club)
    await club.slash(owner, "admin defaults", there, pace="live")
    await club.env.bot.remove_cog("Maintenance")  # So that nothing hears of the removal.
    club.env.backend.remove_guild(guild.id)
    await club.restart(down_for=90 * DAY)
    assert traces(club, guild)
    await club.restart(down_for=KEPT_DAYS * DAY + 1)
    assert traces(club, guild) == []


async def test_an_outage_is_not_a_removal(club):
    await play(club, club.ann, club.bo)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(2 * HOUR)
    assert club.env.bot.get_guild(club.guild.id).unavailable
    assert await privacy.departures(club.host.db) == {}


async def test_a_server_that_invites_the_bot_back_keeps_everything(club):
    await play(club, club.ann, club.bo)
    await privacy.note_departures(club.host.db, [club.guild.id], club.now - 2 * KEPT_DAYS * DAY)
    await club.restart()
    assert await privacy.departures(club.host.db) == {}
    assert len(await board(club)) == 2
