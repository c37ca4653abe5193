"""All of a player's games in one place: the /games card, the DM that calls them, and the way to the next."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ui

from cogs.ui import calls, ending, terms, words
from cogs.ui.controls import TEXT_LIMIT, Item, button, card, gallery, row
from engine.core.phrases import counted, ordinal
from engine.host import waiting
from engine.host.delivery import Topic
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import NO_SERVER, Preferences

PAGE = 8  # Games. One takes up to four of a message's 40 components.
WITH_BOARD = "board"  # The argument of a control that has no board beside it.
DMS_WERE_CLOSED = (
    "Discord refused a DM to you, so DMs were turned off. Allow direct messages from a server that you "
    "share with Paddock, in its Privacy Settings, then use `/settings dms:True`."
)

_ENTRY_LIMIT = (TEXT_LIMIT - 480) // PAGE
_NAME_LIMIT = 16


class Called(NamedTuple):
    """One game's part of a DM."""

    game: HostedGame
    topics: list[Topic]
    board: discord.File | None = None


def title(game: HostedGame) -> str:
    place = game.place
    where = "your DMs" if place.guild == NO_SERVER else f"<#{place.channel or place.parent}>"
    return f"**{words.label(game)}** in {where}"


def opener(label: str = "My games", page: int = 0) -> Item:
    return button(label, "inbox", 0, page or "")


def onward(others: Sequence[HostedGame], user: int, after: int, *, is_elsewhere: bool) -> list[Item]:
    """The controls that end a turn."""
    count = sum(waiting.awaits(game, user) for game in others)
    controls: list[Item] = [button(f"Next game ({count} waiting)", "next", after, tone="go")] if count else []
    return [*controls, opener()] if others or is_elsewhere else []


def page(
    mine: Sequence[GameEdit], user: int, number: int, preferences: Preferences, unchecked: int, now: float
) -> ui.LayoutView:
    """`unchecked` counts the games that Discord would not say that they can see."""
    edits = {edit.game.id: edit for edit in mine}
    games = waiting.by_urgency((edit.game for edit in mine), user)
    last = max(0, len(games) - 1) // PAGE
    number = min(number, last)
    count = sum(waiting.awaits(game, user) for game in games)
    holiday = preferences.holiday
    top = words.lines(
        f"### Your games · {count or 'none'} waiting for you" if games else "### Your games",
        "" if games or unchecked else "You are in no games. `/play` opens one, and `/practice` teaches one.",
        f"🏖️ You are away until {words.when(holiday.until, 'f')}." if holiday and holiday.until > now else "",
        f"⚠️ Discord did not answer about {counted(unchecked, 'more game')}. Try again soon."
        * bool(unchecked),
        f"-# {DMS_WERE_CLOSED}" * preferences.dms_were_closed,
    )
    entries = [
        _beside(_entry(edits[game.id], user), _way_in(game, user))
        for game in games[number * PAGE : (number + 1) * PAGE]
    ]
    controls = [opener("Previous", number - 1)] if number else []
    controls += [opener("More", number + 1)] if number < last else []
    footer = f"-# Page {number + 1} of {last + 1}" if last else ""
    return card(top, *entries, footer, row(*controls, opener("Refresh", number)))


def _beside(text: str, control: ui.Button[ui.LayoutView] | None) -> str | Item:
    text = words.clip(text, _ENTRY_LIMIT)
    return ui.Section(text, accessory=control) if control else text


def _way_in(game: HostedGame, user: int) -> ui.Button[ui.LayoutView] | None:
    if waiting.awaits(game, user):
        return button("Take turn", "turn", game.id, WITH_BOARD, "main")
    if waiting.can_come_back(game, user):
        return button("Take my seat back", "turn", game.id, WITH_BOARD)
    has_seat = game.phase == "running" and game.find_seat(user) is not None
    return button("My seat", "seat", game.id, WITH_BOARD) if has_seat else None


def _entry(edit: GameEdit, user: int) -> str:
    game = edit.game
    number, teams = game.seat_of(user), game.teams
    names = [words.safe(words.clip(name, _NAME_LIMIT)) for name in words.plain_names(game)]
    mates = [name for n, name in enumerate(names) if n != number and teams[n] == teams[number]]
    rivals = [name for n, name in enumerate(names) if teams[n] != teams[number]]
    company = [f"with {words.listed(mates)}"] * bool(mates) + [f"vs {', '.join(rivals)}"] * bool(rivals)
    own = game.seats[number]
    return words.lines(
        title(game),
        _state(edit, user, names),
        f"🏖️ You are away until {words.when(own.back_at, 'f')}" if own.back_at else "",
        "⚠️ Paddock cannot post there" if edit.delivery.parked else "",
        _standing(game, number),
        f"-# {terms.summary(game)}",
        f"-# {' '.join(company)}" if company else "",  # Last, since long names may be cut.
    )


def _state(edit: GameEdit, user: int, names: list[str]) -> str:
    game = edit.game
    number = game.seat_of(user)
    if game.lobby:
        return "🪑 In the lobby"
    if game.pause:
        return "⏸️ Paused"
    if waiting.awaits(game, user):
        return f"👉 **Your turn**{calls.due(game, number)}"
    if game.standing and number in game.standing.out:
        return "🚫 You are out, and the others play on"
    if waiting.can_come_back(game, user):
        return "💤 Asleep until somebody comes back" if game.asleep_since else "🤖 A stand-in plays for you"
    awaited = list(game.clocks)
    if len(awaited) != 1:
        return f"⏳ Waiting for {counted(len(awaited), 'player') if awaited else 'the computers'}"
    back_at = game.seats[awaited[0]].back_at
    when = f", who is away until {words.when(back_at, 'f')}" if back_at else calls.due(game, awaited[0])
    return f"⏳ Waiting for {names[awaited[0]]}{when}"


def _standing(game: HostedGame, number: int) -> str:
    if game.standing is None:
        return ""
    places = game.ranking.places
    sides = set(zip(places, game.teams, strict=True))  # A team counts once.
    rank = ordinal(1 + sum(place < places[number] for place, _ in sides))
    is_shared = sum(place == places[number] for place, _ in sides) > 1
    where = f"{'joint ' * is_shared}{rank} of {len(set(game.teams))}"
    return f"-# {game.standing.heading} · {where} · {game.standing.scores[number]}"


def direct_message(user: int, called: Sequence[Called], *, with_controls: bool) -> ui.LayoutView:
    parts: list[str | Item] = []
    for game, topics, board in called[:PAGE]:
        news = " ".join(calls.about(game, user, topic) for topic in topics)
        outcome = ending.headline(game, game.result, words.names(game)) if game.result else ""
        control = _way_in(game, user) if with_controls else None
        parts += [_beside(words.lines(title(game), news, outcome), control)]
        parts += [gallery(board)] if board else []
    more = f"There is news of {counted(len(called) - PAGE, 'more game')}." if len(called) > PAGE else ""
    stop = f"-# `/settings dms:False`{'' if with_controls else ', in that server,'} stops these."
    return card(*parts, words.lines(more, stop), row(opener()) if with_controls else "")
