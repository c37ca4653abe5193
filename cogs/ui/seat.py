"""A player's private cards, other than the panel."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from cogs.ui import notices, posts, story, words
from cogs.ui.controls import TEXT_LIMIT, Item, button, card, gallery, row
from cogs.ui.panel import Panel
from cogs.ui.story import Line
from engine.core.contract import fill
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame


def wants_words(game: HostedGame, number: int) -> bool:
    person = game.seats[number].person
    return person is not None and person.preferences.text_boards


def position(game: HostedGame, view: Any, limit: int, turn: int | None = None) -> str:
    """The text board."""
    return words.clip(fill(game.terms.game.describe(view), words.names(game, turn)), limit)


def warning(edit: GameEdit) -> str:
    if edit.delivery.parked is None:
        return ""
    return (
        f"⚠️ Paddock cannot post in this game's channel: {notices.OBSTACLES[edit.delivery.parked.why]}. "
        "Moves are saved, and an admin can `/admin move` the game."
    )


def why_stale(game: HostedGame, number: int) -> str:
    """Why an answer came too late."""
    seat = game.seats[number]
    if seat.is_late or seat.record.misses_in_a_row or seat.presence == "absent":
        return "⏰ Your time ran out, so a stand-in played that turn. The seat is still yours."
    return "That menu was out of date, so nothing was changed."


def _situation(game: HostedGame, number: int) -> str:
    """Why the seat has nothing to decide, or is not being waited for."""
    seat = game.seats[number]
    if game.result:
        return ""
    if seat.presence == "gone":
        return "You resigned, and a computer plays your seat."
    if game.standing and number in game.standing.benched:
        return fill(game.standing.benched[number], words.names(game))
    if seat.presence in ("absent", "away"):
        return "A stand-in is playing for you."
    return "" if number in game.clocks else "The game is not waiting for you just now."


def seat(
    edit: GameEdit, number: int, lead: str, recap: Sequence[Line], hand: discord.File | None
) -> ui.LayoutView:
    game = edit.game
    secrets = fill(game.terms.game.secrets(edit.match.view(number)), words.names(game))
    top = words.paragraphs(lead, _situation(game, number), warning(edit))
    rest = words.paragraphs(words.clip(f"### Your seat: {number + 1}\n{secrets}", 2200), posts.status(edit))
    missed = story.fit(recap, TEXT_LIMIT - words.length(top + rest) - 4, all_small=True)
    return card(words.paragraphs(top, missed, rest), gallery(hand) if hand else "", *_openers(edit, number))


def done(edit: GameEdit, number: int, told: Sequence[Line]) -> ui.LayoutView:
    saved = "✅ Your move is saved." + (" The new board tells the rest." if edit.turns else "")
    text = words.paragraphs(words.lines(saved, story.fit(told, 1500)), warning(edit))
    return card(text, *([] if edit.turns else _openers(edit, number)))


def _openers(edit: GameEdit, number: int) -> list[Item]:
    game = edit.game
    presence = game.seats[number].presence
    if game.phase != "running" or presence == "gone":
        return []
    controls: list[Item] = []
    if number in game.clocks:
        controls.append(button("Take turn", "turn", game.id, tone="main"))
    elif presence in ("absent", "away") and number in game.contenders:
        controls.append(button("Take my seat back", "turn", game.id, tone="main"))
    controls += [
        Panel(edit, number, prompt).opener() for prompt in edit.match.prompts(number) if prompt.optional
    ]
    return [row(*controls)] if controls else []
