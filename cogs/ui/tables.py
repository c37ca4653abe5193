"""Tables as they are seen from elsewhere: in lists, in offers, and once somebody has sat down."""

from collections.abc import Sequence

from discord import ui

from cogs.ui import lobby as lobby_ui
from cogs.ui import words
from cogs.ui.controls import Item, button, card, option, row, select
from cogs.ui.notices import OBSTACLES
from engine.core.phrases import counted
from engine.host import lobby
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.terms import PACE
from engine.registry import GAMES

PAGE = 8
_NAMES = 130  # Characters, so that a page fits a message.


def title(game: HostedGame) -> str:
    return f"**{words.label(game)}** in <#{game.place.channel or game.place.parent}>"


def small_print(game: HostedGame) -> str:
    return f"-# {lobby_ui.in_full(game)}"


def join_button(game: HostedGame) -> ui.Button[ui.View]:
    return button("Join", "join", game.id, game.terms.digest, "main")


def entry(game: HostedGame, *, can_join: bool) -> str | Item:
    names = words.clip(", ".join(words.names(game)), _NAMES)
    if game.lobby is None:
        return f"{title(game)}\n-# {names} · {game.standing.heading if game.standing else ''}"
    free = lobby.free_seats(game)
    room = f"{counted(free, 'seat')} free" if free else "the other seats are taken or kept"
    text = words.lines(title(game), f"{names} · {room}", small_print(game))
    return ui.Section(text, accessory=join_button(game)) if can_join else text


def page(games: Sequence[HostedGame], user: int, *, is_first: bool) -> ui.LayoutView:
    """`games` holds the lobbies first, and one more than a page if there is another."""
    shown = games[:PAGE]
    lobbies, running = [game for game in shown if game.lobby], [game for game in shown if not game.lobby]
    controls: list[Item] = [button("Find a game", "find", tone="go")]
    if not is_first:
        controls.append(button("Back to the top", "tables"))
    if len(games) > PAGE:
        controls.append(button("More", "tables", 0, f"{shown[-1].phase} {shown[-1].id}"))
    return card(
        "### Open tables" if lobbies else "### Open tables\nNone just now." if is_first else "",
        *(entry(game, can_join=lobby.can_join(game, user)) for game in lobbies),
        "### Games to watch" if running else "",
        *(entry(game, can_join=False) for game in running),
        row(*controls),
    )


def offer(lobbies: Sequence[HostedGame], wanted: str) -> ui.LayoutView:
    """For somebody whose own game would need a thread."""
    own = button("Open a thread", "inthread", 0, wanted, "plain" if lobbies else "main")
    if not lobbies:
        return card("This channel already has a game. Yours can have a thread of its own.", row(own))
    entries = (entry(game, can_join=True) for game in lobbies)
    return card("### There is a seat free here", *entries, "Or give your own table a thread.", row(own))


def finder(pace: str) -> ui.LayoutView:
    paces = [option(meaning, value, chosen=value == pace) for value, meaning in PACE.values.items()]
    return _choice_of_games(
        "### Find a game\nYou get a seat at the table that will start soonest, with standard rules.",
        "find",
        f",{pace}",
        row(select("Pace", paces, "findpace")),
    )


def practice_menu() -> ui.LayoutView:
    return _choice_of_games(
        "### Practice\nIt starts at once against computers, with guidance, and is never rated.", "practice"
    )


def _choice_of_games(heading: str, action: str, argument: str = "", *more: Item) -> ui.LayoutView:
    choices = (
        ui.Section(
            f"**{game.title}**\n-# {game.blurb}",
            accessory=button(game.title, action, 0, f"{key}{argument}", "go"),
        )
        for key, game in GAMES.items()
    )
    return card(heading, *more, *choices)


def seated(edit: GameEdit, lead: str = "You have a seat at", note: str = "", *more: Item) -> ui.LayoutView:
    """Where somebody's table is, and what happens next."""
    game, parked = edit.game, edit.delivery.parked
    controls = list(more)
    if game.lobby:
        then = lobby_ui.outlook(game, game.lobby) + " You will be pinged when it is your turn."
        controls.append(button("Leave", "leave", game.id))
    elif game.terms.practice:
        then = "Press **Take turn** under the board. **Suggest** shows a good move, and why."
    else:
        then = "The game has started. You will be pinged when it is your turn." if not game.result else ""
    if parked:
        trouble = (
            f"⚠️ Paddock cannot {'post there' if game.place.channel else 'open its thread'} yet: "
            f"{OBSTACLES[parked.why]}. Your seat is kept, and it will try again by itself."
        )
    else:
        trouble = "" if game.place.channel else "Discord is slow just now. Its thread will open by itself."
    text = words.lines(f"🪑 {lead} {title(game)}.", ", ".join(words.names(game)), small_print(game))
    return card(words.paragraphs(text, then, trouble, note), row(*controls) if controls else "")
