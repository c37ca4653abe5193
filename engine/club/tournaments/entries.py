"""Joining and leaving a tournament."""

from engine.club.tournaments.model import MOST_PLAYERS, Entrant, Table, Tournament
from engine.core.errors import Refused
from engine.host.people import FORMER_PLAYER, Person


def sign_up(tournament: Tournament, person: Person, now: float) -> None:
    """Once it has started, this brings back somebody who withdrew or did not show."""
    check_not_over(tournament)
    player = tournament.player_of(person.id)
    if player is None:
        if tournament.phase != "signup":
            raise Refused("This tournament has started, so its sign-up is closed.")
        if len(tournament.entrants) >= MOST_PLAYERS:
            raise Refused(f"This tournament is full: it takes {MOST_PLAYERS} players.")
        tournament.entrants.append(Entrant(person.id, person.name, now, username=person.username))
        return
    entrant = tournament.entrants[player]
    if entrant.status == "in":
        raise Refused("You are already signed up.")
    if entrant.status == "removed":
        raise Refused("An organiser removed you from this tournament.")
    if tournament.final or (tournament.round == tournament.terms.rounds and not tournament.terms.has_final):
        raise Refused("The last tables have been seated, so there is none left to join.")
    entrant.status, entrant.name, entrant.entered_at = "in", person.name, now


def withdraw(tournament: Tournament, user: int) -> None:
    """They keep their points and any seat that they have, and are not seated again."""
    check_not_over(tournament)
    player = tournament.player_of(user)
    if player is None or tournament.entrants[player].status != "in":
        raise Refused("You are not signed up.")
    if tournament.phase == "signup":
        del tournament.entrants[player]
    else:
        tournament.entrants[player].status = "withdrawn"


def remove(tournament: Tournament, user: int) -> None:
    """They cannot come back, or win."""
    check_not_over(tournament)
    player = tournament.player_of(user)
    if player is None or tournament.entrants[player].status == "removed":
        raise Refused("That member is not in this tournament.")
    tournament.entrants[player].status = "removed"


def drop_no_show(tournament: Tournament, table: Table, player: int) -> None:
    """Stops seating them, unless they have asked to play since that table opened."""
    entrant = tournament.entrants[player]
    if entrant.status == "in" and entrant.entered_at <= table.opened_at:
        entrant.status = "no_show"


def forget(tournament: Tournament, user: int) -> None:
    """Their results stay under no name, since the others' points rest on them."""
    player = tournament.player_of(user)
    if player is None:
        return
    if not tournament.tables:
        del tournament.entrants[player]
        return
    entrant = tournament.entrants[player]
    entrant.user, entrant.name, entrant.username = None, FORMER_PLAYER, ""
    if entrant.status == "in":
        entrant.status = "withdrawn"


def check_not_over(tournament: Tournament) -> None:
    if tournament.phase == "over":
        raise Refused("This tournament is over.")
