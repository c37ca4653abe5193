"""A tournament's standings as a picture's values, as text, as a podium and as a spreadsheet."""

from collections import Counter
from typing import NamedTuple

from cogs.ui import words
from cogs.ui.standings import cell, csv_file
from engine.club.tournaments.hosted import HostedTournament
from engine.club.tournaments.model import Table, Tournament
from engine.club.tournaments.scoring import Line, standings, table_points
from engine.core.contract import MOST_SEATS
from engine.core.phrases import counted, ordinal
from render.names import drawable, drawable_title
from render.standings.tournament import MAX_COLUMNS, Entry

PAGE = 16

_STATUS = {"in": "", "withdrawn": "withdrew", "no_show": "did not show", "removed": "removed"}
_PLAYING, _NOTHING = "•", "–"


class Page(NamedTuple):
    hosted: HostedTournament
    lines: list[Line]  # Everybody's.
    names: list[str]  # By player, with no markdown.
    number: int
    asker: int | None  # A player.

    @property
    def last(self) -> int:
        return max(0, len(self.lines) - 1) // PAGE

    @property
    def shown(self) -> list[Line]:
        """The asker comes last if they are on another page."""
        lines = self.lines[self.number * PAGE : (self.number + 1) * PAGE]
        return lines + [line for line in self.lines if line.player == self.asker and line not in lines]


def page(hosted: HostedTournament, number: int, user: int | None) -> Page:
    tournament = hosted.tournament
    asker = None if user is None else tournament.player_of(user)
    first = Page(hosted, standings(tournament), plain_names(hosted), 0, asker)
    return first._replace(number=min(number, first.last))


def title(hosted: HostedTournament) -> str:
    """With no markdown."""
    return f"Tournament {hosted.id}" if hosted.is_plain else words.plain(hosted.tournament.title)


def plain_names(hosted: HostedTournament) -> list[str]:
    """By player. Names that look alike get their usernames, which nobody else can have."""
    entrants = hosted.tournament.entrants
    if hosted.is_plain:
        return [f"Player {player + 1}" for player in range(len(entrants))]
    names = [words.plain(entrant.name) or entrant.username for entrant in entrants]
    looks = Counter(map(words.look_of, names))
    return [
        f"{name} ({entrant.username})" if entrant.username and looks[words.look_of(name)] > 1 else name
        for name, entrant in zip(names, entrants, strict=True)
    ]


def stage(tournament: Tournament) -> str:
    if tournament.phase == "signup":
        return "sign-up"
    if tournament.phase == "over":
        return "cancelled" if tournament.ending == "cancelled" else "final standings"
    return "the final" if tournament.final else f"round {tournament.round} of {tournament.terms.rounds}"


def _results(tournament: Tournament, player: int) -> list[str]:
    """For each round that has opened, the player's points. For the final, their place."""
    results = [_NOTHING] * tournament.round
    for table in tournament.tables:
        if player not in table.players or table.state == "void":
            continue
        seat = table.players.index(player)
        if table.state == "running":
            results[table.round - 1] = _PLAYING
        else:
            shown = ordinal(table.places[seat]) if table is tournament.final else table_points(table)[seat]
            results[table.round - 1] = str(shown)
    return results


def drawn(page: Page) -> tuple[str, str, list[str], list[Entry], str]:
    """What `tournament_png` takes. The earliest rounds share a column if there are too many."""
    tournament = page.hosted.tournament
    columns = [
        f"R{at}" if at <= tournament.terms.rounds else "Final" for at in range(1, tournament.round + 1)
    ]
    merged = len(columns) - MAX_COLUMNS + 1
    entries = []
    for line in page.shown:
        cells = _results(tournament, line.player)
        if merged > 1:
            cells[:merged] = [str(sum(int(points) for points in cells[:merged] if points.isdigit()))]
        has_left = tournament.entrants[line.player].status != "in"
        name = _drawn_name(page, line.player)
        entries.append(Entry(line.rank, name, cells, line.points, has_left, line.player == page.asker))
    if merged > 1:
        columns[:merged] = [f"1–{merged}"]
    first = page.number * PAGE
    notes = {
        f"{_PLAYING} playing": any(_PLAYING in entry.cells for entry in entries),
        "× has left": any(entry.has_left for entry in entries),
        f"{first + 1}–{min(first + PAGE, len(page.lines))} of {len(page.lines)}": page.last > 0,
    }
    subtitle = f"{tournament.terms.each_game.title} · {stage(tournament)}"
    footer = "     ".join(note for note, applies in notes.items() if applies)
    return drawable_title(title(page.hosted)), subtitle, columns, entries, footer


def _drawn_name(page: Page, player: int) -> str:
    username = page.hosted.tournament.entrants[player].username
    return drawable(page.names[player], username, f"Player {player + 1}")


def text(page: Page, *, markdown: bool) -> str:
    tournament, rows = page.hosted.tournament, []
    tied = Counter(line.points for line in page.lines)
    for line in page.shown:
        name = page.names[line.player]
        results = _results(tournament, line.player)
        in_final = results.pop() if tournament.final else _NOTHING
        scored = [points for points in results if points.isdigit()]
        notes = [
            " + ".join(scored) if markdown and len(scored) > 1 else "",
            f"rivals {float(line.strength):.1f}"
            if markdown and line.played and tied[line.points] > 1
            else "",
            {_NOTHING: "", _PLAYING: "in the final"}.get(in_final, f"{in_final} in the final"),
            "playing" if _PLAYING in results else "",
            _STATUS[tournament.entrants[line.player].status],
        ]
        head = f"{ordinal(line.rank)} **{words.safe(name)}**" if markdown else f"{ordinal(line.rank)} {name}"
        rows.append(" · ".join([head, counted(line.points, "point"), *filter(None, notes)]))
    return "\n".join(rows)


def leaders(page: Page) -> list[Line]:
    entrants = page.hosted.tournament.entrants
    return [line for line in page.lines if line.rank <= 3 and entrants[line.player].status != "removed"]


def podium(page: Page) -> tuple[str, tuple[object, ...]]:
    """Its alt text, and what `podium_png` takes."""
    tournament, lines = page.hosted.tournament, leaders(page)[:MOST_SEATS]
    scores = [counted(line.points, "point") for line in lines]
    in_final = [_results(tournament, line.player)[-1] if tournament.final else _NOTHING for line in lines]
    notes = ["" if place == _NOTHING else f"{place} in the final" for place in in_final]
    names = [_drawn_name(page, line.player) for line in lines]
    alt = "Podium. " + " ".join(f"{ordinal(line.rank)}: {page.names[line.player]}." for line in lines)
    return alt, (drawable_title(title(page.hosted)), names, [line.rank for line in lines], scores, notes)


def spreadsheet(hosted: HostedTournament) -> bytes:
    """A row for each seat at each table."""
    tournament = hosted.tournament
    ranks = {line.player: line.rank for line in standings(tournament)}
    rows: list[list[object]] = [
        [
            *("tournament", "round", "table", "game", "state", "seat", "name", "username"),
            *("place", "score", "points", "no_show", "rank"),
        ]
    ]
    for table in tournament.tables:
        is_final = table is tournament.final
        where = [cell(tournament.title), "final" if is_final else table.round, table.number, table.game]
        for seat, player in enumerate(table.players):
            entrant = tournament.entrants[player]
            who = [seat + 1, cell(entrant.name), cell(entrant.username)]
            no_show = "yes" if player in table.no_shows else "no"
            rows.append(
                [*where, table.state, *who, *_outcome(table, seat, is_final=is_final), no_show, ranks[player]]
            )
    return csv_file(rows)


def _outcome(table: Table, seat: int, *, is_final: bool) -> list[object]:
    if not table.places:
        return ["", "", ""]
    score = cell(table.scores[seat]) if table.scores else ""
    return [table.places[seat], score, "" if is_final else table_points(table)[seat]]
