"""A tournament from its start to its end: results come in, and rounds open when they are due."""

from collections.abc import Collection, Sequence
from random import Random

from msgspec.structs import replace

from engine.club.tournaments import calendar, entries
from engine.club.tournaments.model import FEWEST_PLAYERS, Ending, Table, Tournament
from engine.club.tournaments.pairing import pair_swiss, plan_league
from engine.club.tournaments.scoring import standings
from engine.club.tournaments.tables import Seating, rotate_seats, table_sizes
from engine.core.errors import Refused
from engine.registry import GAMES


def check_not_started(tournament: Tournament) -> None:
    entries.check_not_over(tournament)
    if tournament.phase != "signup":
        raise Refused("This tournament has started.")


def start_now(tournament: Tournament, now: float) -> None:
    """Brings the start forward. `advance` does the rest."""
    check_not_started(tournament)
    if len(tournament.active) < FEWEST_PLAYERS:
        raise Refused(f"It takes {FEWEST_PLAYERS} players, and the sign-up has {len(tournament.active)}.")
    tournament.starts_at = now


def cancel(tournament: Tournament, now: float) -> None:
    entries.check_not_over(tournament)
    for table in tournament.running:
        if table.game is None:
            void(table)
    _end(tournament, "cancelled", now)


def record(tournament: Tournament, table: Table, places: Sequence[int], no_shows: Collection[int]) -> None:
    """`places` are by seat, and empty if the game was stopped without a result. No-shows come last."""
    order = [
        (True, 0) if player in no_shows else (False, places[seat] if places else 0)
        for seat, player in enumerate(table.players)
    ]
    table.state = "finished" if places else "drawn"
    table.places = [1 + sum(other < own for other in order) for own in order]
    table.no_shows = sorted(no_shows)
    for player in no_shows:
        entries.drop_no_show(tournament, table, player)


def void(table: Table) -> None:
    table.state, table.places = "void", []


def advance(tournament: Tournament, now: float) -> list[Table]:
    """Takes the next step if it is due, and returns the tables that it opens. Pairing can take a moment."""
    due = calendar.next_step_at(tournament)
    if due is None or due > now:
        return []
    rng = Random(f"{tournament.seed} {tournament.round}")
    terms = tournament.terms
    if tournament.phase == "signup":
        if len(tournament.active) < FEWEST_PLAYERS:
            return _end(tournament, "too_few_signed_up", now)
        tournament.phase = "running"
        rng.shuffle(tournament.entrants)
    if tournament.round == terms.rounds + terms.has_final:
        return _end(tournament, "played", now)
    if len(tournament.active) < terms.seats[0]:
        return _end(tournament, "too_few_left", now)
    seating = _seat_round(tournament, rng) if tournament.round < terms.rounds else [_finalists(tournament)]
    seating = rotate_seats(seating, (table.players for table in tournament.tables))
    opened = [
        Table(tournament.round + 1, number, players, now, now + terms.longest_length)
        for number, players in enumerate(seating, 1)
    ]
    tournament.tables += opened
    return opened


def next_edition(tournament: Tournament, seed: str, now: float) -> Tournament | None:
    """What follows one that has ended. A series stops when it is cancelled, or too few sign up."""
    terms = tournament.terms
    if not terms.repeats or tournament.ending in ("cancelled", "too_few_signed_up"):
        return None
    return Tournament(
        name=tournament.name,
        edition=tournament.edition + 1,
        terms=replace(terms, each_game=terms.each_game.under(GAMES[terms.each_game.key])),
        seed=seed,
        starts_at=calendar.next_edition_at(tournament, now),
        zone=tournament.zone,
    )


def _end(tournament: Tournament, ending: Ending, now: float) -> list[Table]:
    tournament.phase, tournament.ending, tournament.ended_at, tournament.plan = "over", ending, now, []
    return []


def _seat_round(tournament: Tournament, rng: Random) -> Seating:
    terms, active = tournament.terms, tournament.active
    sizes = table_sizes(len(active), terms.table_size, terms.seats)
    played = [[table.players for table in tournament.tables_of(at + 1)] for at in range(tournament.round)]
    if terms.pairing == "swiss":
        ranked = [line.player for line in standings(tournament) if line.player in active]
        return pair_swiss(ranked, sizes, played, rng)
    if not tournament.plan or sorted(player for table in tournament.plan[0] for player in table) != active:
        tournament.plan = plan_league(active, sizes, terms.rounds - tournament.round, played, rng)
    return tournament.plan.pop(0)


def _finalists(tournament: Tournament) -> list[int]:
    """A table of the best, but at most half the field, or the rounds would have decided nothing.

    Those level with the last of them come too if there are seats. Otherwise the draw decides.
    """
    terms, active = tournament.terms, tournament.active
    lines = [line for line in standings(tournament) if line.player in active]
    size = max(terms.seats[0], min(terms.table_size, len(lines) // 2))
    with_ties = [line for line in lines if line.rank <= lines[size - 1].rank]
    return [line.player for line in (with_ties if len(with_ties) <= terms.seats[-1] else lines[:size])]
