"""Keeps a hosted game in step with its match: clocks, turns, sleep and the end."""

from engine.host import calls, results
from engine.host.clocks import DAY, REACTION_TIME, Clock
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.terms import TURN_SECONDS

SLEEP_LIMIT = 14 * DAY
PLAY_OUT_ROUNDS = 60  # Some options need never end, so computers left alone stop here.
_TYPING_SECONDS = 20


def follow_match(edit: GameEdit) -> None:
    """After the match, or the person in a seat, has changed."""
    game, match = edit.game, edit.match
    before, standing = game.standing, match.standing()
    game.standing = standing
    if standing.ending:
        results.finish(edit, "finished")
        return
    if game.playing_out_from is not None and standing.round > game.playing_out_from + PLAY_OUT_ROUNDS:
        results.finish(edit, "computers")
        return
    if before:
        calls.call_seats(edit, standing.benched.keys() - before.benched.keys(), "benched")
        if standing.out != before.out:
            withdraw_end_vote(game)
        if standing.round != before.round:
            for number in game.called_seats:
                if number not in game.awaited_seats or game.seats[number].is_late:
                    game.seats[number].may_be_typing_until = edit.now + _TYPING_SECONDS
    _wind_clocks(edit)
    if match.turn_ended or any(number not in game.called_seats for number in game.clocks):
        edit.close_turn()
        game.called_seats = list(game.clocks)
    follow_seats(edit)


def _wind_clocks(edit: GameEdit) -> None:
    game, match = edit.game, edit.match
    game.awaited_seats = []
    for number, seat in enumerate(game.seats):
        owed = match.owed(number)
        if owed is None or match.turn_ended:
            seat.clock = None
        if owed is None:
            continue
        game.awaited_seats.append(number)
        if seat.clock:
            seat.clock.task = owed.title
        elif seat.person:
            hours = game.terms.hours_of(seat.person)
            allowed = REACTION_TIME if owed.is_reaction else TURN_SECONDS[game.terms.pace]
            seat.clock = Clock(owed.title, allowed, hours, is_reaction=owed.is_reaction)
            if owed.is_reaction and hours.after(max(edit.now, seat.back_at), 0) > edit.now:
                seat.clock.run_out()  # Nobody is woken to defend: their standing orders answer at once.
            calls.dismiss(edit, seat.person.id, "reminder")
            calls.call_seats(edit, [number], "turn")


def follow_seats(edit: GameEdit) -> None:
    """After anybody's presence has changed. It is safe to repeat, and does not need the match."""
    game = edit.game
    if game.phase != "running" or game.playing_out_from is not None:
        return
    people = [game.seats[number] for number in game.contenders]
    if not people:
        play_out(edit)
        return
    _mark_the_last_side_safe(game)
    game.called_seats += [number for number in game.clocks if number not in game.called_seats]
    if any(seat.is_late or not seat.is_automatic for seat in people):
        game.asleep_since = None
    elif game.ends_by is not None and all(seat.presence == "absent" for seat in people):
        play_out(edit)  # Others are waiting for this result.
    elif game.asleep_since is None:
        game.asleep_since = edit.now
        edit.post_board()
        edit.announce(Post("asleep"))


def _mark_the_last_side_safe(game: HostedGame) -> None:
    contenders = game.contenders
    began = [number for number, seat in enumerate(game.seats) if seat.starter.is_person]
    if len(contenders) >= len(began):
        return
    teams = game.teams
    if len({teams[number] for number in contenders}) == 1 < len({teams[number] for number in began}):
        for number in contenders:
            game.seats[number].is_safe = True


def sleep_ends(game: HostedGame) -> float | None:
    if game.asleep_since is None:
        return None
    return max(game.asleep_since, *(seat.back_at for seat in game.seats)) + SLEEP_LIMIT


def play_out(edit: GameEdit) -> None:
    """Computers play every seat to the end, which one post then tells."""
    game = edit.game
    if game.playing_out_from is None:
        edit.post_board()
        game.playing_out_from = game.standing.round if game.standing else 0
        game.pause = game.vote = game.asleep_since = None


def withdraw_end_vote(game: HostedGame) -> None:
    """Those who agreed did so with other people in the game."""
    if game.vote and game.vote.motion == "end":
        game.vote = None
