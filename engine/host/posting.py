"""Decides what the channel is sent next, and keeps that true of the game."""

from hashlib import blake2b

import msgspec

from engine.host import calls
from engine.host.clocks import MINUTE
from engine.host.delivery import Call, Obstacle, Post, Shown
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import Place


def _is_still_true(game: HostedGame, post: Post) -> bool:
    is_running = game.phase == "running"
    match post.kind:
        case "lobby":
            return game.phase == "lobby"
        case "late" | "time_limit":
            return is_running
        case "back":
            return is_running and game.seats[post.seat].presence == "here"
        case "absent":
            return is_running and game.seats[post.seat].presence == "absent"
        case "away":
            return is_running and game.seats[post.seat].presence in ("away", "waited_for")
        case "took_seat":
            return game.seats[post.seat].person is not None
        case "offer":
            return is_running and game.seats[post.seat].offer is not None
        case "vote":
            return game.vote is not None and game.vote.number == post.vote
        case "paused":
            return game.pause is not None
        case "resumed":
            return is_running and game.pause is None
        case "asleep":
            return game.asleep_since is not None
    return True


def refresh_outbox(edit: GameEdit) -> None:
    """Drops what has stopped being true. Calls ride on the last post, or else get one of their own."""
    delivery = edit.delivery
    calls.drop_stale(edit)
    has_calls = bool(calls.due(edit))
    news = [post for post in delivery.outbox if post.kind != "calls" and _is_still_true(edit.game, post)]
    delivery.outbox = news or [post for post in delivery.outbox if post.kind == "calls" and has_calls][:1]
    if delivery.parked and not delivery.outbox:
        repost(edit)  # Something to try the channel with.
    if has_calls and not delivery.outbox and delivery.turns_told == edit.game.turns:
        delivery.queue(Post("calls"))
    delivery.behind_since = (delivery.behind_since or edit.now) if delivery.outbox else None


def calls_on(edit: GameEdit, post: Post) -> list[Call]:
    return calls.due(edit) if post.number == edit.delivery.outbox[-1].number else []


def has_controls(game: HostedGame, post: Post) -> bool:
    """Only the lobby and the newest board of a running game can be played from."""
    if post.kind == "lobby":
        return game.phase == "lobby"
    return post.kind == "board" and post.turn == game.turns and game.phase == "running"


def status_digest(edit: GameEdit) -> str:
    """Changes whenever the post that has the controls needs an edit."""
    game = edit.game
    facts: object
    if game.lobby:
        facts = game.terms, game.lobby, [(seat.holder, seat.accepted, seat.back_at) for seat in game.seats]
    else:
        waits = [(n, (game.deadline(n) or 0) // MINUTE, calls.put_off_until(edit, n)) for n in game.clocks]
        facts = waits, game.pause is None, game.asleep_since is None, [seat.presence for seat in game.seats]
    return blake2b(msgspec.json.encode(facts), digest_size=6).hexdigest()


def needs_edit(edit: GameEdit) -> bool:
    current = edit.delivery.current
    return current is not None and current.digest != status_digest(edit)


def doubt(edit: GameEdit, lobby_message: int) -> None:
    """That post may show the lobby as it no longer is, so it is edited again."""
    current = edit.delivery.current
    if current and current.message == lobby_message:
        current.digest = "unknown"
    else:
        edit.delivery.untidy.append(Shown(lobby_message, digest="unknown"))


def shown_as(edit: GameEdit, post: Post, message: int) -> Shown | None:
    """What to remember of a post that was worded from this state, if it has the controls."""
    if not has_controls(edit.game, post):
        return None
    return Shown(message, post.turn, post.first_turn, status_digest(edit), post.without_story)


def delivered(edit: GameEdit, post: Post, message: int, shown: Shown | None, told: list[Call]) -> None:
    delivery = edit.delivery
    delivery.sent(post)
    calls.made(edit, told)
    if shown:
        delivery.adopt(shown)
    elif post.kind == "calls":
        delivery.reminder_messages.append(message)
    if edit.game.result:
        delivery.retire_controls()


def repost(edit: GameEdit) -> None:
    """Queues the lobby or the newest board again, unless it is waiting already."""
    game, delivery = edit.game, edit.delivery
    if game.phase == "over" or any(has_controls(game, post) for post in delivery.outbox):
        return
    if game.lobby:
        delivery.queue(Post("lobby"))
    elif delivery.turns_told == game.turns:
        delivery.queue(Post("board", turn=game.turns, first_turn=game.turns))


def park(edit: GameEdit, why: Obstacle) -> None:
    edit.delivery.park(why, edit.now)


def relocate(edit: GameEdit, place: Place) -> None:
    delivery = edit.delivery
    if edit.game.place.channel:
        delivery.queue(Post("moved", channel=edit.game.place.channel))
    edit.game.place, delivery.thread = place, None
    delivery.current, delivery.reminder_messages, delivery.untidy = None, [], []
    delivery.unpark()
    repost(edit)
    calls.call_seats(edit, edit.game.clocks, "turn")
