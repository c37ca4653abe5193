"""Getting a game, where it takes what simcord lacks: presses at one instant, and the rules of threads."""

import asyncio

from tests.loopback import audit, payloads
from tests.loopback.faults import Failure
from tests.loopback.finders import tables, told
from tests.loopback.interactions import ANSWER
from tests.loopback.payloads import User
from tests.loopback.process import Bot, until
from tests.loopback.routes import OPEN_THREAD
from tests.loopback.server import Discord

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ida", "Jo", "Kit", "Lou")
CROWD = [User(number, name) for number, name in enumerate(NAMES, 1001)]
ANN, BO = CROWD[:2]


class Server:
    def __init__(self, discord, database, guild, kind=payloads.TEXT):
        self.discord, self.database, self.guild = discord, database, guild
        self.channel = discord.add_channel(guild, kind)

    @property
    def tables(self):
        return tables(self.database, self.guild)

    @property
    def threads(self):
        return self.discord.channels.active_threads(self.guild)

    async def slash(self, user, name, channel=None, /, **options):
        return await told(self.discord.slash(user, channel or self.channel, name, **options), seconds=60)

    async def post(self, action, channel=None):
        return await until(lambda: self.discord.messages.newest((channel or self.channel).id, action))

    async def press(self, user, message, action, channel=None):
        asked = self.discord.press(user, channel or self.channel, message, message.controls(action)[0])
        return await told(asked, seconds=60)


async def twelve_at_one_instant_fill_three_tables(server):
    await asyncio.gather(*(server.slash(user, "find", game="derby") for user in CROWD))
    await until(lambda: not audit.backlog(server.database))
    assert [(game.phase, len(game.users)) for game in server.tables] == [("running", 4)] * 3
    assert {game.place.channel for game in server.tables} == {thread.id for thread in server.threads}
    for thread in server.threads:
        assert thread.archive_after == 7 * 24 * 60
        assert len(server.discord.messages.boards(thread.id)) == 1
    await until(lambda: all(thread.name.count(",") == 3 for thread in server.threads))


async def presses_at_one_instant_fill_a_lobby_and_its_rematch(server):
    await server.slash(ANN, "play", game="derby")
    lobby = await server.post("join")
    await asyncio.gather(*(server.press(user, lobby, "join") for user in CROWD[1:6]))
    await server.post("turn")
    await until(lambda: "has started" in lobby.text and not lobby.controls("join"))
    players = [user for user in CROWD if user.id in server.tables[0].users]
    await server.slash(ANN, "admin end")
    last = await server.post("rematch")
    await asyncio.gather(*(server.press(user, last, "rematch") for user in players))
    _, rematch = server.tables
    assert (rematch.phase, sorted(rematch.users)) == ("running", [user.id for user in players])


async def a_double_tap_and_a_repeated_request_make_one_thread(server):
    await server.slash(ANN, "practice", game="derby")
    offer = (await server.discord.slash(BO, server.channel, "play", game="derby")).message
    server.discord.faults.plan(OPEN_THREAD, "late 500")
    await asyncio.gather(*(server.press(BO, offer, "inthread") for _ in range(2)))
    (thread,) = server.threads
    assert [game.place.channel for game in server.tables] == [server.channel.id, thread.id]
    assert len(server.discord.channels.threads(server.guild)) == 2  # The twin is archived.


async def an_expired_play_leaves_no_unseen_lobby(server):
    server.discord.faults.plan(ANSWER, Failure(404, 10062))
    await server.discord.slash(ANN, server.channel, "play", game="derby")
    assert "Ann" in (await server.post("join")).text


async def the_thread_cap_is_explained_and_keeps_the_seats(server):
    server.discord.channels.thread_cap = 0
    for user in (ANN, BO):
        assert "too many active threads. Your seat is kept" in await server.slash(user, "find", game="derby")
    said = await server.slash(ANN, "play", game="derby", private=True)
    server.discord.channels.thread_cap = 1000
    assert "could not open a thread: the server has too many active threads" in said
    assert [(game.phase, game.users) for game in server.tables] == [
        ("lobby", [ANN.id, BO.id]),
        ("over", [ANN.id]),
    ]


async def private_threads_let_in_the_invited_and_need_the_bot(server):
    await server.slash(ANN, "play", game="derby", private=True, invite=BO)
    (thread,) = server.threads
    assert (thread.kind, thread.members) == (payloads.PRIVATE_THREAD, {payloads.BOT.id, ANN.id, BO.id})
    assert (await server.post("decline", thread)).pinged == {BO.id}
    theirs = server.discord.channels.add_thread(server.channel, kind=payloads.PRIVATE_THREAD, owner=ANN.id)
    assert "not in that private thread" in await server.slash(ANN, "play", theirs, game="derby")


async def an_announcement_channel_has_public_threads_only(server):
    assert "only in ordinary text channels" in await server.slash(ANN, "play", game="derby", private=True)
    await server.slash(ANN, "find", game="derby")
    assert [thread.kind for thread in server.threads] == [payloads.ANNOUNCEMENT_THREAD]


async def a_forum_hub_reopens_its_archived_post(server):
    text = server.discord.add_channel(server.guild)
    await server.slash(ANN, "admin hub", text, channel=server.channel)
    (home,) = await until(lambda: server.threads)
    post = await server.post("find", home)
    server.discord.channels.change(home, archived=True)
    await server.slash(BO, "find", text, game="rally")
    await server.slash(ANN, "admin hub", text)  # Or it would rest for half a minute.
    await until(lambda: post.controls("join"))
    assert [thread.parent for thread in server.threads] == [server.channel.id] * 2


SCENES = {
    twelve_at_one_instant_fill_three_tables: payloads.TEXT,
    presses_at_one_instant_fill_a_lobby_and_its_rematch: payloads.TEXT,
    a_double_tap_and_a_repeated_request_make_one_thread: payloads.TEXT,
    the_thread_cap_is_explained_and_keeps_the_seats: payloads.TEXT,
    private_threads_let_in_the_invited_and_need_the_bot: payloads.TEXT,
    an_announcement_channel_has_public_threads_only: payloads.ANNOUNCEMENTS,
    a_forum_hub_reopens_its_archived_post: payloads.FORUM,
    an_expired_play_leaves_no_unseen_lobby: payloads.TEXT,
}


async def test_getting_a_game(tmp_path):
    """One process plays every scene, each in a server of its own, because starting it is most of the cost."""
    database = tmp_path / "paddock.db"
    async with Discord.open() as discord:
        servers = [Server(discord, database, n << 41, kind) for n, kind in enumerate(SCENES.values(), 1)]
        async with Bot.running(discord, database, animations="off") as bot:
            for scene, server in zip(SCENES, servers, strict=True):
                assert " ERROR " not in bot.log
                await scene(server)
