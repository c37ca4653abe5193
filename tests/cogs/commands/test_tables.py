import re

from cogs.ui import words
from cogs.ui.controls import TEXT_LIMIT
from cogs.ui.tables import PAGE
from engine.host.clocks import HOUR, MINUTE
from tests.cogs.club import buttons, text


async def _find(club, *members, channel=None, **options):
    return [await club.slash(member, "find", channel, game="derby", **options) for member in members][-1]


async def test_four_fill_a_standard_table_and_the_fifth_opens_another(club):
    answer = await _find(club, *club.members[:5])
    first, second = club.channel.threads
    assert (club.game(first).phase, first.name) == ("running", "Derby 1 · Ann, Bo, Cy, Di")
    assert set().union(*club.pings(first)) == {member.id for member in club.members[:4]}
    assert not any("Join" in buttons(post) for post in club.posts(first))
    assert club.game(second).users == [club.members[4].id]
    assert second.mention in text(answer)


async def test_nobody_can_change_or_cancel_a_standard_table(club):
    await club.slash(club.admin, "admin defaults", pace="brisk")
    await _find(club, club.ann)
    (thread,) = club.channel.threads
    lobby = club.post_with("Join", thread)
    assert list(buttons(lobby)) == ["Join", "Leave", "Play computers"]
    assert "8 hours a turn" in text(lobby)
    for action in ("options", "cancel", "addcpu", "invite"):
        club.env.backend.get_message(thread.id, lobby.id).components[0]["components"][1]["custom_id"] = (
            f"{action}:1:"
        )
        assert "terms are fixed" in text(await club.press(club.ann, "Leave", thread))


async def test_two_start_after_a_wait_that_begins_when_the_second_sits_down(club):
    await _find(club, club.ann, pace="live")
    (thread,) = club.channel.threads
    await club.wait(2 * MINUTE)
    await _find(club, club.bo, pace="live")
    await club.wait(2 * MINUTE)
    assert club.game(thread).phase == "lobby"
    await club.wait(MINUTE + 5)
    assert club.game(thread).phase == "running"
    assert text(club.posts(thread)[0]).endswith("The game has started.")


async def test_an_outage_does_not_use_up_the_wait(club):
    await _find(club, club.ann, club.bo, pace="live")
    await club.restart(down_for=HOUR)
    (thread,) = club.channel.threads
    assert club.game(thread).phase == "lobby"
    await club.wait(4 * MINUTE)
    assert club.game(thread).phase == "running"


async def test_somebody_left_alone_is_offered_computers_once(club):
    await _find(club, club.ann, club.bo)
    (thread,) = club.channel.threads
    await club.press(club.bo, "Leave", thread)
    await club.wait(12 * HOUR)
    assert [pinged for pinged in club.pings(thread) if pinged] == [{club.ann.id}]
    await club.press(club.ann, "Play computers", thread)
    game = club.game(thread)
    assert (game.phase, len(game.seats), game.is_at_stake) == ("running", 4, False)


async def test_asking_twice_gives_one_seat_and_another_only_on_request(club):
    assert "already have a seat" in text(await _find(club, club.ann, club.ann))
    await _find(club, *club.members[1:4])
    again = (await _find(club, club.ann)).response
    assert len(club.channel.threads) == 1
    await club.ann.click(again, label="Find another")
    assert len(club.channel.threads) == 2


async def test_a_table_is_found_only_at_that_pace_and_where_the_member_can_see(club):
    staff = club.guild.create_text_channel("staff")
    await club.set_permissions(club.cy, staff, view_channel=True)
    await _find(club, club.ann, channel=staff)
    await _find(club, club.bo, pace="live")
    assert "Derby 1" not in text(await club.slash(club.cy, "tables"))
    assert "Derby 3" in text(await _find(club, club.cy))
    await _find(club, club.members[3], pace="live")
    assert club.game(club.channel.threads[0]).users == [club.bo.id, club.members[3].id]


async def test_somebody_who_is_away_is_not_seated_with_strangers(club):
    await club.slash(club.ann, "away", days=5, table="wait")
    assert "/away days:0" in text(await _find(club, club.ann))
    assert not club.channel.threads


async def test_a_table_whose_thread_was_deleted_neither_starts_nor_takes_players(club):
    await _find(club, club.ann, club.bo)
    club.env.backend.delete_channel(club.channel.threads[0].id)
    await club.wait(5 * HOUR)
    assert club.host.store.look(1).game.phase == "lobby"
    assert "Derby 1" not in text(await club.slash(club.cy, "tables"))
    assert "Derby 2" in text(await _find(club, club.ann))


async def test_a_full_table_waits_out_the_thread_cap_and_then_starts(club):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=2)
    assert "Your seat is kept" in text(await _find(club, *club.members[:4]))
    await club.wait(7 * MINUTE)
    (thread,) = club.channel.threads
    assert (club.game(thread).phase, len(club.game(thread).users)) == ("running", 4)


async def test_missing_permissions_are_named_and_nothing_is_opened(club):
    await club.set_permissions(club.env.bot.user, create_public_threads=True)
    assert "**Create Public Threads**" in text(await _find(club, club.ann))
    assert await club.host.db.read("SELECT id FROM games") == []


async def test_tables_pages_through_lobbies_and_then_games_and_joins_in_place(club):
    await club.start()
    for number in range(PAGE + 1):
        await club.slash(club.ann, "play", club.guild.create_text_channel(f"c{number}"), game="pebbles")
    listed = (await club.slash(club.cy, "tables")).response
    seen = re.findall(r"Pebbles (\d+)", text(listed))
    await club.cy.click(listed, label="More")
    assert [*seen, *re.findall(r"Pebbles (\d+)", text(listed))] == [str(n) for n in range(PAGE + 2, 0, -1)]
    assert "Games to watch" in text(listed)
    await club.cy.click(listed, label="Join")
    assert club.cy.id in club.host.store.look(2).game.users
    await club.cy.click(listed, label="Leave")
    assert club.cy.id not in club.host.store.look(2).game.users


async def test_a_page_of_the_wordiest_tables_fits_a_message(club):
    loud = [club.member(f"m{n}", nick="*_" * 15 + str(n)) for n in range(4)]
    for number in range(PAGE):
        channel = club.guild.create_text_channel(f"c{number}")
        await club.slash(loud[0], "play", channel, game="derby", options="weeks=51 budget=150", computers=1)
        for member in loud[1:3]:
            await club.press(member, "Join", channel)
    listed = (await club.slash(club.ann, "tables")).response
    assert text(listed).count("Final week: 51") == PAGE
    assert words.length(text(listed)) <= TEXT_LIMIT


async def test_somebody_who_resigns_is_offered_another_game(club):
    await club.start(people=3)
    asked = (await club.slash(club.bo, "resign")).response
    for label in ("Resign", "Find another game", "Derby"):
        await club.bo.click(asked, label=label)
    assert club.game(club.channel.threads[0]).users == [club.bo.id]
