"""A tournament's card: the one that its channel keeps, and the one that a member asks for."""

from typing import Any

import discord
from discord import ui

from cogs.ui import words
from cogs.ui.controls import TEXT_LIMIT, Item, button, card, gallery, row
from cogs.ui.tournaments import standings
from cogs.ui.tournaments.standings import Page
from engine.club.tournaments import calendar, dates
from engine.club.tournaments.games import table_name
from engine.club.tournaments.hosted import HostedTournament
from engine.club.tournaments.model import FEWEST_PLAYERS, Ending, Table, Tournament
from engine.club.tournaments.scoring import prizes
from engine.core.phrases import counted
from engine.host.clocks import DAY, HOUR, MINUTE
from engine.host.terms import PACE
from engine.host.zones import zone_name

JOIN, LEAVE, START, SHOW, MOVE = "tourjoin", "tourleave", "tourstart", "tourshow", "tourmove"

ENDINGS: dict[Ending, str] = {
    "played": "",
    "too_few_signed_up": f"It did not start, because it takes {FEWEST_PLAYERS} players.",
    "too_few_left": "It ended early, because too few players were left for a table.",
    "cancelled": "It was cancelled.",
}

_MOST_LINKS = 16  # Each shows its thread's whole name.


def _about(seconds: float) -> str:
    if seconds >= 2 * DAY:
        return counted(round(seconds / DAY), "day")
    if seconds >= 2 * HOUR:
        return counted(round(seconds / HOUR), "hour")
    return counted(5 * max(1, round(seconds / MINUTE / 5)), "minute")


def _heading(hosted: HostedTournament) -> str:
    terms = hosted.tournament.terms
    game = terms.each_game
    rounds = counted(terms.rounds, "round" if terms.pairing == "league" else "Swiss round")
    final = ", then a final" if terms.has_final else ""
    return words.lines(
        f"## 🏆 {words.safe(standings.title(hosted))}",
        f"**{game.title}** · {rounds} at tables of {terms.table_size}{final}",
        f"-# {game.preset or 'Custom'} rules · {PACE.values[game.pace]} · rated"
        + " · repeats" * terms.repeats,
    )


def _scoring(tournament: Tournament) -> str:
    terms = tournament.terms
    points = ", ".join(map(str, prizes(terms.table_size)))
    decider = " The final decides the top places." if terms.has_final else ""
    return words.lines(
        f"-# Places at a table of {terms.table_size} score {points}. Any size pays the same on average.",
        f"-# Ties go by the strength of rivals, then by meetings.{decider}",
    )


def _timing(hosted: HostedTournament, now: float) -> str:
    tournament = hosted.tournament
    if tournament.ending:
        return ENDINGS[tournament.ending] or f"It ended {words.when(tournament.ended_at or 0, 'f')}."
    latest = words.when(calendar.ends_by(tournament, now), "f")
    if tournament.phase == "running":
        return f"Now playing **{standings.stage(tournament)}**. It ends by {latest} at the latest."
    return words.lines(
        f"Starts {words.when(tournament.starts_at, 'F')}, or sooner if an organiser presses **Start**.",
        f"It lasts about {_about(calendar.expected_length(tournament))}, and ends by {latest} at the latest.",
    )


def _signed_up(hosted: HostedTournament) -> str:
    names, active = standings.plain_names(hosted), hosted.tournament.active
    short = f" It needs {FEWEST_PLAYERS}." if len(active) < FEWEST_PLAYERS else ""
    shown = [words.safe(names[player]) for player in active[:24]]
    more = [f"{len(active) - len(shown)} more"] if len(active) > len(shown) else []
    return words.lines(f"**{len(active)} signed up.**{short}", words.listed(shown + more))


def links(tables: list[Table]) -> str:
    threads = [f"<#{table.channel}>" for table in tables if table.channel][:_MOST_LINKS]
    rest = len(tables) - len(threads)
    if not threads:
        return f"{counted(rest, 'table')}, still to be opened"
    return words.lines(*threads, f"…and {rest} more. **My table** finds yours." if rest else "")


def _entry_controls(hosted: HostedTournament) -> list[Item]:
    tournament = hosted.tournament
    if tournament.phase == "over":
        return []
    is_open = tournament.phase == "signup"
    join = button("Sign up", JOIN, 0, hosted.id, "go") if is_open else button("Rejoin", JOIN, 0, hosted.id)
    return [join, button("Withdraw", LEAVE, 0, hosted.id)]


def show_button(hosted: HostedTournament) -> Item:
    label = "Standings" if hosted.tournament.phase == "over" else "My table"
    return button(label, SHOW, 0, hosted.id, "main")


def _page_button(label: str, hosted: HostedTournament, number: int, *, as_text: bool) -> Item:
    # The label's initial keeps ids distinct where two buttons lead to one page.
    return button(label, SHOW, 0, f"{hosted.id}:{number}:{int(as_text)}:{label[0]}")


def _whole(
    hosted: HostedTournament, page: Page | None, picture: discord.File | None, status: str, now: float
) -> list[str | Item]:
    head = words.paragraphs(_heading(hosted), _timing(hosted, now))
    scoring = _scoring(hosted.tournament)
    if not hosted.tournament.tables:
        return [head, words.lines(_signed_up(hosted), status), scoring]
    room = TEXT_LIMIT - words.length(head + status + scoring)
    table = words.clip(standings.text(page, markdown=True), room) if page and not picture else ""
    return [head, gallery(picture) if picture else table, status, scoring]


def public(
    hosted: HostedTournament, page: Page | None, picture: discord.File | None, now: float
) -> ui.LayoutView:
    tournament = hosted.tournament
    status = f"**Playing**\n{links(tournament.running)}" if tournament.running else ""
    controls = _entry_controls(hosted)
    if tournament.phase == "signup":
        controls.append(button("Start", START, 0, hosted.id, "main"))
    elif tournament.tables:
        controls[:0] = [show_button(hosted), _page_button("As text", hosted, 0, as_text=True)]
    return card(*_whole(hosted, page, picture, status, now), row(*controls) if controls else "")


def private(page: Page, picture: discord.File | None, now: float, *, as_text: bool) -> ui.LayoutView:
    hosted, number = page.hosted, page.number
    tournament = hosted.tournament
    paging = {
        "Previous": (number - 1, as_text, number > 0),
        "Next": (number + 1, as_text, number < page.last),
        "Show picture" if as_text else "As text": (number, not as_text, True),
    }
    controls = [
        _page_button(label, hosted, to, as_text=text)
        for label, (to, text, applies) in paging.items()
        if applies and tournament.tables
    ]
    if entry := _entry_controls(hosted):
        status = None if page.asker is None else tournament.entrants[page.asker].status
        if status in ("in", "withdrawn", "no_show") or (status is None and tournament.phase == "signup"):
            controls.append(entry[status == "in"])
    parts = _whole(hosted, page, picture, _own_status(page), now)
    return card(*parts, row(*controls) if controls else "")


def _own_status(page: Page) -> str:
    tournament, player = page.hosted.tournament, page.asker
    if player is None:
        return "" if tournament.phase == "over" else "You are not in this tournament."
    lines = [
        f"**Your table** ({table_name(tournament, table)}): {links([table])}, "
        f"to end {words.when(table.ends_by)}"
        for table in tournament.running
        if player in table.players
    ]
    return words.lines(*lines[-4:], "" if tournament.phase == "over" else _what_next(page, player))


def _what_next(page: Page, player: int) -> str:
    tournament = page.hosted.tournament
    terms, status = tournament.terms, tournament.entrants[player].status
    if status == "removed":
        return "An organiser removed you from this tournament."
    if status != "in":
        return "You are not being seated. **Rejoin** puts you in the next round."
    if tournament.phase == "signup":
        return "You are signed up. Your first table will ping you."
    if tournament.round >= terms.rounds:
        is_to_come = terms.has_final and not tournament.final
        return "The best play the final once every table has ended." if is_to_come else ""
    latest = calendar.next_step_at(tournament)
    when = f"{words.when(latest)} at the latest" if latest else "once every table has ended"
    planned = next((table for seating in tournament.plan[:1] for table in seating if player in table), [])
    rivals = [words.safe(page.names[rival]) for rival in planned if rival != player]
    against = f", against {words.listed(rivals)} unless the field changes" if rivals else ""
    return f"**Next:** round {tournament.round + 1} opens {when}{against}."


def start_shown_back(hosted: HostedTournament, *, was_chosen: bool) -> ui.LayoutView:
    tournament = hosted.tournament
    start = f"**{dates.show(tournament.starts_at, tournament.zone)}** ({zone_name(tournament.zone)} time)"
    text = words.lines(
        f"**{words.safe(tournament.title)}** is open for sign-up. It starts {start}, "
        f"{words.when(tournament.starts_at)}" + ("." if was_chosen else ", or when you press **Start**."),
        "-# Not your time zone? Set it with `/settings`, or add it to the time: `Friday 8pm CET`.",
    )
    return card(text, row(button("Change the start", MOVE, 0, hosted.id)))


def start_form(hosted: HostedTournament) -> ui.Modal:
    form = ui.Modal(title="When does it start?", custom_id=f"{MOVE}:0:{hosted.id}")
    field: ui.TextInput[Any] = ui.TextInput(custom_id="value", max_length=100, placeholder="Friday 8pm")
    form.add_item(ui.Label(text="Day and time", component=field))
    form.stop()
    return form
