"""Moves by computers and stand-ins."""

import logging
from random import Random

from engine.core.answers import find_move
from engine.core.contract import Event
from engine.core.match import Match
from engine.core.prompts import read
from engine.host import progress
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame

log = logging.getLogger(__name__)

STAND_IN = "normal"


def next_seat(game: HostedGame) -> int | None:
    """A seat that a computer should answer for now."""
    if game.phase != "running" or game.pause or game.asleep_since is not None:
        return None
    is_playing_out = game.playing_out_from is not None
    return next((n for n in game.awaited_seats if is_playing_out or game.seats[n].is_automatic), None)


def level_of(game: HostedGame, number: int) -> str:
    seat = game.seats[number]
    return STAND_IN if seat.person or seat.starter.is_person else game.terms.level


def think(match: Match, number: int, level: str) -> str:
    rng = Random(f"{match.seed} {number} {match.stamps[number]}")
    return match.advise(number, match.prompts(number)[0], level, rng).answer


def think_from(snapshot: bytes, number: int, level: str) -> str:
    """`think`, for a worker process."""
    return think(Match.load(snapshot), number, level)


def play(edit: GameEdit, number: int, thought: str | None = None) -> None:
    """Plays what a worker has thought of, or else thinks here, where `hard` would take too long."""
    game, match = edit.game, edit.match
    seat, owed, began = game.seats[number], match.prompts(number)[0], len(match.events)
    level = level_of(game, number)
    try:
        text = thought or think(match, number, STAND_IN if level == "hard" else level)
        if (path := find_move(owed.menu(), text)) is None:
            raise ValueError("The computer's answer is not legal.")
    except Exception:
        log.exception("A computer failed in game %d, so it plays any legal move.", game.id)
        text = think(match, number, "random")
        path = find_move(owed.menu(), text) or ()
    is_standing_in = seat.person is not None and seat.presence != "gone" and game.playing_out_from is None
    chosen = " → ".join(read(step.label) for step in path if step.words) if is_standing_in else ""
    edit.log(match.answer(number, text, owed.key))
    if is_standing_in:
        chooser = "Your standing orders" if owed.is_reaction else "A stand-in"
        match.events.insert(began, Event(f"🤖 {chooser} chose: {chosen}", number))
    progress.follow_match(edit)


def react(edit: GameEdit) -> None:
    """Plays the reactions that nobody has to think about, so that an attacker's panel can go straight on."""
    while (number := next_seat(edit.game)) is not None and edit.match.prompts(number)[0].is_reaction:
        play(edit, number)
