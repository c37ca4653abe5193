"""What a player sees privately: their turn, their secrets, and what they missed."""

import discord

from cogs.hosting.host import Host
from cogs.ui import pictures, posts, words
from cogs.ui.controls import Item, button, card, gallery, is_on_a_card, row, show
from cogs.ui.panel import Panel
from data import games
from engine.core.contract import fill
from engine.host.sitting import Room

_RECAP_TURNS = 12  # More would not fit.


async def since_last_move(host: Host, room: Room, seat: int) -> list[str]:
    sitting = room.sitting
    first, skip = sitting.seats[seat].seen
    told = []
    if first <= sitting.turns:
        told = await games.story(host.db, sitting.id, max(first, sitting.turns - _RECAP_TURNS), sitting.turns)
    turns = [*((number, events) for number, _, events in told), (sitting.turns + 1, room.match.events)]
    events = [event for number, events in turns for event in events[skip if number == first else 0 :]]
    return words.lines_of(events, sitting, seat)


def _warning(room: Room) -> str:
    if not room.sitting.parked:
        return ""
    return (
        f"⚠️ Paddock cannot post here: {room.sitting.parked_why}. "
        "Moves are saved, and an admin can `/admin move` the game."
    )


async def show_turn(
    host: Host, interaction: discord.Interaction, room: Room, seat: int, lead: str = ""
) -> None:
    """The decision that the seat owes, or else its secrets."""
    owed = room.match.owed(seat) if room.sitting.seats[seat].clock else None
    if owed is None:
        await show_seat(interaction, room, seat, lead or "The game is not waiting for you just now.")
        return
    recap = await since_last_move(host, room, seat)
    is_opening = room.sitting.seats[seat].seen[0] <= room.sitting.turns
    if recap and is_opening:
        # The posts have told this already, so here it is in small print.
        title = "**Since your last move**" if room.sitting.seats[seat].hints else "**So far**"
        recap = [f"-# {line.removeprefix('-# ')}" for told in (title, *recap) for line in told.splitlines()]
    # From step to step the panel stays short enough for a phone: the hand is then in its words.
    hand = None
    if is_opening or not is_on_a_card(interaction):
        hand = await pictures.hand(room.sitting, room.match.view(seat))
    view = Panel(room, seat, owed).at("", words.paragraphs(lead, _warning(room)), hand, recap)
    await show(interaction, view, [hand] if hand else [])


async def show_seat(interaction: discord.Interaction, room: Room, seat: int, lead: str = "") -> None:
    sitting, view = room.sitting, room.match.view(seat)
    secrets = f"### Your seat: {seat + 1}\n" + fill(sitting.game.secrets(view), words.names(sitting))
    hand = await pictures.hand(sitting, view)
    text = words.paragraphs(lead, _warning(room), words.clip(secrets, 2500), posts.status(room))
    await show(
        interaction, card(text, gallery(hand) if hand else "", *_openers(room, seat)), [hand] if hand else []
    )


async def show_done(host: Host, interaction: discord.Interaction, room: Room, seat: int) -> None:
    """After the last answer of a turn. The board tells the story, so this is short."""
    if room.turns:
        await show(
            interaction,
            card(words.paragraphs("✅ Your move is saved. The new board tells the rest.", _warning(room))),
        )
    else:
        told = words.latest(await since_last_move(host, room, seat), 1500)
        await show(
            interaction,
            card(words.paragraphs(f"✅ Your move is saved.\n{told}", _warning(room)), *_openers(room, seat)),
        )


def _openers(room: Room, seat: int) -> list[Item]:
    sitting = room.sitting
    if sitting.phase != "running" or sitting.seats[seat].resigned:
        return []
    controls: list[Item] = (
        [button("Take turn", "turn", sitting.id, tone="main")] if sitting.seats[seat].clock else []
    )
    controls += [Panel(room, seat, prompt).opener() for prompt in room.match.prompts(seat) if prompt.optional]
    return [row(*controls)] if controls else []
