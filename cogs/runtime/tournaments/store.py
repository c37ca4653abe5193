"""Opens a tournament to be changed."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord
import msgspec

from cogs.runtime.tasks import now
from data import games, tournaments
from data.database import Database
from engine.club.tournaments import entries, progress
from engine.club.tournaments.hosted import HostedTournament, settle
from engine.club.tournaments.model import Table, Tournament
from engine.host.edit import GameEdit

log = logging.getLogger(__name__)

_AFTER_THE_PODIUM = 15  # Seconds before the next edition posts its card.


@dataclass
class TournamentEdit:
    hosted: HostedTournament
    new_game: tuple[Table, GameEdit] | None = None  # Saved in the same transaction.


def _new(tournament: Tournament, guild: int, channel: int) -> HostedTournament:
    return HostedTournament(tournament, guild, channel, nonce_prefix=secrets.token_hex(6))


class TournamentStore:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client, self._db = client, db
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def create(self, tournament: Tournament, guild: int, channel: int) -> HostedTournament:
        hosted = _new(tournament, guild, channel)
        async with self._db.transaction() as tx:
            await tournaments.insert(tx, hosted, now())
        self.announce(hosted.id)
        return hosted

    def look(self, number: int) -> HostedTournament:
        return tournaments.load(self._db, number)

    @asynccontextmanager
    async def edit(self, number: int) -> AsyncIterator[TournamentEdit]:
        """The change is on disk when the block ends. If the block raises, nothing has changed."""
        async with self._locks.setdefault(number, asyncio.Lock()):
            hosted = self.look(number)
            before, was_over = msgspec.json.encode(hosted), hosted.tournament.phase == "over"
            edit = TournamentEdit(hosted)
            yield edit
            settle(hosted, was_over=was_over)
            if edit.new_game or msgspec.json.encode(hosted) != before:
                await self._save(edit, has_just_ended=hosted.tournament.phase == "over" and not was_over)

    async def _save(self, edit: TournamentEdit, *, has_just_ended: bool) -> None:
        hosted, following = edit.hosted, None
        if has_just_ended and (
            edition := progress.next_edition(hosted.tournament, secrets.token_hex(16), now())
        ):
            following = _new(edition, hosted.guild, hosted.channel)
            following.retry_at = now() + _AFTER_THE_PODIUM
        async with self._db.transaction() as tx:
            if edit.new_game:
                table, game = edit.new_game
                await games.insert(tx, game)
                table.game = game.game.id
            await tournaments.save(tx, hosted, now())
            if following:
                await tournaments.insert(tx, following, now())
        if following:
            self.announce(following.id)

    def announce(self, number: int) -> None:
        """For `on_tournament_changed`: the director should look at it."""
        self._client.dispatch("tournament_changed", number)

    async def forget(self, user: int) -> None:
        for number in await tournaments.naming(self._db, user):
            try:
                async with self.edit(number) as edit:
                    entries.forget(edit.hosted.tournament, user)
            except tournaments.Damaged:
                log.warning("Tournament %d is damaged and names a player to forget, so it is erased.", number)
                await tournaments.write_off(self._db, number)
            else:
                self.announce(number)
