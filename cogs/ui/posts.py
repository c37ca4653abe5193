"""A board's post, and the status that stands under it."""

from collections.abc import Sequence
from typing import Any

from cogs.ui import calls as call_words
from cogs.ui import ending, story, terms, words
from cogs.ui.controls import CONTENT_LIMIT, Message, beneath, turn_controls
from engine.core.contract import fill
from engine.core.dice import commitment
from engine.host import calls
from engine.host.delivery import Call
from engine.host.edit import GameEdit, Page


def board(edit: GameEdit, pages: Sequence[Page], told: Sequence[Call], *, is_current: bool) -> Message:
    message: dict[str, Any] = {"content": board_text(edit, pages, told, is_current=is_current)}
    return message | {"view": beneath(*turn_controls(edit.game.id))} if is_current else message


def board_text(edit: GameEdit, pages: Sequence[Page], told: Sequence[Call], *, is_current: bool) -> str:
    """With no pages it holds no name, for a server that refuses one."""
    game = edit.game
    unsaid = [call for call in told if not (is_current and call.topic == "turn")]
    footer = words.lines(
        _opening(edit) if pages and pages[0].number == 1 else "",
        status(edit, with_names=bool(pages)) if is_current else "",
        call_words.lines(game, unsaid),
    )
    footer = words.clip(footer, CONTENT_LIMIT - 200)
    return words.paragraphs(story.headed(game, pages, CONTENT_LIMIT - words.length(footer) - 2), footer)


def _opening(edit: GameEdit) -> str:
    game, sealed = edit.game, commitment(edit.match.seed)
    return words.lines(
        f"🏆 {words.safe(game.occasion)}. It must end {words.when(game.ends_by)}." if game.ends_by else "",
        terms.teams(game, turn=1),
        f"-# Game {game.id} · {terms.summary(game)}",
        "" if game.terms.preset else f"-# {terms.options(game)}",
        f"-# 🎲 Every roll is fixed by a secret seed, shown at the end. Its hash: `{sealed}`",
    )


def status(edit: GameEdit, *, with_names: bool = True) -> str:
    """Who is awaited, and until when."""
    game = edit.game
    names = words.names(game) if with_names else [f"Seat {n + 1}" for n in range(len(game.seats))]
    if game.result:
        return f"🏁 {ending.headline(game, game.result, names)}"
    if game.pause:
        return "⏸️ Paused. `/vote` to resume."
    if game.asleep_since is not None:
        return "💤 Asleep until somebody presses **Take turn**."
    clocks, lines = game.clocks, []
    for number, seat in enumerate(game.seats):
        if number in clocks and (later := calls.put_off_until(edit, number)):
            mark = "🏖️" if seat.presence == "waited_for" else "🌙"
            lines.append(f"{mark} {names[number]} will be called {words.when(later)}")
        elif number in clocks:
            lines.append(
                f"👉 <@{seat.user}>{call_words.due(game, number)}: {fill(clocks[number].task, names)}"
            )
        elif seat.resigned:
            lines.append(f"🏳️ {names[number]} has resigned")
        elif (
            seat.presence != "here"
            and seat.is_automatic
            and number not in (game.standing.out if game.standing else ())
        ):
            lines.append(f"🤖 A stand-in plays for {names[number]}")
        elif number in game.called_seats:
            lines.append(f"✅ {names[number]}")
    return "\n".join(lines)
