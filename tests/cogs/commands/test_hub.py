import discord
import pytest

from cogs.runtime.hubs import CHECK_EVERY, REST
from data import hubs, privacy
from engine.host.clocks import HOUR
from tests.cogs.club import buttons, text
from tests.loopback import spec


@pytest.fixture(params=["text", "forum"])
async def hub(request, club):
    """Its channel, and where its post is."""
    channel = getattr(club.guild, f"create_{request.param}_channel")("hub")
    await club.slash(club.admin, "admin hub", channel=channel)
    return channel, channel.threads[0] if request.param == "forum" else channel


def _edits(club, post):
    return sum(
        call.method == "PATCH" and call.path.endswith(f"messages/{post.id}")
        for call in club.env.http_requests
    )


async def test_a_newcomer_gets_from_the_post_to_a_seat_and_the_next_joins_from_it(club, hub):
    channel, home = hub
    post = club.post_with("Find a game", home)
    assert {"Practice", "My turns"} < set(buttons(post))
    finder = (await club.ann.click(post, label="Find a game")).response
    await club.ann.select(finder, ["brisk"])
    await club.ann.click(finder, label="Derby")
    await club.wait(REST)
    assert "Ann · 3 seats free" in text(post)
    assert "8 hours a turn" in text(post)
    assert (await club.bo.click(post, label="Join")).ephemeral
    await club.slash(club.cy, "find", game="derby", pace="brisk")
    assert club.game(channel.threads[-1]).users == [club.ann.id, club.bo.id, club.cy.id]


async def test_a_game_opened_in_the_hub_gets_a_thread_and_its_result_one_line(club, hub):
    channel, home = hub
    await club.slash(club.ann, "play", home, game="pebbles")
    thread = channel.threads[-1]
    offer = (await club.slash(club.bo, "play", home, game="pebbles")).response
    await club.bo.click(offer, label="Join")
    await club.press(club.bo, "Start", thread)
    await club.play_out(thread)
    await club.restart()
    await club.wait(3 * CHECK_EVERY)
    post, line = (message for message in club.posts(home) if not message.is_system())
    assert text(line).startswith(f"🏁 **Pebbles 1** in {thread.mention}: 🥇")
    assert "### Leaders\n1st" in text(post)


async def test_the_post_comes_back_when_it_is_deleted(club, hub):
    channel, home = hub
    club.env.backend.delete_message(home.id, club.post_with("Find a game", home).id)
    await club.wait(CHECK_EVERY + 1)
    assert sum("Find a game" in buttons(post) for post in club.posts(home)) == 1
    if home is not channel:
        club.env.backend.delete_channel(home.id)
        await club.wait(CHECK_EVERY + 1)
        (again,) = channel.threads
        assert club.post_with("Find a game", again)


async def test_edits_and_pings_come_at_a_bounded_rate(club):
    role = club.guild.create_role("Players", mentionable=True)
    await club.slash(club.admin, "admin hub", channel=club.channel, role=role)
    post = club.post_with("Find a game")
    for member, pace in zip(club.members, ("day", "brisk", "relaxed", "none"), strict=False):
        await club.slash(member, "find", game="derby", pace=pace)
    await club.wait(REST)
    assert (_edits(club, post), text(post).count("seats free")) == (1, 4)

    def pings():
        return [
            sent["allowed_mentions"]["roles"] for sent in club.sent() if "roles" in sent["allowed_mentions"]
        ]

    await club.slash(club.ann, "find", game="rally")
    await club.wait(HOUR)
    assert pings() == [[role.id]]
    await club.slash(club.ann, "find", game="rally", pace="brisk")
    await club.wait(REST)
    assert len(pings()) == 2


async def test_the_hub_tells_nothing_of_a_channel_that_some_cannot_see(club):
    hub = club.guild.create_text_channel("hub")
    await club.slash(club.admin, "admin hub", channel=hub)
    await club.set_permissions(club.cy, view_channel=True)
    await club.slash(club.ann, "play", game="pebbles", options="heap=4")
    await club.wait(REST)
    assert "Pebbles" not in text(club.post_with("Find a game", hub))
    await club.press(club.bo, "Join")
    await club.press(club.bo, "Start")
    await club.play_out()
    await club.wait(REST)
    assert len(club.sent(hub)) == 1


async def test_members_take_and_drop_the_role_only_if_it_is_good_for_nothing_else(club):
    roles = club.env.backend.get_guild(club.guild.id).roles
    owner = club.guild.add_member(club.guild.owner)
    players = club.guild.create_role("Players", mentionable=True)
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    top = next(role for role in roles.values() if role.managed)
    club.env.backend.edit_role(club.guild.id, top.id, {"position": 50})
    for admin, role, why in [
        (owner, mods, "permissions of its own"),
        (club.admin, players, "who can manage"),
    ]:
        assert why in text(await club.slash(admin, "admin hub", channel=club.channel, role=role))
        assert "Ping me for new tables" not in buttons(club.post_with("Find a game"))
    await club.slash(owner, "admin hub", role=players)
    for has_it in (True, False):
        await club.press(club.ann, "Ping me for new tables")
        assert (players.id in club.env.backend.get_member(club.guild.id, club.ann.id).role_ids) == has_it
    await club.slash(club.ann, "find", game="derby")
    await club.wait(REST)
    assert f"<@&{players.id}>" in text(club.post_with("Join"))
    if spec.SPEC:
        assert not spec.faults((call.method, call.path, call.json) for call in club.env.http_requests)


async def test_a_deleted_hub_is_explained_and_tables_open_where_they_are_asked_for(club, hub):
    club.env.backend.delete_channel(hub[0].id)
    await club.wait(1)
    assert "hub was deleted" in text(await club.slash(club.ann, "find", game="derby"))
    assert club.game(club.channel.threads[0]).users == [club.ann.id]
    assert "was deleted" in text(await club.slash(club.admin, "admin hub"))
    await club.slash(club.admin, "admin hub", channel=club.channel)
    assert "Derby 1" in text(club.post_with("Find a game"))


async def test_a_hub_needs_its_permissions_and_catches_up_when_they_return(club):
    bot = club.env.bot.user
    await club.set_permissions(bot, create_public_threads=True)
    assert "Create Public Threads" in text(await club.slash(club.admin, "admin hub", channel=club.channel))
    assert hubs.of(club.host.db, club.guild.id) is None
    await club.set_permissions(bot)
    await club.slash(club.admin, "admin hub", channel=club.channel)
    await club.set_permissions(bot, send_messages=True)
    other = club.guild.create_text_channel("other")
    await club.start(channel=other, options="heap=4")
    await club.play_out(other)
    await club.wait(HOUR)
    assert "**Send Messages**" in text(await club.slash(club.admin, "admin hub"))
    await club.set_permissions(bot)
    await club.wait(HOUR / 2)
    assert "🏁 **Pebbles 1**" in text(club.posts()[-1])


async def test_moving_or_removing_the_hub_takes_its_post_down_and_erasure_takes_its_record(club):
    other = club.guild.create_text_channel("other")
    for channel in (club.channel, club.channel, other):
        await club.slash(club.admin, "admin hub", channel=channel)
    assert [sum(bool(buttons(post)) for post in club.posts(c)) for c in (club.channel, other)] == [0, 1]
    await club.slash(club.admin, "admin hub", remove=True)
    assert not (await club.slash(club.ann, "play", other, game="derby")).ephemeral
    await club.slash(club.admin, "admin hub", channel=club.channel)
    while await privacy.erase_server(club.host.db, club.guild.id):
        pass
    assert hubs.of(club.host.db, club.guild.id) is None
