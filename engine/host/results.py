"""Ending a game: its one result is worked out here, and never again."""

import logging
from itertools import combinations

from engine.core.contract import Review
from engine.core.match import Match
from engine.host import calls
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.hosted import Ending, HostedGame, Placing, Result, rank
from engine.host.seats import Seat

log = logging.getLogger(__name__)


def finish(edit: GameEdit, ending: Ending) -> None:
    """The game was played to its end."""
    game, match = edit.game, edit.match
    after_resignations = 1 + max(seat.resigned for seat in game.seats)
    forfeits = [seat.resigned or after_resignations * _stopped_playing(seat) for seat in game.seats]
    review = _review(game, match)
    placings = _placings(game, match, forfeits, match.standing().places, review, undecided=[])
    why_unrated = game.why_unrated or (None if _is_contest(placings) else "no_contest")
    words = match.standing().ending or ""
    _close(edit, Result(edit.now, ending, why_unrated, placings, words, list(review.feats)))


def end_by_agreement(edit: GameEdit) -> None:
    """Nothing is decided among those who are still in. Whoever had resigned or gone out has lost to them."""
    game, match = edit.game, edit.match
    standing = match.standing()
    forfeits = [seat.resigned for seat in game.seats]
    undecided = [n for n, forfeit in enumerate(forfeits) if not forfeit and n not in standing.out]
    places = level(standing.places, standing.out)
    placings = _placings(game, match, forfeits, places, Review([]), undecided)
    if _is_contest(placings):
        _close(edit, Result(edit.now, "agreed", game.why_unrated, placings))
    else:
        abandon(edit, "agreed")


def level(places: list[int], out: list[int]) -> list[int]:
    """The places of a game that is cut short: all who are still in share the first."""
    return [place if number in out else 0 for number, place in enumerate(places)]


def abandon(edit: GameEdit, ending: Ending) -> None:
    """No places and no rating. The record is kept. It works on a lobby, and on a broken game."""
    _close(edit, Result(edit.now, ending, "abandoned"))


def _stopped_playing(seat: Seat) -> bool:
    return seat.record.missed_turns > seat.record.own_turns


def _review(game: HostedGame, match: Match) -> Review:
    try:
        review = match.game.review(match.state)
    except Exception:
        log.exception("Game %d ends without records, because its review failed.", game.id)
        return Review([])
    return review


def _placings(
    game: HostedGame,
    match: Match,
    forfeits: list[int],
    places: list[int],
    review: Review,
    undecided: list[int],
) -> list[Placing]:
    standing, teams = match.standing(), match.teams
    notes, builds = dict(enumerate(standing.notes)), dict(enumerate(review.builds))
    return [
        Placing(
            place=place,
            team=teams[number],
            points=standing.points[number],
            score=standing.scores[number],
            note=notes.get(number, ""),
            forfeit=forfeits[number],
            is_counted=seat.has_starter_moved,
            is_undecided=number in undecided,
            build=builds.get(number),
        )
        for number, (seat, place) in enumerate(zip(game.seats, rank(forfeits, places), strict=True))
    ]


def _is_contest(placings: list[Placing]) -> bool:
    """Whether anything was decided between people."""
    pairs = combinations((placing for placing in placings if placing.is_counted), 2)
    return any(a.team != b.team and not (a.is_undecided and b.is_undecided) for a, b in pairs)


def _close(edit: GameEdit, result: Result) -> None:
    game = edit.game
    has_begun = game.phase == "running"
    game.result = result
    game.lobby = game.vote = game.pause = game.asleep_since = None
    game.awaited_seats = []
    for seat in game.seats:
        seat.clock = seat.offer = None
    edit.delivery.retire_controls()
    if has_begun and edit.readable_match():
        edit.close_turn()
        edit.post_board()
    elif game.place.channel is None and not edit.delivery.thread_was_asked_for:
        edit.delivery.outbox = []  # Nothing was ever posted, so no thread is opened just to say this.
        return
    else:
        edit.announce(Post("closed"))
    if has_begun:
        calls.call_seats(edit, range(len(game.seats)), "ended")
