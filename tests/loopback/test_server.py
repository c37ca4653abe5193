"""The loopback Discord's own rules, as a plain discord.py client meets them."""

import asyncio
import io
from contextlib import contextmanager

import discord
import pytest
from yarl import URL

from tests.loopback import payloads, spec
from tests.loopback.payloads import BOT, User
from tests.loopback.process import until
from tests.loopback.routes import OPEN_THREAD
from tests.loopback.server import Discord

ANN = User(1 << 50, "Ann")
PUBLIC = discord.ChannelType.public_thread


@pytest.fixture
async def server(monkeypatch):
    async with Discord.open() as opened:
        monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{opened.port}/api")
        monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", URL(opened.gateway.url))
        yield opened


@pytest.fixture
def home(server):
    return server.add_channel()


@pytest.fixture
async def client(server, home):
    async with discord.Client(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01) as client:
        await client.login("token")
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection


@pytest.fixture
def channel(client, home):
    return client.get_channel(home.id)


@contextmanager
def refused(code):
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert caught.value.code == code


async def test_a_private_thread_admits_only_its_members(server, home, client):
    private = server.channels.add_thread(home, "Ours", kind=payloads.PRIVATE_THREAD, owner=5)
    with refused(50001):
        await client.get_partial_messageable(private.id).send("Hello")
    assert not await client.guilds[0].active_threads()
    server.channels.add_member(private, BOT.id)
    thread = await until(lambda: client.get_channel(private.id))
    await thread.send("Hello")
    with refused(10007):
        await thread.fetch_member(ANN.id)
    with pytest.raises(ValueError, match="would not let Ann"):
        await server.press(ANN, private, None, {"custom_id": "join", "type": 2})
    await thread.add_user(ANN)
    assert (await thread.fetch_member(ANN.id)).id == ANN.id


async def test_a_send_reopens_an_archived_thread_unless_it_is_locked(server, home, client, channel):
    thread = await channel.create_thread(name="Derby 1", type=PUBLIC)
    message = await thread.send("Board")
    await thread.edit(name="Derby 1 · Ann", archived=True)
    await until(lambda: not client.get_channel(thread.id))
    with refused(50083):
        await message.edit(content="Old board")
    await thread.send("New board")
    assert (await until(lambda: client.get_channel(thread.id))).name == "Derby 1 · Ann"
    await message.edit(content="Old board")
    server.channels.change(*server.channels.threads(home.guild), archived=True, locked=True)
    with refused(160005):
        await thread.send("Newer board")


async def test_only_active_threads_count_towards_the_cap(server, channel):
    server.channels.thread_cap = 1
    first = await channel.create_thread(name="One")
    with refused(160006):
        await channel.create_thread(name="Two")
    await first.edit(archived=True)
    await channel.create_thread(name="Two")
    with refused(160006):
        await first.send("Wake up")


async def test_each_kind_of_channel_makes_its_own_threads(server, client):
    added = [server.add_channel(kind=kind) for kind in (payloads.ANNOUNCEMENTS, payloads.FORUM)]
    news, forum = [await until(lambda c=c: client.get_channel(c.id)) for c in added]
    with refused(50024):
        await news.create_thread(name="Private")
    heard = asyncio.ensure_future(client.wait_for("thread_create"))
    assert (await news.create_thread(name="News", type=PUBLIC)).is_news()
    assert (await heard).name == "News"
    thread, first = await forum.create_thread(name="Hub", file=discord.File(io.BytesIO(b"1"), "a.png"))
    assert first.id == thread.id
    assert [message.attachments[0].filename async for message in thread.history()] == ["a.png"]
    await first.delete()
    with refused(10008):
        await first.edit(content="Gone")


async def test_a_thread_can_exist_though_its_request_failed(server, channel):
    server.faults.plan(OPEN_THREAD, "503", "late 503")
    for name in ("Never", "Made"):
        with pytest.raises(discord.DiscordServerError):
            await channel.create_thread(name=name)
    assert [(t.name, t.owner_id) for t in await channel.guild.active_threads()] == [("Made", BOT.id)]


async def test_an_edit_rebuilds_mentions_and_pings_nobody(server, home, channel):
    sent = await channel.send(
        "<@1> <@2> <@&3>", allowed_mentions=discord.AllowedMentions(users=[discord.Object(1)])
    )
    (message,) = server.messages.public[home.id].values()
    assert message.pinged == message.mentioned == {1, 3}
    await sent.edit(content="<@1> <@2>", allowed_mentions=discord.AllowedMentions.none())
    assert not message.mentioned
    edited = await sent.edit(content="<@2>", allowed_mentions=discord.AllowedMentions.all())
    assert (message.pinged, message.mentioned) == ({1, 3}, {2})
    assert [user.id for user in edited.mentions] == [2]


async def test_dms_can_be_closed_or_opened_too_fast(server, client):
    server.channels.dm_limit.block(60)
    with refused(40003):
        await client.create_dm(ANN)
    server.channels.dm_limit.block(0)
    inbox = await client.create_dm(ANN)
    await inbox.send("Your turn")
    server.channels.closed_dms.add(ANN.id)
    with refused(50007):
        await inbox.send("Your turn again")
    assert [m.text for m in server.messages.public[server.channels.dm(ANN.id).id].values()] == ["Your turn"]


async def test_a_command_works_in_a_dm(server, client):
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Say where this is")
    async def where(interaction: discord.Interaction):
        await interaction.response.send_message(f"{interaction.channel.type} {interaction.guild_id}")

    await tree.sync()
    server.patience = 60
    assert (await server.slash(ANN, server.channels.dm(ANN.id), "where")).message.text == "private None"


async def test_permissions_and_departures_show_and_are_enforced(server, home, channel):
    server.channels.deny(home, "send_messages")
    await until(lambda: not channel.permissions_for(channel.guild.me).send_messages)
    with refused(50013):
        await channel.send("Hello")
    assert (await channel.guild.fetch_member(ANN.id)).id == ANN.id
    server.departed.add((home.guild, ANN.id))
    with refused(10007):
        await channel.guild.fetch_member(ANN.id)


async def test_a_long_global_limit_says_how_long_it_lasts(server, client, channel):
    client.http.max_ratelimit_timeout = 30
    server.limit.block(600)
    with pytest.raises(discord.RateLimited) as caught:
        await channel.send("Hello")
    assert 30 < caught.value.retry_after <= 600


@pytest.mark.skipif(not spec.SPEC, reason="OPENAPI_SPEC names no copy of Discord's spec")
def test_the_spec_tells_good_requests_from_bad():
    assert not spec.faults([("POST", "/channels/1/threads", {"name": "Derby", "type": 11})])
    assert spec.faults([("POST", "/channels/1/threads", {"name": "x" * 101, "type": 11})])
    assert spec.faults([("POST", "/channels/1/messages", {"content": "Hello", "nonce": "x" * 26})])
    assert spec.faults([("POST", "/channels/1/nonsense", {})])
