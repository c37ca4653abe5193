"""Pausing, resuming and ending early, by agreement."""

from engine.core.errors import Refused
from engine.host import absence, calls, results
from engine.host.clocks import DAY, HOUR
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame, Motion, Pause, Vote

VOTE_LIFE = 3 * DAY
PAUSE_LIMIT = 14 * DAY
_COOLING_OFF = HOUR  # After a motion is declined, so that it cannot be used to pester.


def yet_to_agree(game: HostedGame, vote: Vote) -> list[int]:
    if vote.motion == "resume" and game.pause and not set(vote.ayes) <= set(game.pause.agreed):
        return []  # A pause does not bind somebody who was never asked.
    return [number for number in game.voters(vote.motion) if number not in vote.ayes]


def propose(edit: GameEdit, user: int, motion: Motion) -> None:
    """Opens a vote, or agrees with the open one if it asks the same."""
    game = edit.game
    number = _voter(edit, user)
    if motion == "end" and game.terms.tournament:
        raise Refused("A tournament's game cannot be ended by a vote. You can `/resign`.")
    if motion != "end" and (motion == "pause") == (game.pause is not None):
        raise Refused("The game is already paused." if game.pause else "The game is not paused.")
    if game.vote and game.vote.motion == motion:
        cast(edit, user, game.vote.number, agree=True)
        return
    if game.vote and game.vote.ayes[0] == number:
        game.declined_at[game.vote.motion] = edit.now  # They have dropped their own motion for this one.
    vote = Vote(game.votes + 1, motion, [number], edit.now + VOTE_LIFE)
    if yet_to_agree(game, vote) and edit.now < game.declined_at.get(motion, 0) + _COOLING_OFF:
        raise Refused("That was turned down less than an hour ago. Ask again later.")
    game.vote, game.votes = vote, vote.number
    edit.announce(Post("vote", vote=vote.number))
    calls.call_seats(edit, game.contenders, "vote")
    count(edit)


def cast(edit: GameEdit, user: int, vote_number: int, *, agree: bool) -> None:
    game = edit.game
    number, vote = _voter(edit, user), game.vote
    if vote is None or vote.number != vote_number:
        raise Refused("That vote is closed.")
    if not agree:
        game.vote, game.declined_at[vote.motion] = None, edit.now
        edit.announce(Post("declined", seat=number, motion=vote.motion))
        calls.call_seats(edit, [aye for aye in vote.ayes if aye != number], "vote_failed")
    elif number not in vote.ayes:
        vote.ayes.append(number)
    count(edit)


def _voter(edit: GameEdit, user: int) -> int:
    number = absence.own_seat(edit, user)
    if number not in edit.game.contenders:
        raise Refused("Only those who are still in the game can vote.")
    return number


def count(edit: GameEdit) -> None:
    game, vote = edit.game, edit.game.vote
    if vote is None or yet_to_agree(game, vote):
        return
    game.vote = None
    if vote.motion == "end":
        results.end_by_agreement(edit)
    elif vote.motion == "resume":
        resume(edit)
    else:
        game.pause = Pause(edit.now, vote.ayes)
        edit.announce(Post("paused"))


def lapse(edit: GameEdit, vote: Vote) -> None:
    edit.game.vote = None
    edit.announce(Post("lapsed", motion=vote.motion))
    calls.call_seats(edit, vote.ayes, "vote_failed")


def resume(edit: GameEdit) -> None:
    game = edit.game
    game.pause = None
    if game.vote and game.vote.motion == "resume":
        game.vote = None
    edit.announce(Post("resumed"))
    calls.call_seats(edit, game.clocks, "turn")
