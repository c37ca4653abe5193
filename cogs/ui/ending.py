"""A game's last post, and its result wherever that is shown."""

from collections.abc import Sequence

import discord

from cogs.ui import calls, story, terms, words
from cogs.ui.controls import TEXT_LIMIT, Item, Message, button, card, gallery, row
from data.results import Change
from data.standings.ratings import ALL_TIME
from engine.club.ratings import ESTABLISHED
from engine.core.contract import fill
from engine.core.phrases import ordinal
from engine.host.delivery import Call
from engine.host.edit import GameEdit, Page
from engine.host.hosted import Ending, HostedGame, Result
from engine.host.seats import Seat

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_ENDINGS: dict[Ending, str] = {
    "computers": "Only computers were left, so the standings are final.",
    "agreed": "The players agreed to end the game.",
    "deserted": "Nobody came back to the game.",
    "unposted": "Paddock could not post here for too long.",
    "admin": "An admin ended the game.",
    "lost": "Paddock was restored from a backup that is older than this game, so it is gone.",
    "cancelled": "The lobby was cancelled.",
    "expired": "Nobody started the game, so the lobby has closed.",
    "emptied": "Everybody left the lobby.",
}


def message(
    edit: GameEdit,
    pages: Sequence[Page],
    changes: Sequence[Change],
    told: Sequence[Call],
    pictures: tuple[discord.File | None, discord.File | None],
    *,
    plain: bool,
) -> Message:
    """`pictures` are the board and the podium. A `plain` one holds no name, for a server that refuses one."""
    game, (board, podium) = edit.game, pictures
    assert game.result
    outcome = "### 🏁 The game is over. `/history` has its result." if plain else result(game, changes)
    footer = words.lines(
        calls.lines(game, told),
        f"-# 🎲 Game {game.id}. The dice came from the seed `{edit.match.seed}`",
        f"-# `/export` lets you check them. Its fingerprint is `{game.result.fingerprint}`",
    )
    controls = [] if game.terms.tournament else [button("Rematch", "rematch", game.id, tone="main")]
    controls += [button("Replay", "replay", game.id), *([button("Leaderboard", "ladder")] if changes else [])]
    parts: list[str | Item] = [
        story.headed(game, pages, min(1800, TEXT_LIMIT - words.length(outcome + footer))),
        gallery(board) if board else "",
        outcome,
        gallery(podium) if podium else "",
        footer,
        row(*controls),
    ]
    return {"view": card(*parts), "files": [file for file in pictures if file]}


def headline(game: HostedGame, ended: Result, names: list[str]) -> str:
    """Only this names a winner."""
    why = _ENDINGS.get(ended.ending) or fill(ended.words, names).rstrip(".!") + "."
    winners = [number for number, placing in enumerate(ended.placings) if placing.place == 1]
    sides = {ended.placings[number].team for number in winners}
    if not winners or (ended.ending == "agreed" and len(sides) > 1):
        return why
    verb = "share the win" if len(sides) > 1 else "win" if len(winners) > 1 else "wins"
    return f"{words.listed([names[number] for number in winners])} {verb}! {why.lstrip('.')}".strip()


def by_place(ended: Result) -> list[tuple[int, int]]:
    """Each seat's rank and number."""
    return sorted((rank, number) for number, rank in enumerate(ended.ranks))


def scores(game: HostedGame, ended: Result) -> list[str]:
    return [
        "resigned" if seat.resigned else "missed turns" if placing.forfeit else placing.score
        for seat, placing in zip(game.seats, ended.placings, strict=True)
    ]


def result(game: HostedGame, changes: Sequence[Change] = ()) -> str:
    ended = game.result
    assert ended
    names = words.names(game)
    lines = [f"### 🏁 {headline(game, ended, names)}"]
    for rank, number in by_place(ended):
        seat, placing = game.seats[number], ended.placings[number]
        lines.append(
            f"{_MEDALS.get(rank, ordinal(rank))} **{names[number]}** · {scores(game, ended)[number]}"
        )
        notes = (
            ["missed over half of their turns"] if placing.forfeit and not seat.resigned else [placing.note]
        )
        notes += _rating(seat, [change for change in changes if change.seat == number])
        if not ended.why_unrated and seat.starter.is_person and not placing.is_counted:
            notes.append("not rated: made no move")
        if seat.starter.user not in (None, seat.user):
            notes.append(f"the result is {words.safe(seat.starter.name)}'s, who began here")
        lines.append(story.small(" · ".join(filter(None, notes))))
    if ended.why_unrated:
        lines.append(f"-# {terms.WHY_UNRATED[ended.why_unrated]}")
    return words.lines(*lines)


def _rating(seat: Seat, changes: Sequence[Change]) -> list[str]:
    if not changes or seat.starter.is_forgotten:
        return []
    told = [
        f"{'Rating' if change.season == ALL_TIME else 'this season'} "
        f"{change.after} ({change.after - change.before:+})"
        for change in changes
        if change.season != 1  # The first season is all time so far.
    ]
    return [*told, "provisional"] if changes[0].games < ESTABLISHED else told


def in_brief(game: HostedGame, names: list[str]) -> str:
    if not (game.result and game.result.placings):
        return f"Ended early: {', '.join(names)}"
    return ", ".join(f"{'🥇 ' * (rank == 1)}{names[number]}" for rank, number in by_place(game.result))


def podium_alt(game: HostedGame, ended: Result) -> str:
    names, shown = words.plain_names(game), scores(game, ended)
    return "Podium. " + " ".join(f"Place {rank}: {names[n]}, {shown[n]}." for rank, n in by_place(ended))
