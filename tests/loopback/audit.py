"""Holds the database to what the players were told, and the channels to the database."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass

from data import games
from data.database import Database
from engine.core.answers import squash
from engine.core.errors import Refused
from engine.core.match import UNDO, Match


def query(database, sql):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql).fetchall()


def backlog(database):
    """How many games have posts still to send."""
    return query(database, "SELECT count(*) FROM games WHERE CAST(sitting AS TEXT) ->> 'outbox' NOT NULL")[0][
        0
    ]


@dataclass
class Record:
    sitting: object
    match: Match
    moves: list
    headings: list[str]  # Of each turn.


async def records(database):
    """Every game that has started."""
    db, found = await Database.open(database), []
    try:
        for (game,) in await db.read("SELECT game FROM matches ORDER BY game"):
            saved = await games.load(db, game)
            sitting = saved.open(0).sitting
            headings = [heading for _, heading, _ in await games.story(db, game, 1, sitting.turns)]
            found.append(Record(sitting, Match.load(saved.snapshot), await games.moves(db, game), headings))
    finally:
        await db.close()
    return found


def faults(records, attempts, boards):
    """Everything that is wrong, in words. `boards` gives the text of each board in a channel."""
    found, by_seat, by_channel = [], defaultdict(list), defaultdict(list)
    for attempt in attempts:
        by_seat[attempt.game, attempt.user].append(attempt)
    for record in records:
        game = record.sitting.id
        by_channel[record.sitting.place.channel] += record.headings
        if not _replays(record):
            found.append(f"Game {game}: the log does not lead to the snapshot.")
        for number, seat in enumerate(record.sitting.seats):
            logged = [(move.prompt, squash(move.answer)) for move in record.moves[1:] if move.seat == number]
            if seat.user and (fault := _compare(logged, by_seat.pop((game, seat.user), []))):
                found.append(f"Game {game}, seat {number + 1}: {fault}.")
    found += [f"Game {game}: the game itself is lost." for game, _ in by_seat]
    for channel, headings in by_channel.items():
        shown = boards[channel]
        if len(shown) != len(headings):
            found.append(
                f"Channel {channel}: a board is {'missing' if len(shown) < len(headings) else 'repeated'}."
            )
        elif not all(heading in text for heading, text in zip(headings, shown, strict=True)):
            found.append(f"Channel {channel}: the boards are out of order.")
    return found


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
