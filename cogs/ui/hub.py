"""A server's hub: its post, and its lines of news."""

from collections.abc import Sequence

from discord import ui

from cogs.ui import ending, standings, tables, words
from cogs.ui.controls import Item, Message, beneath, button, card, row
from data.hubs import Choice
from data.standings.ladders import Rung
from engine.core.phrases import ordinal
from engine.host.hosted import HostedGame

TITLE = "Find a game"  # Of the post, in a forum.


def post(
    choice: Choice, lobbies: Sequence[HostedGame], leaders: Sequence[Rung], *, plain: bool = False
) -> ui.LayoutView:
    """A `plain` one holds no name, for a server that refuses one."""
    controls: list[Item] = [
        button("Find a game", "find", tone="go"),
        button("Practice", "practice"),
        button("My turns", "inbox"),
    ]
    more: list[Item] = [button("All tables", "tables")]
    if choice.role and choice.is_self_service:
        more.append(button("Ping me for new tables", "pingme"))
    nothing_open = "" if lobbies or plain else "\nNone just now. **Find a game** opens one."
    ranked = [
        f"{ordinal(rung.rank)} **{standings.name(rung.who)}** {rung.points}{'?' * rung.provisional}"
        for rung in leaders
    ]
    return card(
        "## Paddock\nBoard games played in turns. **Find a game** seats you with other members, "
        "and **Practice** teaches you against computers.",
        row(*controls),
        "" if plain else f"### Open tables{nothing_open}",
        *(tables.entry(game, can_join=True) for game in lobbies),
        f"### Leaders\n{' · '.join(ranked)}" if ranked else "",
        row(*more),
    )


def new_table(game: HostedGame, role: int) -> Message:
    """It names nobody, since it stays after they have left."""
    text = words.lines(f"🪑 <@&{role}> A new table: {tables.title(game)}", tables.small_print(game))
    return {"content": text, "view": beneath(tables.join_button(game))}


def result(game: HostedGame) -> str:
    return f"🏁 {tables.title(game)}: {ending.in_brief(game, words.names(game))}"
