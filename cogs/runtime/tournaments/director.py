"""Moves tournaments on: reads their tables' results, opens rounds, and starts each table's game.

Every step works from the database, so whatever a crash cuts short is simply done at the next look.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from discord.ext import commands

from cogs.runtime.host import Host, new_seed
from cogs.runtime.tasks import Alarm, now
from cogs.runtime.tournaments import posting
from data import games, lists, settings, tournaments
from engine.club.tournaments import calendar, progress
from engine.club.tournaments import games as tables
from engine.club.tournaments.hosted import HostedTournament, advance
from engine.club.tournaments.model import Table, Tournament
from engine.core.errors import Refused
from engine.host.clocks import HOUR
from engine.host.hosted import HostedGame

log = logging.getLogger(__name__)

_PATIENCE = 30  # Seconds to wait for one table's first board before opening the next.
_OWN_SHARE, _BREATHER = 0.5, 0.25  # Above that share of the limit on requests, wait this long between tables.
_GIVE_UP_AFTER = HOUR


class Director(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host
        self._alarms: dict[int, Alarm] = {}  # One for each, so that a slow channel holds up no other.

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        for number in await tournaments.busy(self.host.db):
            await self.on_tournament_changed(number)

    @commands.Cog.listener()
    async def on_game_listed(self, game: HostedGame) -> None:
        if game.terms.tournament:
            await self.on_tournament_changed(game.terms.tournament)

    @commands.Cog.listener()
    async def on_tournament_changed(self, number: int) -> None:
        if number not in self._alarms:
            self._alarms[number] = Alarm(self.host.tasks, partial(self._tend, number))
        self._alarms[number].set(now())

    async def _tend(self, number: int) -> float | None:
        """Returns when to look again."""
        try:
            due = None if self.host.store.uptime.is_down else await self._work_on(number)
        except Refused as refusal:  # Trying again would not mend it.
            log.warning("Tournament %d cannot go on: %s", number, refusal)
            due = None
        if due is None and self._alarms[number].set_for is None:
            del self._alarms[number]
        return due

    async def _work_on(self, number: int) -> float | None:
        host = self.host
        async with host.tournaments.edit(number) as edit:
            await self._take_step(edit.hosted)
        has_opened = False
        while not host.tasks.closing and await self._open_a_table(number):
            has_opened = True
        if has_opened or host.tasks.closing:
            return now()  # Once more, to learn the new threads before linking to them.
        return (await posting.deliver(host, number)).due(now())

    async def _take_step(self, hosted: HostedTournament) -> None:
        tournament = hosted.tournament
        seated = set(tournament.active)
        await self._read_results(tournament)
        due = calendar.next_step_at(tournament)
        is_due = due is not None and due <= now() and not hosted.unopened
        for table in tournament.running if is_due else ():
            with suppress(games.Damaged):
                tables.drop_the_missing(tournament, table, self.host.store.look(table.game or 0))
        if dropped := sorted(seated - set(tournament.active)):
            hosted.queue("no_shows", dropped)
        if is_due:
            await asyncio.to_thread(advance, hosted, now())

    async def _read_results(self, tournament: Tournament) -> None:
        db = self.host.db
        for table in tournament.running:
            if table.game:
                self._read_result(tournament, table, table.game)
                await asyncio.sleep(0)
        scored = {table.game: table for table in tournament.tables if table.game and table.places}
        for game in await tournaments.voided(db, list(scored)):
            progress.void(scored[game])

    def _read_result(self, tournament: Tournament, table: Table, game: int) -> None:
        """A broken game is a draw, once an admin has ended it or it is well past its date."""
        try:
            tables.follow(tournament, table, self.host.store.look(game))
            is_written_off = False
        except games.Damaged:
            is_written_off = not lists.is_open(self.host.db, game)
        if table.state == "running" and (is_written_off or now() > table.ends_by + _GIVE_UP_AFTER):
            progress.record(tournament, table, [], [])

    async def _open_a_table(self, number: int) -> bool:
        """One at a time, so that other games' presses and posts get their turn. False if none is left."""
        host = self.host
        async with host.tournaments.edit(number) as edit:
            hosted, table = edit.hosted, edit.hosted.unopened
            if table is None:
                return False
            users = [hosted.tournament.entrants[player].user for player in table.players]
            preferences = {user: settings.preferences(host.db, user) for user in users if user}
            game = tables.start_game(hosted, table, preferences, new_seed(), now())
            edit.new_game = table, game
        host.created(game)
        await asyncio.wait([host.scheduler.tend(game.game.id)], timeout=_PATIENCE)
        if host.link.pacer.load > _OWN_SHARE:
            await asyncio.sleep(_BREATHER)
        return True
