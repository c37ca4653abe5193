"""A game's last post."""

from typing import Any

import discord

from cogs.hosting.host import Host
from cogs.ui import pictures, words
from cogs.ui.controls import Item, button, card, gallery, row
from engine.contract import fill
from engine.host.sitting import Room, Turn
from render import boards

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def message(host: Host, room: Room, turn: Turn, board: discord.File | None) -> dict[str, Any]:
    sitting = room.sitting
    story = words.latest(words.lines_of(turn.events, sitting, None), 2000)
    result = f"### 🏁 {fill(sitting.ending, words.names(sitting))}\n" + _result(room)
    podium = await _podium(room) if sitting.places else None
    parts: list[str | Item] = [
        f"### {sitting.game.title} · {turn.heading}\n{story}",
        gallery(board) if board else "",
        result,
        gallery(podium) if podium else "",
        f"-# 🎲 Game {sitting.id}. The dice came from the seed `{room.match.seed}`",
        row(button("Rematch", "rematch", sitting.id, tone="main")),
    ]
    return {"view": card(*parts), "files": [file for file in (board, podium) if file]}


def _by_place(room: Room) -> list[tuple[int, int]]:
    return sorted((place, number) for number, place in enumerate(room.sitting.places))


def _scores(room: Room) -> list[str]:
    scores = zip(room.sitting.seats, room.match.standing().scores, strict=True)
    return ["resigned" if seat.resigned else score for seat, score in scores]


def _result(room: Room) -> str:
    if not room.sitting.places:
        return "It is unrated, and its record is kept."
    names, scores = words.names(room.sitting), _scores(room)
    return "\n".join(
        f"{_MEDALS.get(place, f'{place}th')} **{names[n]}** · {scores[n]}" for place, n in _by_place(room)
    )


async def _podium(room: Room) -> discord.File | None:
    sitting, scores = room.sitting, _scores(room)
    names = words.plain_names(sitting)
    alt = "Podium. " + " ".join(f"Place {place}: {names[n]}, {scores[n]}." for place, n in _by_place(room))
    drawn = (sitting.game.title, words.drawn_names(sitting), sitting.places, scores)
    return await pictures.draw(f"podium-{sitting.id}.png", alt, boards.podium_png, *drawn)
