"""Short posts, each worded from the game as it stands when it is sent."""

from collections.abc import Sequence

from cogs.ui import calls, ending, lobby, words
from cogs.ui.controls import CONTENT_LIMIT, Item, Message, beneath, button, turn_controls
from engine.core.contract import fill
from engine.host import posting, progress, votes
from engine.host.delivery import Call, Obstacle, Post
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame

OBSTACLES: dict[Obstacle, str] = {
    "deleted": "the channel was deleted",
    "locked": "the thread is locked",
    "forbidden": "it lacks a permission",
    "thread_cap": "the server has too many active threads",
    "refused": "Discord refused the post",
}


def message(edit: GameEdit, post: Post, told: Sequence[Call]) -> Message:
    game = edit.game
    names = [f"Seat {n + 1}" for n in range(len(game.seats))] if post.without_story else words.names(game)
    text = words.lines(_text(game, post, names), calls.lines(game, told), lobby.at_stake(game, told))
    return {"content": words.clip(text, CONTENT_LIMIT), "view": beneath(*_controls(game, post, told))}


def bare(game: HostedGame, post: Post, told: Sequence[Call]) -> Message:
    """In place of a post that cannot be worded, or that Discord will not take. No player wrote any of it."""
    news = "is over. `/history` has its result" if game.result else "has news. `/board` shows where it stands"
    mentions = dict.fromkeys(f"<@{call.person.id}>" for call in told)
    is_playable = game.phase == "running" and (told or posting.has_controls(game, post))
    return {
        "content": " ".join([*mentions, f"Game {game.id} {news}."]),
        "view": beneath(*(turn_controls(game.id) if is_playable else [])),
    }


def _text(game: HostedGame, post: Post, names: list[str]) -> str:
    name = names[post.seat] if names else ""
    match post.kind:
        case "late":
            return f"⏰ Time ran out for {name}, so a stand-in played that turn."
        case "absent":
            return f"⏰ {name} missed two turns in a row, so the table no longer waits for them."
        case "back":
            return f"👋 {name} is back."
        case "away":
            seat = game.seats[post.seat]
            meanwhile = (
                "The table will wait." if seat.presence == "waited_for" else "A stand-in plays meanwhile."
            )
            return f"🏖️ {name} is away until {words.when(seat.back_at, 'f')}. {meanwhile}"
        case "resigned":
            if game.seats[post.seat].resigned:
                return f"🏳️ {name} resigns. A computer plays the seat."
            return f"🏳️ {name} has outlasted every rival, and leaves the rest to a stand-in."
        case "offer":
            offer = game.seats[post.seat].offer
            assert offer
            return (
                f"🤝 {name} offers their seat to <@{offer.user}>. The result stays with whoever began in it. "
                f"The offer lapses {words.when(offer.lapses_at)}."
            )
        case "took_seat":
            return f"🤝 {name} takes over seat {post.seat + 1}."
        case "replaced":
            return f"🛠️ An admin gave seat {post.seat + 1} to {name}."
        case "vote":
            return _proposal(game, names)
        case "declined" if post.motion:
            return f"🗳️ {name} does not want to {calls.MOTIONS[post.motion]}."
        case "lapsed" if post.motion:
            return f"🗳️ The vote to {calls.MOTIONS[post.motion]} has lapsed."
        case "paused" if game.pause:
            until = words.when(game.pause.since + votes.PAUSE_LIMIT)
            return f"⏸️ Paused. `/vote` to resume, or play goes on by itself {until}."
        case "resumed":
            return "▶️ The game goes on."
        case "asleep":
            fate = "stand-ins finish it" if game.is_at_stake else "it ends unrated"
            until = words.when(progress.sleep_ends(game) or 0)
            return f"💤 Nobody is here, so the game sleeps. If nobody comes back, {fate} {until}."
        case "time_limit":
            return f"⌛ This table is running late. It must end {words.when(game.ends_by or 0)}."
        case "moved":
            return f"🛠️ An admin moved this game from <#{post.channel}>."
        case "voided":
            return f"🛠️ An admin voided game {game.id}, so it no longer counts."
        case "restored":
            unrated = " Its seed has been shown, so it is no longer rated." if game.seed_was_shown else ""
            return (
                f"🛠️ Paddock was restored from a backup, so later moves in this game were taken back.{unrated}"
            )
        case "closed" if game.result:
            return f"{words.label(game)}: {ending.headline(game, game.result, names)}"
    return fill(post.text, names)


def _proposal(game: HostedGame, names: list[str]) -> str:
    vote = game.vote
    assert vote
    needed = words.listed([names[number] for number in votes.yet_to_agree(game, vote)])
    stakes = " Nobody who is still in it wins or loses against another." if vote.motion == "end" else ""
    return (
        f"🗳️ {names[vote.ayes[0]]} proposes to {calls.MOTIONS[vote.motion]}.{stakes} "
        f"It needs {needed} to agree, and lapses {words.when(vote.lapses_at)}."
    )


def _controls(game: HostedGame, post: Post, told: Sequence[Call]) -> list[Item]:
    topics = {call.topic for call in told}
    if game.lobby:
        return lobby.answers(game, topics)
    if post.kind == "offer":
        return [
            button("Take the seat", "accept", game.id, post.seat, "go"),
            button("Call it off", "unoffer", game.id, post.seat),
        ]
    controls: list[Item] = []
    if game.vote and (post.kind == "vote" or "vote" in topics):
        number = game.vote.number
        controls += [button("Agree", "aye", game.id, number, "go"), button("Decline", "nay", game.id, number)]
    if topics & {"turn", "reminder"}:
        controls += turn_controls(game.id)
    elif post.kind in ("absent", "asleep") or "absent" in topics:
        controls.append(button("Take my seat back", "turn", game.id, tone="main"))
    return controls
