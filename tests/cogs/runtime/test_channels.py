"""A game that cannot post is parked, and goes on when the cause is mended."""

import pytest

from cogs.runtime import link
from engine.host.clocks import DAY, HOUR, MINUTE
from tests.cogs.club import buttons
from tests.cogs.runtime.pebbles import soon
from tests.loopback import payloads
from tests.loopback.faults import Failure
from tests.loopback.payloads import BOT, PRIVATE_THREAD
from tests.loopback.routes import POST


def why_parked(paddock):
    parked = paddock.host.store.look(1).delivery.parked
    return parked and parked.why


async def in_a_thread(discord, lay, **how):
    """A table that has yet to start, and its thread's parent."""
    table = lay()
    parent, table.channel = table.channel, discord.channels.add_thread(table.channel, **how)
    return table, parent


async def announce_role(discord, guild, *, lacking=()):
    (everyone,) = payloads.guild(guild, [], [])["roles"]
    everyone["permissions"] = str(int(everyone["permissions"]) & ~payloads.bits(*lacking))
    await discord.gateway.dispatch("GUILD_ROLE_UPDATE", {"guild_id": str(guild), "role": everyone})


async def test_a_game_goes_on_when_a_role_is_mended(discord, paddock, table):
    ann, bo = table.users
    await announce_role(discord, table.channel.guild, lacking=["attach_files"])
    await table.slash(ann, "move", choice="take")
    discord.faults.plan(POST, Failure(403, 50013))
    await table.slash(ann, "move", choice="take")
    assert await soon(lambda: why_parked(paddock)) == "forbidden"
    await announce_role(discord, table.channel.guild)
    assert (await table.calls(bo)).is_board


async def test_a_game_goes_on_when_the_bot_is_given_a_role(discord, paddock, table):
    discord.faults.plan(POST, Failure(403, 50013))
    await table.turn(table.users[0])
    await soon(lambda: why_parked(paddock))
    given = payloads.member(BOT) | {"guild_id": str(table.channel.guild), "roles": ["7"]}
    await discord.gateway.dispatch("GUILD_MEMBER_UPDATE", given)
    await table.calls(table.users[1])


@pytest.mark.parametrize("still_denied", [(), ("send_messages",)])
async def test_a_game_goes_on_when_its_threads_parent_is_mended(discord, paddock, lay, still_denied):
    table, parent = await in_a_thread(discord, lay)
    await table.start()
    discord.channels.deny(parent, "send_messages_in_threads", *still_denied)
    await table.turn(table.users[0])
    assert await soon(lambda: why_parked(paddock)) == "forbidden"
    discord.channels.deny(parent, *still_denied)
    await table.calls(table.users[1])
    await soon(lambda: not why_parked(paddock))


@pytest.mark.parametrize("stays_archived", [False, True])
async def test_a_game_goes_on_when_its_thread_is_unlocked(discord, paddock, lay, stays_archived):
    table, _ = await in_a_thread(discord, lay)
    await table.start()
    discord.channels.change(table.channel, archived=True, locked=True)
    assert await soon(lambda: why_parked(paddock)) == "locked"
    discord.channels.change(table.channel, archived=stays_archived, locked=False)
    await soon(lambda: len(table.boards) == 2 and not why_parked(paddock))
    assert not table.channel.archived


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 160005), (400, 160006), (400, 200000)])
async def test_a_mend_that_the_bot_never_hears_of_is_found_within_an_hour(club, status, code):
    await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    await club.turn(club.ann)
    await club.wait(4 * HOUR)
    tries = len(club.sent())
    while len(club.sent()) == tries:  # The worst moment for a mend is just after a try.
        await club.wait(5 * MINUTE)
    assert club.look().delivery.parked
    assert len({post["nonce"] for post in club.sent()}) == 2
    assert status != 403 or tries < 12
    club.env.backend.faults.clear()
    await club.wait(HOUR - 5 * MINUTE)
    assert not club.look().delivery.parked
    assert club.pings()[-1] == {club.bo.id}
    assert club.game().deadline(1) > club.now + DAY - HOUR


async def test_a_game_parked_by_a_post_that_is_no_longer_true_is_still_tried(club):
    await club.start(people=3)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await club.slash(club.bo, "away", days=1)
    assert club.look().delivery.parked
    await club.slash(club.bo, "away", days=0)
    async with club.editing() as edit:
        edit.delivery.outbox = [post for post in edit.delivery.outbox if post.kind != "back"]
    club.env.backend.faults.clear()
    await club.wait(HOUR)
    assert not club.look().delivery.parked
    assert "Take turn" in buttons(club.posts()[-1])


async def test_a_permission_that_is_known_to_be_missing_costs_no_requests(club):
    await club.start()
    await club.set_permissions(club.env.bot.user, attach_files=True)
    await club.turn(club.ann)
    requests = len(club.env.http_requests)
    await club.wait(DAY)
    assert club.look().delivery.parked
    assert len(club.env.http_requests) == requests


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 40333), (401, 0)])
async def test_many_failing_games_keep_to_an_allowance_of_refusals(club, monkeypatch, status, code):
    monkeypatch.setattr(link, "_REFUSALS", 6)
    monkeypatch.setattr("engine.host.delivery.RETRY_SECONDS", [MINUTE])
    await club.restart()
    channels = [club.guild.create_text_channel(f"table-{number}") for number in range(5)]
    for channel in channels:
        await club.start(channel=channel)
    club.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=None)
    for channel in channels:
        await club.turn(club.ann, channel)
    await club.wait(9 * MINUTE)
    # Those that are tried at the same moment all see the same allowance.
    assert sum(len(club.sent(channel)) - 1 for channel in channels) <= 6 + len(channels)
    club.env.backend.faults.clear()
    await club.wait(HOUR)
    assert all("Ann takes" in club.posts(channel)[-1].content for channel in channels)


async def test_no_game_opens_in_a_private_thread_until_the_bot_is_in_it(discord, paddock, lay):
    table, _ = await in_a_thread(discord, lay, kind=PRIVATE_THREAD, owner=1)
    table.channel.members |= {user.id for user in table.users}
    for command in ("play", "practice"):
        assert f"Mention <@{BOT.id}> there" in await table.slash(table.users[0], command, game="derby")
    assert await paddock.host.db.read("SELECT * FROM games") == []
    discord.channels.add_member(table.channel, BOT.id)
    await table.start()


async def test_a_game_goes_on_when_the_bot_is_let_back_into_its_private_thread(discord, paddock, lay):
    table, _ = await in_a_thread(discord, lay, kind=PRIVATE_THREAD)
    table.channel.members |= {user.id for user in table.users}
    await table.start()
    table.channel.members.remove(BOT.id)
    await table.turn(table.users[0])
    assert await soon(lambda: why_parked(paddock)) == "forbidden"
    discord.channels.add_member(table.channel, BOT.id)
    await table.calls(table.users[1])


async def test_a_game_moves_only_to_where_the_bot_and_every_player_can_be(discord, table):
    (ann, bo), hidden = table.users, discord.add_channel()
    discord.channels.deny(hidden, "view_channel", to=bo)
    assert "Bo cannot see" in await table.slash(ann, "admin move", channel=hidden)
    private = discord.channels.add_thread(table.channel, kind=PRIVATE_THREAD, owner=ann.id)
    assert f"Mention <@{BOT.id}> there" in await table.slash(ann, "admin move", channel=private)
    discord.channels.add_member(private, BOT.id)
    assert "Bo cannot see" in await table.slash(ann, "admin move", channel=private)
    discord.channels.add_member(private, bo.id)
    discord.channels.change(private, locked=True)
    assert "locked" in await table.slash(ann, "admin move", channel=private)
    assert not discord.messages.public[hidden.id] and not discord.messages.public[private.id]
    discord.channels.change(private, locked=False)
    assert "goes on in" in await table.slash(ann, "admin move", channel=private)
    table.channel = private
    await table.calls(ann)
