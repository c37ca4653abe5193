"""Keeps each server's hub true: its one post, its lines of results, and its pings for new tables."""

import asyncio
import logging
from contextlib import suppress
from hashlib import blake2b
from itertools import islice

import discord
from discord.ext import commands

from cogs.runtime import places, tables, threads
from cogs.runtime.host import Host
from cogs.runtime.link import TROUBLE, failure_of
from cogs.runtime.tasks import Alarm, now
from cogs.ui import hub as hub_ui
from cogs.ui.controls import Message
from data import games, hubs
from data.hubs import Hub, News
from data.standings import ladders, seasons
from data.standings.ladders import Ladder
from data.standings.ratings import ALL_GAMES
from engine.host import lobby
from engine.host.clocks import DAY, HOUR, MINUTE
from engine.host.hosted import HostedGame

log = logging.getLogger(__name__)

REST = 30  # Seconds between two visits to one hub.
PING_EVERY = HOUR
CHECK_EVERY = HOUR  # Discord does not tell the bot when its post is deleted.
_REST_IN_TROUBLE = 15 * MINUTE
_RESULTS_A_VISIT, _LOBBIES_A_VISIT = 3, 50
_TABLES_SHOWN, _LEADERS_SHOWN = 5, 3
_AT_ONCE = 4
_BUSY = 0.7  # Of the limit on requests. Above it, boards go first.
_MESSAGE_GONE, _THREAD_GONE, _ARCHIVED, _EDITED_TOO_OFTEN = 10008, 10003, 50083, 30046


class Hubs(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host
        self._alarm = Alarm(host.tasks, self._visit_due)

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_game_listed")
    @commands.Cog.listener()
    async def on_hub_changed(self, *_: object) -> None:
        self._alarm.set(hubs.next_due(self.host.db))

    async def _visit_due(self) -> float | None:
        if not self.host.client.is_ready():  # Every channel would look deleted.
            return None
        if self.host.link.pacer.load >= _BUSY:
            return now() + REST
        await asyncio.gather(*map(self._visit, hubs.due(self.host.db, now(), _AT_ONCE)))
        return hubs.next_due(self.host.db)

    async def _visit(self, guild: int) -> None:
        if (hub := hubs.of(self.host.db, guild)) is None:
            return
        visit, rest, look_again = _Visit(self.host, hub), REST, CHECK_EVERY
        try:
            await visit.run()
        except TROUBLE as error:
            log.warning("The hub of server %d could not post (%r), and will try again.", guild, error)
            failure = failure_of(error)
            if failure != "passing":
                hub.post.trouble = "refused" if failure == "text" or failure == "file" else failure
            look_again = REST
        except Exception:
            log.exception("The hub of server %d failed, and will be tried again.", guild)
            rest = _REST_IN_TROUBLE
        if hub.post.trouble:
            rest = look_again = _REST_IN_TROUBLE
        await hubs.save(self.host.db, hub, visit.told, now() + rest, now() + look_again)


class _Visit:
    """Changes `hub.post` and `told` as it goes, so that what was done before a failure is saved too."""

    def __init__(self, host: Host, hub: Hub) -> None:
        self.host, self.hub, self.post = host, hub, hub.post
        self.told: list[News] = []

    async def run(self) -> None:
        channel = self.host.client.get_channel(self.hub.choice.channel)
        if not isinstance(channel, threads.Parent):
            self.post.trouble = "deleted"
            guild = self.host.client.get_guild(self.hub.guild)
            if guild and not guild.unavailable:  # Or its news would pile up for ever.
                for results in (False, True):
                    self.told += hubs.news(self.host.db, guild.id, results=results, limit=_LOBBIES_A_VISIT)
            return
        if places.missing_for_hub(channel):
            self.post.trouble = "forbidden"
            return
        self.post.trouble = None
        await self._keep_post(channel)
        await self._ping(channel)
        await self._tell_results(channel)

    async def _keep_post(self, channel: threads.Parent) -> None:
        post, db = self.post, self.host.db
        lobbies = tables.listed(self.host.store, channel.guild.id, tables.shown_in(channel), lobbies=True)
        unfilled = (game for game in islice(lobbies, _LOBBIES_A_VISIT) if lobby.free_seats(game))
        shown = list(islice((game for game in unfilled if game.place.channel), _TABLES_SHOWN))
        season = await seasons.look(db, channel.guild.id, now())
        ladder = Ladder(season.guild, season.number, ALL_GAMES)
        leaders = (await ladders.page(db, ladder, 0, _LEADERS_SHOWN, user=0)).rungs
        try:
            await self._show(channel, hub_ui.post(self.hub.choice, shown, leaders))
        except discord.HTTPException as error:
            if error.code == _EDITED_TOO_OFTEN:
                await self.host.link.find(self._message().delete())
                post.message, post.losses = None, post.losses + 1
                await self._show(channel, hub_ui.post(self.hub.choice, shown, leaders))
            elif failure_of(error) == "text":  # The server's AutoMod dislikes a name.
                await self._show(channel, hub_ui.post(self.hub.choice, [], [], plain=True))
            else:
                raise

    async def _show(self, channel: threads.Parent, view: discord.ui.LayoutView) -> None:
        post, digest = self.post, _digest([item.to_component_dict() for item in view.children])
        if post.message and post.digest == digest and now() < post.edited_at + CHECK_EVERY:
            return
        try:
            await (self._edit(view) if post.message else self._create(channel, view))
        except discord.HTTPException as error:
            if error.code not in (_MESSAGE_GONE, _THREAD_GONE):
                raise
            post.message, post.losses = None, post.losses + 1
            if error.code == _THREAD_GONE:
                post.channel = None
            await self._create(channel, view)
        post.digest, post.edited_at = digest, now()

    def _channel(self) -> discord.PartialMessageable:
        return self.host.client.get_partial_messageable(self.post.channel or 0, guild_id=self.hub.guild)

    def _message(self) -> discord.PartialMessage:
        return self._channel().get_partial_message(self.post.message or 0)

    async def _edit(self, view: discord.ui.LayoutView) -> None:
        link = self.host.link
        try:
            await link.request(self._message().edit(view=view))
        except discord.HTTPException as error:
            if error.code != _ARCHIVED:
                raise
            await link.request(link.client.http.edit_channel(self._channel().id, archived=False))
            await link.request(self._message().edit(view=view))

    async def _create(self, channel: threads.Parent, view: discord.ui.LayoutView) -> None:
        post, link = self.post, self.host.link
        if isinstance(channel, discord.ForumChannel) and post.channel is None:
            if earlier := await threads.opened_earlier(link, channel, hub_ui.TITLE):
                post.channel = post.message = earlier[0].id  # A forum post's first message shares its id.
                await threads.discard_twins(link, earlier[0], earlier)
                await self._edit(view)
                return
            thread, first = await link.request(
                channel.create_thread(name=hub_ui.TITLE, view=view, auto_archive_duration=threads.A_WEEK)
            )
            post.channel, post.message = thread.id, first.id
            await threads.discard_twins(link, thread, [])
            return
        post.channel = post.channel or channel.id
        post.message = await self._send({"view": view}, "post", post.losses)
        if channel.permissions_for(channel.guild.me).pin_messages:
            with suppress(*TROUBLE):
                await link.request(self._message().pin())

    async def _send(self, message: Message, *what: object) -> int:
        nonce = _digest([self.hub.choice.channel, self.post.since, *what])
        return (await self.host.link.request(self._channel().send(**message, nonce=nonce))).id

    def _public_game(self, channel: threads.Parent, news: News) -> HostedGame | None:
        with suppress(games.Damaged):
            game = self.host.store.look(news.game).game
            if game.place.home and tables.shown_in(channel)(game.place.home):
                return game
        return None

    async def _ping(self, channel: threads.Parent) -> None:
        """For the newest table that still has room. The others are in the post."""
        opened = hubs.news(self.host.db, self.hub.guild, results=False, limit=_LOBBIES_A_VISIT)
        role = channel.guild.get_role(self.hub.choice.role or 0)
        if role and now() >= self.post.pinged_at + PING_EVERY:
            newest_first = (self._public_game(channel, news) for news in reversed(opened))
            if game := next((game for game in newest_first if game and lobby.free_seats(game)), None):
                mentions = discord.AllowedMentions(everyone=False, users=False, roles=[role])
                message = hub_ui.new_table(game, role.id) | {"allowed_mentions": mentions}
                await self._send(message, "table", game.id)
                self.post.pinged_at = now()
        self.told += opened

    async def _tell_results(self, channel: threads.Parent) -> None:
        for news in hubs.news(self.host.db, self.hub.guild, results=True, limit=_RESULTS_A_VISIT):
            game = self._public_game(channel, news)
            if game and game.result and game.result.at > now() - DAY:
                try:
                    await self._send({"content": hub_ui.result(game)}, "result", game.id)
                except discord.HTTPException as error:
                    if failure_of(error) != "text":
                        raise
            self.told.append(news)


def _digest(facts: object) -> str:
    return blake2b(repr(facts).encode(), digest_size=12).hexdigest()
