"""A game's last post."""

from collections.abc import Sequence
from typing import Any

import discord

from cogs.hosting.host import Host
from cogs.ui import pictures, words
from cogs.ui.controls import Item, button, card, gallery, row
from data import games, results
from data.standings.ratings import ALL_TIME
from engine.audit import export
from engine.club.ratings import ESTABLISHED
from engine.core.contract import fill
from engine.core.phrases import ordinal
from engine.host.sitting import Room, Seat, Sitting, Turn
from render import boards

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def message(host: Host, room: Room, turn: Turn, board: discord.File | None) -> dict[str, Any]:
    sitting = room.sitting
    story = words.latest(words.lines_of(turn.events, sitting, None), 1800)
    changes = await results.changes(host.db, sitting.id)
    log = (await exported(host, sitting)).log
    assert log is not None
    controls = [button("Rematch", "rematch", sitting.id, tone="main"), button("Replay", "replay", sitting.id)]
    podium = await _podium(room) if sitting.places else None
    parts: list[str | Item] = [
        f"### {sitting.game.title} · {turn.heading}\n{story}",
        gallery(board) if board else "",
        result(room, changes),
        gallery(podium) if podium else "",
        f"-# 🎲 Game {sitting.id}. The dice came from the seed `{log.seed}`\n"
        f"-# `/export` lets you check them. Its fingerprint is `{log.fingerprint}`",
        row(*controls, *([button("Leaderboard", "ladder")] if changes else [])),
    ]
    return {"view": card(*parts), "files": [file for file in (board, podium) if file]}


async def exported(host: Host, sitting: Sitting) -> export.Export:
    last = await games.turn(host.db, sitting.id, sitting.turns)
    moves = await games.moves(host.db, sitting.id)
    return export.in_full(sitting, last.snapshot, words.plain_names(sitting), moves)


def _by_place(room: Room) -> list[tuple[int, int]]:
    return sorted((place, number) for number, place in enumerate(room.sitting.places))


def _scores(room: Room) -> list[str]:
    scores = zip(room.sitting.seats, room.match.standing().scores, strict=True)
    return ["resigned" if seat.resigned else score for seat, score in scores]


def result(room: Room, changes: Sequence[results.Change] = ()) -> str:
    sitting, names, scores = room.sitting, words.names(room.sitting), _scores(room)
    lines = [f"### 🏁 {fill(sitting.ending, names)}"]
    for place, n in _by_place(room):
        lines.append(f"{_MEDALS.get(place, ordinal(place))} **{names[n]}** · {scores[n]}")
        if own := [change for change in changes if change.seat == n]:
            lines += _rating(sitting.seats[n], own)
    if not sitting.places:
        lines.append("It is unrated, and its record is kept.")
    return "\n".join(lines)


def _rating(seat: Seat, changes: Sequence[results.Change]) -> list[str]:
    if (seat.starter or 0) <= 0:  # They have asked to be forgotten.
        return []
    told = [
        f"{'Rating' if change.season == ALL_TIME else 'this season'} "
        f"{change.after} ({change.after - change.before:+})"
        for change in changes
        if change.season != 1  # The first season is all time so far.
    ]
    if changes[0].games < ESTABLISHED:
        told.append("provisional")
    if seat.user != seat.starter:
        told.append(f"for {words.safe(seat.starter_name)}, who began here")
    return [f"-# {' · '.join(told)}"]


async def _podium(room: Room) -> discord.File | None:
    sitting, scores = room.sitting, _scores(room)
    names = words.plain_names(sitting)
    alt = "Podium. " + " ".join(f"Place {place}: {names[n]}, {scores[n]}." for place, n in _by_place(room))
    drawn = (sitting.game.title, words.drawn_names(sitting), sitting.places, scores)
    return await pictures.draw_for_post(f"podium-{sitting.id}.png", alt, boards.podium_png, *drawn)
