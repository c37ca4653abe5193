"""A player's private cards, other than the panel."""

from collections.abc import Sequence
from typing import Any

from discord import ui

from cogs.ui import notices, posts, words
from cogs.ui.controls import TEXT_LIMIT, Item, button, card, row
from cogs.ui.panel import Panel
from cogs.ui.preface import Preface
from engine.core.contract import fill
from engine.host import waiting
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame


def wants_words(game: HostedGame, number: int) -> bool:
    person = game.seats[number].person
    return person is not None and person.preferences.text_boards


def position(game: HostedGame, view: Any, turn: int | None = None) -> str:
    """The text board."""
    return fill(game.terms.game.describe(view), words.names(game, turn))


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
    if seat.is_late or seat.ran_out_of_time:
        return "⏰ Your time ran out, so a stand-in answered for you. The seat is still yours."
    return "That menu was out of date, so nothing was changed."


def situation(game: HostedGame, number: int) -> str:
    """Why the seat has nothing to decide, or is not being waited for."""
    seat = game.seats[number]
    if game.result or game.pause:
        return ""
    if seat.presence == "gone":
        return "You resigned, and a computer plays your seat."
    if game.standing and number in game.standing.benched:
        return fill(game.standing.benched[number], words.names(game))
    if seat.presence in ("absent", "away"):
        return "A stand-in is playing for you."
    return (
        "" if number in game.clocks else "Nothing is needed from you now. You will be called for your turn."
    )


def seat(edit: GameEdit, number: int, preface: Preface, onward: Sequence[Item]) -> ui.LayoutView:
    game = edit.game
    secrets = fill(game.terms.game.secrets(edit.match.view(number)), words.names(game))
    text = words.paragraphs(words.clip(f"### Your seat: {number + 1}\n{secrets}", 2200), posts.status(edit))
    return _card(edit, number, preface, text, _openers(edit, number), onward)


def done(
    edit: GameEdit, number: int, preface: Preface, onward: Sequence[Item], *, board_follows: bool
) -> ui.LayoutView:
    """After the last answer of a turn. A board that follows has the status and the controls."""
    if board_follows:
        return _card(edit, number, preface, "", [], onward)
    return _card(edit, number, preface, posts.status(edit), _openers(edit, number), onward)


def _card(
    edit: GameEdit, number: int, preface: Preface, text: str, own: Sequence[Item], onward: Sequence[Item]
) -> ui.LayoutView:
    top, more = preface.within(TEXT_LIMIT - words.length(text), edit.game, number)
    return card(*top, text, *(row(*controls) for controls in ([*own, *more], onward) if controls))


def _openers(edit: GameEdit, number: int) -> list[Item]:
    game, seat = edit.game, edit.game.seats[number]
    if game.phase != "running" or seat.user is None or seat.presence == "gone":
        return []
    controls: list[Item] = []
    if waiting.awaits(game, seat.user):
        controls.append(button("Take turn", "turn", game.id, tone="main"))
    elif waiting.can_come_back(game, seat.user):
        controls.append(button("Take my seat back", "turn", game.id, tone="main"))
    optional = [prompt for prompt in edit.match.prompts(number) if prompt.optional]
    return [*controls, *(Panel(edit, number, prompt).opener() for prompt in optional)]
