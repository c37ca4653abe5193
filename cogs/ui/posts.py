"""The public messages of a game."""

from typing import Any

import discord

from cogs.hosting.host import Host
from cogs.ui import ending, lobby, pictures, words
from cogs.ui.controls import Item, beneath, button
from data import games
from engine.core.contract import fill
from engine.core.dice import commitment
from engine.core.match import Match
from engine.host import outbox, schedule
from engine.host.sitting import Post, Room, Sitting, Turn

Message = dict[str, Any]  # Keyword arguments for sending or editing.

_CONTENT_LIMIT = 2000


async def compose(host: Host, room: Room, post: Post) -> tuple[Message, list[int]]:
    """The message, and the users that it pings."""
    sitting = room.sitting
    if post.kind == "lobby":
        return lobby.message(sitting), []
    if post.kind == "notice":
        text = fill(post.text, words.names(sitting))
        return {"content": text, "view": beneath(*_notice_controls(sitting, post))}, post.ping
    turn = await games.turn(host.db, sitting.id, post.turn)
    view = Match.load(turn.snapshot).view()
    board = await pictures.board_for_post(host, sitting, view)
    if sitting.phase == "over" and post.turn == sitting.turns:
        return await ending.message(host, room, turn, board), []
    current = outbox.has_controls(sitting, post)
    message: Message = {"content": board_text(room, turn, current), "files": [board] if board else []}
    if not current:
        return message, []
    pinged = [seat.person.id for seat in sitting.seats if seat.person and seat.clock and seat.clock.pinged]
    return message | {"view": beneath(*turn_controls(sitting))}, [] if sitting.paused else pinged


async def refreshed(host: Host, room: Room) -> Message:
    """The edit that brings the post with the controls up to date."""
    sitting = room.sitting
    if sitting.phase == "lobby":
        return lobby.message(sitting)
    turn = await games.turn(host.db, sitting.id, max(1, sitting.message_turn))
    return {
        "content": board_text(room, turn, current=True),
        "allowed_mentions": discord.AllowedMentions.none(),
    }


async def retired(host: Host, room: Room, turn: int) -> Message:
    """The edit that takes away an old post's controls, and an old board's call to play."""
    if not turn:
        return {"view": None}
    return {
        "view": None,
        "content": board_text(room, await games.turn(host.db, room.sitting.id, turn), False),
    }


def turn_controls(sitting: Sitting) -> list[Item]:
    return [button("Take turn", "turn", sitting.id, tone="main"), button("My seat", "seat", sitting.id)]


def _notice_controls(sitting: Sitting, post: Post) -> list[Item]:
    match post.controls:
        case "turn":
            return turn_controls(sitting)
        case "back":
            return [button("Take my seat back", "turn", sitting.id, tone="main")]
        case "vote":
            return [
                button("Agree", "aye", sitting.id, post.subject, "go"),
                button("Decline", "nay", sitting.id, post.subject),
            ]
        case "offer":
            return [button("Take the seat", "accept", sitting.id, post.subject, "go")]
    return []


def board_text(room: Room, turn: Turn, current: bool) -> str:
    sitting = room.sitting
    heading = f"### {sitting.game.title} · {turn.heading}\n"
    footer = status(room) if current else ""
    if turn.number == 1 and room.started:
        sealed = commitment(room.match.seed)
        footer += f"\n-# 🎲 Every roll is fixed by a secret seed, shown at the end. Its hash: `{sealed}`"
    space = _CONTENT_LIMIT - words.length(heading + footer) - 2
    return heading + words.paragraphs(
        words.latest(words.lines_of(turn.events, sitting, None), space), footer.strip()
    )


def status(room: Room) -> str:
    """Who is awaited, and until when."""
    sitting, names = room.sitting, words.names(room.sitting)
    if sitting.phase == "over":
        return f"🏁 {fill(sitting.ending, names)}"
    if sitting.paused:
        return "⏸️ Paused. `/vote` to resume."
    if sitting.asleep:
        return "💤 Asleep until somebody presses **Take turn**."
    lines = []
    for number, seat in enumerate(sitting.seats):
        if seat.clock and (owed := room.match.owed(number)):
            if seat.clock.pinged:
                lines.append(f"👉 {schedule.call(sitting, number)}: {fill(owed.title, names)}")
            else:
                lines.append(f"🌙 {names[number]} will be called <t:{int(seat.clock.ping_at)}:R>")
        elif number in sitting.called:
            lines.append(f"✅ {names[number]}")
    return "\n".join(lines)


def direct_message(sitting: Sitting) -> str:
    return f"Your turn in {sitting.game.title}: <#{sitting.place.channel}>\n-# `/settings` turns these off."
