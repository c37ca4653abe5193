"""The one way that a game comes to be, and the one way that it starts."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from engine.core.match import Match
from engine.host import progress
from engine.host.clocks import NO_QUIET_HOURS
from engine.host.delivery import Delivery
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import Place
from engine.host.seats import Seat
from engine.host.terms import Terms

_COMPUTERS = ("Bolt", "Cog", "Dynamo", "Flywheel", "Gasket", "Rivet")


def new_game(terms: Terms, seats: list[Seat], place: Place, nonce_prefix: str, now: float) -> GameEdit:
    """Give it to `start`, or first to `lobby.open_lobby`. With no channel in `place`, it gets a thread."""
    return GameEdit(HostedGame(terms, place, seats, now), Delivery(nonce_prefix), now)


def computer_for(seats: list[Seat]) -> Seat:
    taken = [seat.name for seat in seats]
    return Seat(name=next(name for name in _COMPUTERS if name not in taken))


def start(edit: GameEdit, seed: str) -> None:
    game, terms = edit.game, edit.game.terms
    edit.loaded, setup = Match.begin(terms.game, len(game.seats), terms.options, seed)
    edit.log(setup)
    game.lobby = None
    has_teams = len(set(game.teams)) < len(game.seats)
    if terms.game.goes_round and not (has_teams or terms.is_live or terms.tournament):
        _seat_from_east_to_west(game, edit.now)
    progress.follow_match(edit)


def _seat_from_east_to_west(game: HostedGame, now: float) -> None:
    """So that a round follows the sun. Those whose time zone is not known stay where they are."""
    offsets = {
        number: datetime.fromtimestamp(now, ZoneInfo(hours.zone)).utcoffset()
        for number, seat in enumerate(game.seats)
        if seat.person and (hours := seat.person.preferences.hours) != NO_QUIET_HOURS
    }
    eastmost_first = sorted(offsets, key=lambda number: offsets[number] or timedelta(), reverse=True)
    for number, seat in zip(offsets, [game.seats[other] for other in eastmost_first], strict=True):
        game.seats[number] = seat
