import pytest

from data import lists
from engine.club import invitations
from engine.club.invitations import Sent
from engine.host import lobby
from engine.host.clocks import DAY, HOUR
from tests.cogs.club import buttons, text
from tests.loopback import spec


async def _invite(club, inviter, invitee, **more):
    return await club.slash(inviter, "play", game="pebbles", invite=invitee, **more)


async def test_an_invitation_pings_once_and_keeps_a_seat_until_it_lapses(club):
    di, ed = club.members[3:5]
    await club.slash(club.bo, "settings", dms=True)
    await _invite(club, club.ann, club.bo, invite_2=club.cy)
    assert club.pings() == [{club.bo.id, club.cy.id}]
    assert "24 hours a turn · rated" in text(club.post_with("Take my seat"))
    await club.press(di, "Join")
    assert "kept for invited players" in text(await club.press(ed, "Join"))
    await club.press(club.bo, "Take my seat")
    await club.wait(DAY + 1)
    assert "is kept" not in text(club.post_with("Join"))
    await club.press(ed, "Join")
    assert (club.game().phase, club.game().users) == ("running", [club.ann.id, di.id, club.bo.id, ed.id])
    assert sum(club.cy.id in pinged for pinged in club.pings()) == 1


async def test_the_lobby_invites_more(club):
    await club.slash(club.ann, "play", game="pebbles")
    assert "Join" in text(await club.press(club.bo, "Invite"))
    panel = (await club.press(club.ann, "Invite")).response
    await club.ann.select(panel, [club.bo, club.cy])
    assert lobby.invited(club.game()) == [club.bo.id, club.cy.id]
    assert club.pings() == [{club.bo.id, club.cy.id}]
    if spec.SPEC:
        assert not spec.faults((call.method, call.path, call.json) for call in club.env.http_requests)


async def test_only_a_person_who_sees_the_channel_is_invited(club):
    await club.set_permissions(club.bo, view_channel=True)
    assert "can see this channel" in text(await _invite(club, club.ann, club.bo))
    assert "already has a seat" in text(await _invite(club, club.ann, club.ann))
    assert lists.in_channel(club.host.db, club.channel.id) is None


async def test_opening_and_cancelling_cannot_ping_somebody_over_and_over(club):
    for _ in range(2):
        await _invite(club, club.ann, club.bo)
        await club.press(club.ann, "Cancel")
    assert "has not taken up" in text(await _invite(club, club.ann, club.bo))
    assert club.game().phase == "over"
    assert club.pings() == [{club.bo.id}] * 2
    await club.wait(DAY + 1)
    await _invite(club, club.ann, club.bo)
    assert club.pings() == [{club.bo.id}] * 3


async def test_friends_who_accept_can_be_invited_without_limit(club):
    for _ in range(4):
        await _invite(club, club.ann, club.bo)
        await club.press(club.bo, "Take my seat")
        await club.press(club.ann, "Cancel")
    assert club.pings().count({club.bo.id}) == 4


async def test_declining_frees_the_seat_and_stops_that_inviter_for_a_week(club):
    await _invite(club, club.ann, club.bo)
    assert "no open invitation" in text(await club.press(club.cy, "Decline"))
    await club.press(club.bo, "Decline")
    assert lobby.free_seats(club.game()) == 3
    await club.wait(6 * DAY)
    assert "declined" in text(await _invite(club, club.ann, club.bo))
    await club.wait(DAY + 2 * HOUR)
    assert await club.host.db.read("SELECT * FROM invitations") == []


def test_a_crowd_cannot_pester_one_person_nor_one_person_a_crowd():
    assert not invitations.why_not([Sent(n, 99) for n in range(5)], 50, 99)
    assert "enough invitations" in invitations.why_not([Sent(n, 99) for n in range(6)], 50, 99)
    assert "the limit" in invitations.why_not([Sent(50, n) for n in range(20)], 50, 99)


async def test_nobody_is_woken_by_an_invitation_even_to_a_live_game(club):
    hour = club.env.now().hour
    await club.slash(club.bo, "settings", quiet_hours=f"{hour}-{(hour + 8) % 24}")
    await _invite(club, club.ann, club.bo, pace="live")
    await club.wait(DAY)
    assert club.bo.id not in set().union(*club.pings())


async def test_a_private_table_has_a_private_thread_that_nobody_else_is_told_of(club):
    await club.slash(club.admin, "admin hub", channel=club.channel)
    await _invite(club, club.ann, club.bo, private=True)
    (thread,) = club.channel.threads
    assert club.game(thread).place.private
    assert set(club.env.backend.get_thread(thread.id).thread_members) >= {club.ann.id, club.bo.id}
    await club.wait(60)
    assert "Pebbles" not in text(await club.slash(club.cy, "tables")) + text(club.post_with("Find a game"))


async def test_a_server_that_has_not_allowed_private_threads_is_told_how(club):
    await club.set_permissions(club.env.bot.user, create_private_threads=True)
    assert "**Create Private Threads**" in text(await _invite(club, club.ann, club.bo, private=True))
    checked = text(await club.slash(club.admin, "admin check"))
    assert "Private tables: missing" in checked
    assert "invite Paddock again" in checked


async def test_forgetting_an_invited_member_leaves_no_trace_of_them(club):
    await _invite(club, club.ann, club.bo)
    await club.bo.click((await club.slash(club.bo, "forget-me")).response, label="Forget me")
    assert await club.host.db.read("SELECT * FROM invitations") == []
    assert str(club.bo.id) not in str(await club.host.db.read("SELECT record, delivery FROM games"))


@pytest.fixture
async def finished(club):
    await club.start(options="heap=4", computers=1)
    await club.play_out()
    return club.post_with("Rematch")


async def test_rematch_invites_the_old_table_and_starts_when_it_is_back(club, finished):
    await club.press(club.bo, "Rematch")
    assert club.pings()[-1] == {club.ann.id}
    await club.press(club.ann, "Rematch")
    game = club.game()
    assert (game.phase, game.terms.options) == ("running", {"heap": "4"})
    assert [seat.user for seat in game.seats] == [club.bo.id, None, club.ann.id]


async def test_rematch_joins_only_its_own_lobby(club, finished):
    await club.slash(club.cy, "play", game="pebbles", pace="live")
    for member in (club.ann, club.bo):
        await member.click(finished, label="Rematch")
    (thread,) = club.channel.threads
    assert club.game().users == [club.cy.id]
    assert (club.game(thread).users, club.game(thread).terms.pace) == ([club.ann.id, club.bo.id], "day")


async def test_rematch_does_not_accept_terms_that_were_changed_since(club, finished):
    await club.press(club.ann, "Rematch")
    panel = (await club.press(club.ann, "Options")).response
    await club.ann.select(panel, ["live"], custom_id="option:2:pace")
    assert "terms have changed" in text(await club.bo.click(finished, label="Rematch"))
    assert club.game().users == [club.ann.id]


async def test_neither_an_onlooker_nor_a_sore_loser_can_pester_with_rematch(club, finished):
    before = len(club.pings())
    for member in (club.cy, *[club.ann] * 4):
        lobby_post = (await member.click(finished, label="Rematch")).response
        assert "Join" in buttons(lobby_post)
        await club.press(member, "Cancel")
    assert club.pings()[before:] == [{club.bo.id}] * 2
