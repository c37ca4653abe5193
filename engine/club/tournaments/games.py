"""Between a tournament and the games at its tables: starting one, and reading how it went."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.club.tournaments import calendar, entries, progress
from engine.club.tournaments.hosted import HostedTournament
from engine.club.tournaments.model import Table, Tournament
from engine.host import absence, schedule, start
from engine.host.clocks import DAY
from engine.host.edit import GameEdit
from engine.host.people import FORMER_PLAYER, Holiday, Person, Place, Preferences
from engine.host.seats import Seat

_WARN_WITH = 0.25  # Of a table's time left.


def table_name(tournament: Tournament, table: Table) -> str:
    return "final" if table is tournament.final else f"round {table.round}, table {table.number}"


def start_game(
    hosted: HostedTournament, table: Table, preferences: Mapping[int, Preferences], seed: str, now: float
) -> GameEdit:
    """`preferences` are by user."""
    tournament = hosted.tournament
    terms = tournament.terms
    # A table that opens late, as after downtime, still gets its time.
    table.ends_by = max(table.ends_by, now + terms.longest_length - calendar.CHANGEOVER)
    seats = [
        Seat(Person(entrant.user, entrant.name, entrant.username, preferences[entrant.user]))
        if entrant.user
        else Seat(name=FORMER_PLAYER)
        for entrant in (tournament.entrants[player] for player in table.players)
    ]
    for seat in seats:
        if seat.person and (holiday := seat.person.preferences.holiday) and holiday.until > now:
            absence.begin_holiday(seat, _within_limits(holiday, now), now)
    each_game = replace(terms.each_game, locked=True, tournament=hosted.id)
    nonce_prefix = f"{hosted.nonce_prefix}t{tournament.tables.index(table)}-"
    edit = start.new_game(each_game, seats, Place(hosted.guild, None, hosted.channel), nonce_prefix, now)
    edit.game.occasion = f"{tournament.title}, {table_name(tournament, table)}"
    edit.game.ends_by = table.ends_by
    edit.game.warn_at = table.ends_by - _WARN_WITH * terms.longest_length
    start.start(edit, seed)
    schedule.settle(edit)
    return edit


def _within_limits(holiday: Holiday, now: float) -> Holiday:
    longest = now + absence.LONGEST_WAIT * DAY
    return replace(holiday, until=min(holiday.until, longest)) if holiday.table_waits else holiday


def follow(tournament: Tournament, table: Table, edit: GameEdit) -> None:
    """Brings a running table up to date with its game."""
    game = edit.game
    table.channel, table.ends_by = game.place.channel, round(game.ends_by or table.ends_by)
    if game.result is None:
        return
    seats = dict(zip(table.players, game.seats, strict=True))
    idle = [player for player, seat in seats.items() if not seat.starter.has_moved]
    if not game.result.placings:
        # It was stopped, perhaps before some had their turn.
        progress.record(tournament, table, [], [player for player in idle if _is_missing(seats[player])])
    elif len(idle) == len(seats) and edit.delivery.parked:
        progress.void(table)  # Its players were never shown a board.
    else:
        progress.record(tournament, table, game.result.places, idle)
        table.scores = [placing.score for placing in game.result.placings]


def drop_the_missing(tournament: Tournament, table: Table, edit: GameEdit) -> None:
    """So that a round that overlaps this table does not seat its no-shows again."""
    for player, seat in zip(table.players, edit.game.seats, strict=True):
        if not seat.starter.has_moved and _is_missing(seat):
            entries.drop_no_show(tournament, table, player)


def _is_missing(seat: Seat) -> bool:
    return seat.presence in ("absent", "gone")
