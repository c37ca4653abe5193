"""Shows players their own seat: their turn, their secrets, and what they missed."""

from collections.abc import Sequence

import discord

from cogs.commands.replies import is_on_a_card, show
from cogs.runtime import pictures
from cogs.runtime.host import Host
from cogs.ui import seat as seat_ui
from cogs.ui import story, words
from cogs.ui.panel import Panel
from cogs.ui.story import Line
from data import history
from engine.core.contract import Event
from engine.host.edit import GameEdit, Page

_RECAP_TURNS = 30  # More would not fit.


def since_last_move(host: Host, edit: GameEdit, number: int) -> list[Line]:
    game = edit.game
    first, skip = game.seats[number].seen
    pages = (
        history.story(host.db, game.id, max(first, game.turns - _RECAP_TURNS), game.turns)
        if first <= game.turns
        else []
    )
    pages.append(Page(game.turns + 1, "", edit.match.events))
    if pages[0].number == first:
        pages[0] = Page(first, pages[0].heading, pages[0].events[skip:])
    return story.told(game, pages, number)[1]


def _recap(host: Host, edit: GameEdit, number: int) -> list[Line]:
    lines = since_last_move(host, edit, number)
    title = "**Since your last move**" if edit.game.seats[number].answered else "**So far**"
    return [Line(title), *lines] if lines else []


async def _hand(edit: GameEdit, number: int) -> discord.File | None:
    if seat_ui.wants_words(edit.game, number):
        return None
    return await pictures.hand(edit.game, edit.match.view(number))


async def show_turn(
    host: Host, interaction: discord.Interaction, edit: GameEdit, number: int, lead: str = ""
) -> None:
    """The decision that the seat owes, or else the seat."""
    game = edit.game
    owed = edit.match.owed(number) if number in game.clocks else None
    if owed is None:
        await show_seat(host, interaction, edit, number, lead)
        return
    is_opening = game.seats[number].seen[0] <= game.turns
    lead = words.paragraphs(lead, seat_ui.warning(edit))
    if is_opening and seat_ui.wants_words(game, number):
        lead = words.paragraphs(lead, seat_ui.position(game, pictures.view_of(game, edit.match), 2000))
    # From step to step the panel stays short enough for a phone: the hand is then in its words.
    hand = await _hand(edit, number) if is_opening or not is_on_a_card(interaction) else None
    recap = _recap(host, edit, number) if is_opening else since_last_move(host, edit, number)
    view = Panel(edit, number, owed).at("", lead, hand, recap, is_old_news=is_opening)
    await show(interaction, view, [hand] if hand else [])


async def show_seat(
    host: Host, interaction: discord.Interaction, edit: GameEdit, number: int, lead: str = ""
) -> None:
    hand = await _hand(edit, number)
    await show(
        interaction,
        seat_ui.seat(edit, number, lead, _recap(host, edit, number), hand),
        [hand] if hand else [],
    )


async def show_done(
    host: Host, interaction: discord.Interaction, edit: GameEdit, number: int, receipt: Sequence[Event]
) -> None:
    """After the last answer of a turn. If a board follows, it tells the story."""
    own = story.lines_of(edit.game, Page(edit.game.turns + 1, "", list(receipt)), number)
    told = own if edit.turns or own else since_last_move(host, edit, number)
    await show(interaction, seat_ui.done(edit, number, told))
