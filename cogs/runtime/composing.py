"""Gathers what a post needs, from the database and the painters, and has `cogs.ui` word it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from cogs.runtime import pictures
from cogs.ui import ending, lobby, notices, posts, words
from cogs.ui.controls import Message
from data import history, results
from data.database import Database, StorageError
from engine.host import posting
from engine.host.delivery import Call, Post, Shown
from engine.host.edit import GameEdit, Page
from engine.host.hosted import HostedGame, Result
from render import boards

log = logging.getLogger(__name__)

_TURNS_TOLD = 24  # More would not fit a message.


@contextmanager
def _forgiving(game: HostedGame, job: str) -> Iterator[None]:
    """The outbox is sent in order, so a bug in one post would hold up all that follow."""
    try:
        yield
    except StorageError:
        raise
    except Exception:
        log.exception("Could not %s of game %d, which goes on without it.", job, game.id)


async def compose(db: Database, edit: GameEdit, post: Post, told: list[Call], *, animate: bool) -> Message:
    game, board = edit.game, None
    if post.kind == "board" and not post.without_files:
        with _forgiving(game, "draw a board"):
            board = await _board(db, game, post.turn, animate=animate)
    if not post.is_bare:
        with _forgiving(game, "word a post"):
            return await _worded(db, edit, post, told, board)
    return notices.bare(game, post, told) | {"files": [board] if board else []}


async def _worded(
    db: Database, edit: GameEdit, post: Post, told: list[Call], board: discord.File | None
) -> Message:
    game = edit.game
    if post.kind == "lobby":
        return lobby.message(game, told, plain=post.without_story)
    if post.kind != "board":
        return notices.message(edit, post, told)
    pages = _pages(db, game, post)
    if game.result and post.turn == game.turns:
        podium = None if post.without_files else await _podium(game, game.result)
        changes = await results.changes(db, game.id)
        return ending.message(edit, pages, changes, told, (board, podium), plain=post.without_story)
    is_current = posting.has_controls(game, post)
    return posts.board(edit, pages, told, is_current=is_current) | {"files": [board] if board else []}


def refreshed(db: Database, edit: GameEdit, shown: Shown) -> Message:
    """The edit that brings the post with the controls up to date. Empty if it cannot be worded."""
    with _forgiving(edit.game, "word an edit"):
        if edit.game.lobby:
            return lobby.message(edit.game, [], plain=shown.without_story)
        return {"content": posts.board_text(edit, _pages(db, edit.game, shown), [], is_current=True)}
    return {}


def retired(db: Database, edit: GameEdit, shown: Shown) -> Message:
    """The edit that takes away an old post's controls, and an old board's call to play."""
    with _forgiving(edit.game, "word an edit"):
        if shown.turn:
            pages = _pages(db, edit.game, shown)
            return {"view": None, "content": posts.board_text(edit, pages, [], is_current=False)}
        if shown.digest and edit.game.lobby is None:  # It was the lobby.
            return lobby.message(edit.game)
    return {"view": None}


def _pages(db: Database, game: HostedGame, board: Post | Shown) -> list[Page]:
    if board.without_story:
        return []
    return history.story(db, game.id, max(board.first_turn, board.turn - _TURNS_TOLD), board.turn)


async def _board(db: Database, game: HostedGame, turn: int, *, animate: bool) -> discord.File | None:
    match = history.match_after(db, game.id, turn)
    view = pictures.view_of(game, match) if turn == game.turns else match.view()
    film = await pictures.board_in_motion(game, view) if animate else None
    return film or await pictures.board(game, view, queue=pictures.for_posts)


async def _podium(game: HostedGame, result: Result) -> discord.File | None:
    if not result.placings:
        return None
    notes = [placing.note for placing in result.placings]
    drawn = game.terms.title, words.drawn_names(game), result.ranks, ending.scores(game, result), notes
    alt = ending.podium_alt(game, result)
    return await pictures.for_posts.draw(f"podium-{game.id}.png", alt, boards.podium_png, *drawn)
