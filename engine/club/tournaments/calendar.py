"""When a tournament's next step is due, and when it will have ended."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from engine.club.tournaments.model import Tournament

CHANGEOVER = 120  # Seconds allowed for stand-ins to finish a table and for the next round to open.
_SHORTEST_SIGNUP = timedelta(days=1)  # Of a repeat.


def next_step_at(tournament: Tournament) -> float | None:
    """When it starts, opens a round or ends. None while that waits for results, and once it is over."""
    if tournament.phase != "running":
        return tournament.starts_at if tournament.phase == "signup" else None
    terms, latest = tournament.terms, tournament.tables_of(tournament.round)
    opened_at = latest[0].opened_at
    if not tournament.running:
        return opened_at
    if terms.overlaps and tournament.round < terms.rounds and len(tournament.active) >= terms.seats[0]:
        most_have_ended = 2 * sum(table.state == "running" for table in latest) < len(latest)
        return opened_at if most_have_ended else opened_at + terms.usual_length
    return None


def ends_by(tournament: Tournament, now: float) -> float:
    """The end if every table that is left takes as long as it may."""
    terms = tournament.terms
    longest = terms.longest_length + CHANGEOVER
    rounds_left = max(0, terms.rounds - tournament.round)
    if tournament.phase == "signup":
        opened_at = tournament.starts_at
        rounds_left, all_ended = rounds_left - 1, opened_at + longest
    else:
        opened_at = tournament.tables[-1].opened_at
        all_ended = max((table.ends_by + CHANGEOVER for table in tournament.running), default=now)
    if terms.overlaps and rounds_left:
        # Each round waits a usual game at most, unless too few are left to seat it.
        last_opens = opened_at + rounds_left * (terms.usual_length + CHANGEOVER)
        all_ended = max(all_ended, last_opens + longest)
    else:
        all_ended += rounds_left * longest
    return all_ended + (longest if terms.has_final and not tournament.final else 0)


def expected_length(tournament: Tournament) -> float:
    terms = tournament.terms
    return (terms.rounds + terms.has_final) * terms.usual_length


def next_edition_at(tournament: Tournament, now: float) -> float:
    """The same day of the week and time of day as this one began."""
    start = datetime.fromtimestamp(tournament.starts_at, ZoneInfo(tournament.zone))
    while (start - _SHORTEST_SIGNUP).timestamp() < now:
        start += timedelta(weeks=1)
    return start.timestamp()
