"""Keeps a hosted game in step with its match: clocks, turns, sleep and the end."""

from engine.host import calls, results
from engine.host.clocks import DAY, REACTION_TIME, Clock
from engine.host.delivery import Post
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.seats import Seat
from engine.host.terms import TURN_SECONDS

SLEEP_LIMIT = 14 * DAY
PLAY_OUT_ROUNDS = 60  # Some options need never end, so computers left alone stop here.
_TYPING_SECONDS = 20


def follow_match(edit: GameEdit) -> None:
    """After the match, or the person in a seat, has changed."""
    game, match = edit.game, edit.match
    before, standing = game.standing, match.standing()
    game.standing = standing
    if before:
        calls.call_seats(edit, standing.benched.keys() - before.benched.keys(), "benched")
        for number in set(standing.out) - set(before.out):
            withdraw_vote(game, leaving=number)
        if standing.round != before.round:
            for number in game.called_seats:
                if number not in game.awaited_seats or game.seats[number].is_late:
                    game.seats[number].may_be_typing_until = edit.now + _TYPING_SECONDS
    _stop_clocks(edit)
    if standing.ending:
        results.finish(edit, "finished")
        return
    if game.playing_out_from is not None and standing.round > game.playing_out_from + PLAY_OUT_ROUNDS:
        results.finish(edit, "computers")
        return
    _wind_clocks(edit)
    if match.turn_ended or any(number not in game.called_seats for number in game.clocks):
        edit.close_turn()
        game.called_seats = list(game.clocks)
    follow_seats(edit)


def _stop_clocks(edit: GameEdit) -> None:
    """Of the turns and reactions that are over. A turn keeps its clock while somebody reacts to it."""
    game, match = edit.game, edit.match
    owed = [match.owed(number) for number in range(len(game.seats))]
    game.awaited_seats = [number for number, prompt in enumerate(owed) if prompt]
    is_interrupted = any(prompt and prompt.is_reaction for prompt in owed)
    for seat, prompt in zip(game.seats, owed, strict=True):
        clock = seat.clock
        if clock and (match.turn_ended or not (prompt or (is_interrupted and not clock.is_reaction))):
            if not clock.is_reaction and game.playing_out_from is None:
                _count_turn(seat, clock)
            seat.clock = None


def _count_turn(seat: Seat, clock: Clock) -> None:
    is_excused = seat.presence == "gone" or (seat.presence == "away" and seat.is_holiday_excused)
    if not seat.is_automatic:
        seat.record.own_turns += 1
        seat.record.reply_seconds += clock.used
    elif not seat.is_safe and (seat.is_late or not is_excused):
        seat.record.missed_turns += 1


def _wind_clocks(edit: GameEdit) -> None:
    game = edit.game
    for number in game.awaited_seats:
        seat, owed = game.seats[number], edit.match.prompts(number)[0]
        if seat.person is None:
            continue
        if seat.clock is None or number not in game.called_seats:
            calls.dismiss(edit, seat.person.id, "reminder")
            calls.call_seats(edit, [number], "turn")
        hours = game.terms.hours_of(seat.person)
        if seat.clock:
            seat.clock.task = owed.title
        elif owed.is_reaction:
            seat.clock = Clock(owed.title, REACTION_TIME, is_reaction=True)
            if hours.after(max(edit.now, seat.back_at), 0) > edit.now:
                seat.clock.run_out()  # Nobody is woken to defend: their standing orders answer at once.
        else:
            seat.clock = Clock(owed.title, TURN_SECONDS[game.terms.pace], hours)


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
    """A result belongs to whoever began in a seat, so that seat is a rival whoever plays it now."""
    out = game.standing.out if game.standing else []
    began = [number for number, seat in enumerate(game.seats) if seat.starter.is_person]
    left = [number for number in began if not game.seats[number].resigned and number not in out]
    if left == began:
        return
    teams = game.teams
    if len({teams[number] for number in left}) == 1 < len({teams[number] for number in began}):
        for number in left:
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


def withdraw_vote(game: HostedGame, *, leaving: int) -> None:
    """Whoever leaves takes their vote along. And those who agreed to end did so with them in the game."""
    if game.vote and (game.vote.motion == "end" or leaving in game.vote.ayes):
        game.vote = None
