"""Queued posts, which were worded when they were queued, and the pings that were still to come."""

import re
from sqlite3 import Connection

import msgspec

from data.migrations.sittings import old
from engine.host import calls
from engine.host.delivery import Call, Delivery, Kind, Obstacle, Parked, Post, Shown, Topic
from engine.host.edit import GameEdit
from engine.host.hosted import Motion
from engine.host.people import Person, Preferences

_OBSTACLES: dict[str, Obstacle] = {
    "the channel was deleted": "deleted",
    "the thread is locked": "locked",
    "it lacks a permission": "forbidden",
}
_KINDS: dict[str, Kind] = {  # By words that only that notice had.
    "Time ran out for": "late",
    "missed two turns in a row": "absent",
    " is back.": "back",
    " is away until ": "away",
    " resigns.": "resigned",
    " offers you their seat": "offer",
    " takes over seat ": "took_seat",
    "An admin gave seat": "replaced",
    " proposes to ": "vote",
    " does not want to ": "declined",
    "Paused.": "paused",
    "The game goes on.": "resumed",
    "the game sleeps": "asleep",
    "An admin moved": "moved",
    "An admin voided": "voided",
    "Your turn: ": "calls",
    "Time is running out: ": "calls",
}
_MOTIONS: tuple[Motion, ...] = ("pause", "resume", "end")


def convert(sitting: old.Sitting) -> Delivery:
    """Posts keep their numbers, and so their nonces: one that Discord already has is not shown twice."""
    return Delivery(
        sitting.tag,
        [_post(sitting, post) for post in sitting.outbox if post.kind != "dm"],
        posts=sitting.posts,
        turns_told=sitting.turns,
        current=_shown(sitting.message, sitting.message_turn) if sitting.message else None,
        reminder_messages=sitting.calls,
        untidy=[_shown(message, turn) for message, turn in sitting.untidy],
        behind_since=sitting.behind,
        parked=Parked(sitting.parked, _OBSTACLES.get(sitting.parked_why, "refused"))
        if sitting.parked
        else None,
    )


def _shown(message: int, turn: int) -> Shown:
    return Shown(message, turn, first_turn=turn)


def _post(sitting: old.Sitting, was: old.Post) -> Post:
    if was.kind == "lobby" or was.kind == "board":
        return Post(was.kind, was.number, turn=was.turn, first_turn=was.turn)
    if was.text == sitting.ending:
        return Post("closed", was.number)
    post = Post(next((kind for words, kind in _KINDS.items() if words in was.text), "worded"), was.number)
    if seat := re.search(r"\{(\d)\}", was.text):
        post.seat = int(seat[1])
    if channel := re.search(r"<#(\d+)>", was.text):
        post.channel = int(channel[1])
    if post.kind == "vote":
        post.vote = was.subject
    elif post.kind == "declined":
        post.motion = next(motion for motion in _MOTIONS if f"to {motion} " in was.text)
    elif post.kind == "worded":
        post.text = was.text
    return post


def make_calls(db: Connection, edit: GameEdit, sitting: old.Sitting) -> None:
    game = edit.game
    # A board pinged whoever was awaited when it was sent.
    has_board = any(post.kind == "board" and post.turn == sitting.turns for post in sitting.outbox)
    for number in game.awaited_seats:
        clock = sitting.seats[number].clock
        if has_board or clock is None or not clock.pinged:
            calls.call_seats(edit, [number], "turn")
    for post in sitting.outbox:
        for user in post.ping:
            if post.kind == "dm":
                edit.dms.append(Call(_person(db, edit, user), "turn"))
            else:
                calls.call(edit, _person(db, edit, user), _topic(post))


def _topic(post: old.Post) -> Topic:
    if post.controls == "offer":
        return "offer"
    return "reminder" if "Time is running out" in post.text else "turn"


def _person(db: Connection, edit: GameEdit, user: int) -> Person:
    """Somebody who was offered a seat was known only by their id, which is all that a ping needs."""
    for seat in edit.game.seats:
        if seat.person and seat.person.id == user:
            return seat.person
    row = db.execute("SELECT preferences FROM players WHERE user = ?", [user]).fetchone()
    return Person(user, "", "", msgspec.json.decode(row[0], type=Preferences) if row else Preferences())
