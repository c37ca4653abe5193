"""Holds the database to what the players were told, and the channels to the database."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass

from cogs.ui import story
from data import games, history
from data.database import Database
from engine.core.answers import squash
from engine.core.errors import Refused
from engine.core.match import UNDO, Match
from engine.host.hosted import HostedGame

_CLIPPED = 30  # Characters of the last line that even a crowded board has room for.


def query(database, sql):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql).fetchall()


def backlog(database):
    """How many games have posts still to send, or turns that no post has told."""
    ((count,),) = query(
        database,
        "SELECT count(*) FROM games WHERE CAST(delivery AS TEXT) ->> 'outbox' NOT NULL"
        " OR CAST(record AS TEXT) ->> 'turns' > coalesce(CAST(delivery AS TEXT) ->> 'turns_told', 0)",
    )
    return count


@dataclass
class Turn:
    heading: str
    lines: list[str]  # What a board must say of it.
    may_wait: bool  # A computer moved next, so one board may tell this turn and the next.


@dataclass
class Record:
    game: HostedGame
    match: Match
    moves: list
    turns: list[Turn]


async def records(database):
    """Every game that has started."""
    db, found = await Database.open(database), []
    try:
        for (number,) in await db.read("SELECT game FROM matches ORDER BY game"):
            edit = games.load(db, number).open(0)
            turns = [_turn(db, edit.game, page) for page in history.story(db, number, 1, edit.game.turns)]
            found.append(Record(edit.game, edit.match, history.moves(db, number), turns))
    finally:
        await db.close()
    return found


def _turn(db, game, page):
    match = history.match_after(db, game.id, page.number)
    lines = [line.text for line in story.lines_of(game, page, None) if not line.is_footnote]
    return Turn(page.heading, lines, any(match.owed(n) for n, s in enumerate(game.seats) if not s.user))


def faults(records, attempts, boards):
    """Everything that is wrong, in words. `boards` gives the text of each board in a channel."""
    found, by_seat, by_channel = [], defaultdict(list), defaultdict(list)
    for attempt in attempts:
        by_seat[attempt.game, attempt.user].append(attempt)
    for record in records:
        game = record.game.id
        by_channel[record.game.place.channel] += record.turns
        if not _replays(record):
            found.append(f"Game {game}: the log does not lead to the snapshot.")
        for number, seat in enumerate(record.game.seats):
            logged = [(move.prompt, squash(move.answer)) for move in record.moves[1:] if move.seat == number]
            if seat.user and (fault := _compare(logged, by_seat.pop((game, seat.user), []))):
                found.append(f"Game {game}, seat {number + 1}: {fault}.")
    found += [f"Game {game}: the game itself is lost." for game, _ in by_seat]
    for channel, turns in by_channel.items():
        if fault := _compare_boards(turns, boards[channel]):
            found.append(f"Channel {channel}: {fault}.")
    return found


def _compare_boards(turns, boards):
    """The boards must tell every turn once, in order."""
    strict = loose = {0}  # How many turns the boards so far can account for. `loose` may skip a board.
    for text in boards:
        strict = {end for start in strict for end in _ends(text, turns, start)}
        loose = {end for start in loose for end in _ends(text, turns, start)} | loose
    if len(turns) in strict:
        return ""
    return "a board is repeated" if len(turns) in loose else "a board is missing, or out of order"


def _ends(text, turns, start):
    """Where a run of turns from `start` can end, if this board is to tell it."""
    for end in range(start + 1, len(turns) + 1):
        run = turns[start:end]
        lines = [line for turn in run for line in turn.lines]
        needed = [line[:_CLIPPED] for line in lines[-1:]] if "`/log` has the rest" in text else lines
        if any(turn.heading in text for turn in run) and all(line in text for line in needed):
            yield end
        if not run[-1].may_wait:
            return


def _compare(logged, attempts):
    """The log must hold each confirmed move once, in order. It may hold each unanswered one once."""
    strict = loose = {0}  # How much of the log the attempts so far can account for.
    for attempt in attempts:
        move = [(attempt.prompt, attempt.words)]
        strict = {n + 1 for n in strict if logged[n : n + 1] == move} | (
            set() if attempt.confirmed else strict
        )
        loose = {n + 1 for n in loose if logged[n : n + 1] == move} | loose
    if len(logged) not in loose:
        return "a move was applied twice, or by nobody"
    return "" if len(logged) in strict else "a confirmed move is lost"


def _replays(record):
    saved = record.match
    match, _ = Match.begin(saved.game, len(saved.stamps), saved.options, saved.seed)
    try:
        for move in record.moves[1:]:
            match.undo(move.seat) if move.prompt == UNDO else match.answer(
                move.seat, move.answer, move.prompt
            )
    except Refused:
        return False
    return (match.state, match.drawn) == (saved.state, saved.drawn)
