"""Keeps a tournament's card true, and sends its news in order."""

import asyncio
import logging

import discord

from cogs.runtime import pictures
from cogs.runtime.delivery import mentions_of
from cogs.runtime.host import Host
from cogs.runtime.link import TROUBLE, Failure, failure_of
from cogs.runtime.tasks import now
from cogs.ui.tournaments import cards, news, standings
from data import settings
from engine.club.tournaments import progress
from engine.club.tournaments.hosted import HostedTournament, News
from engine.host.people import Place
from render.boards import podium_png
from render.standings.tournament import tournament_png

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE = 10008


async def deliver(host: Host, number: int) -> HostedTournament:
    """Does all that Discord will take now. Returns the tournament as that leaves it."""
    while (hosted := host.tournaments.look(number)).retry_at <= now():
        try:
            if hosted.may_edit_card(now()):
                await _show_card(host, hosted)
            elif hosted.outbox:
                await _send(host, hosted, hosted.outbox[0])
            else:
                break
        except TROUBLE as error:
            log.warning("Tournament %d could not post (%r), and will try again.", number, error)
            await _note_failure(host, number, failure_of(error))
    return hosted


async def page_of(hosted: HostedTournament, number: int = 0, asker: int | None = None) -> standings.Page:
    """A large field's tie-breaks take too long for the event loop."""
    return await asyncio.to_thread(standings.page, hosted, number, asker)


async def picture_of(page: standings.Page, queue: pictures.DrawingQueue) -> discord.File | None:
    alt = standings.text(page, markdown=False)
    return await queue.draw("standings.png", alt, tournament_png, *standings.drawn(page))


def _channel(host: Host, hosted: HostedTournament) -> discord.PartialMessageable:
    return host.link.channel(Place(hosted.guild, hosted.channel))


async def _show_card(host: Host, hosted: HostedTournament) -> None:
    page = await page_of(hosted) if hosted.tournament.tables and not hosted.is_plain else None
    picture = await picture_of(page, pictures.for_posts) if page else None
    view, files = cards.public(hosted, page, picture, now()), [picture] if picture else []
    channel = _channel(host, hosted)
    try:
        if hosted.card:
            request = channel.get_partial_message(hosted.card).edit(view=view, attachments=files)
        else:
            request = channel.send(view=view, files=files, nonce=f"{hosted.nonce_prefix}c{hosted.cards_lost}")
        shown = await host.link.request(request)
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE:
            raise
        shown = None
    async with host.tournaments.edit(hosted.id) as edit:
        if shown:
            # After a lost answer, the nonce brings back a card that was worded from an earlier state.
            may_be_old = not hosted.card and (hosted.failures or hosted.tournament.entrants)
            edit.hosted.card_shown(shown.id, "" if may_be_old else hosted.digest, now())
        else:
            edit.hosted.card, edit.hosted.cards_lost = None, hosted.cards_lost + 1


async def _send(host: Host, hosted: HostedTournament, post: News) -> None:
    page, podium = await page_of(hosted), None
    if post.kind == "ended" and hosted.winners and not hosted.is_plain:
        alt, drawn = standings.podium(page)
        podium = await pictures.for_posts.draw("podium.png", alt, podium_png, *drawn)
    told = news.concerned(post, page)
    awake = [user for user in told if _is_awake(host, hosted, user)]
    await host.link.request(
        _channel(host, hosted).send(
            view=news.message(post, page, told, podium),
            files=[podium] if podium else [],
            allowed_mentions=mentions_of(awake),
            nonce=f"{hosted.nonce_prefix}{post.number}",
        )
    )
    async with host.tournaments.edit(hosted.id) as edit:
        edit.hosted.outbox = [waiting for waiting in edit.hosted.outbox if waiting.number != post.number]
        edit.hosted.failures = 0


def _is_awake(host: Host, hosted: HostedTournament, user: int) -> bool:
    """As at the tables, quiet hours do not apply to a tournament that is played at one sitting."""
    moment, hours = now(), settings.preferences(host.db, user).hours
    return hosted.tournament.terms.each_game.is_live or hours.after(moment, 0) == moment


async def _note_failure(host: Host, number: int, failure: Failure) -> None:
    if failure == "deleted":  # With nowhere for its threads, no further round could be played.
        async with host.tournaments.edit(number) as edit:
            if edit.hosted.tournament.phase != "over":
                progress.cancel(edit.hosted.tournament, now())
    async with host.tournaments.edit(number) as edit:
        hosted = edit.hosted
        if failure == "deleted":
            hosted.give_up_posting()
        elif failure in ("file", "text") and not hosted.is_plain:
            hosted.is_plain = True
        else:
            hosted.failed(now())
