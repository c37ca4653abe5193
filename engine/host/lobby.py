"""Before the game: taking seats and choosing options."""

from engine.core.answers import squash
from engine.core.contract import AnyGame
from engine.core.errors import Refused
from engine.core.match import Match
from engine.core.options import Option, Options, settle
from engine.host.sitting import Person, Place, Room, Seat, Sitting

PACE = Option(
    "pace",
    "Pace",
    {
        "day": "24 hours a turn",
        "live": "2 minutes a turn",
        "relaxed": "3 days a turn",
        "none": "No deadlines",
    },
)
RATED = Option("rated", "Rated", {"yes": "Counts on the leaderboard", "no": "A friendly game"})
LEVEL = Option(
    "level",
    "Computers",
    {
        "normal": "Play sensibly",
        "easy": "Go gently on a newcomer",
        "hard": "Play to win",
        "random": "Do anything legal",
    },
)
HOUSE = (PACE, RATED, LEVEL)

_COMPUTERS = ("Bolt", "Cog", "Dynamo", "Flywheel", "Gasket", "Rivet")


def open_lobby(game: AnyGame, place: Place, creator: Person, chosen: Options, tag: str, now: float) -> Room:
    seats = [Seat(creator)]
    sitting = Sitting(game.key, place, tag, settle(game.options, {}), settle(HOUSE, {}), seats, now)
    choose(sitting, creator.id, chosen)
    return Room(sitting, None, now)


def _check(sitting: Sitting, user: int | None = None) -> None:
    if sitting.phase != "lobby":
        raise Refused("The game has started." if sitting.phase == "running" else "That lobby has closed.")
    if user is not None and user not in sitting.users:
        raise Refused("Only players can do that. Press **Join** first.")


def _most(sitting: Sitting) -> int:
    return sitting.game.seats(sitting.options)[-1]


def choose(sitting: Sitting, user: int, chosen: Options) -> None:
    """Changes any of the game's options and the host's."""
    _check(sitting, user)
    current = sitting.options | sitting.house
    values = settle([*sitting.game.options, *HOUSE], current | {squash(k): v for k, v in chosen.items()})
    sitting.house = {option.key: values.pop(option.key) for option in HOUSE}
    sitting.options = values


def choose_preset(sitting: Sitting, user: int, label: str) -> None:
    game = sitting.game
    preset = next((preset for preset in game.presets if squash(preset.label) == squash(label)), None)
    if preset is None:
        raise Refused(f"{game.title}'s presets are: {', '.join(preset.label for preset in game.presets)}.")
    choose(sitting, user, settle(game.options, preset.options))


def join(sitting: Sitting, person: Person) -> None:
    _check(sitting)
    if person.id in sitting.users:
        raise Refused("You already have a seat.")
    if len(sitting.users) >= _most(sitting):
        raise Refused(f"The table is full: {sitting.game.title} seats {_most(sitting)} with these options.")
    if len(sitting.seats) >= _most(sitting):
        remove_computer(sitting, sitting.users[0])
    sitting.seats.append(Seat(person))


def leave(room: Room, user: int) -> None:
    sitting = room.sitting
    _check(sitting)
    del sitting.seats[sitting.seat_of(user)]
    if not sitting.users:
        close(room, "Everybody left the lobby.")


def add_computer(sitting: Sitting, user: int) -> None:
    _check(sitting, user)
    if len(sitting.seats) >= _most(sitting):
        raise Refused("The table is full.")
    taken = [seat.name for seat in sitting.seats]
    sitting.seats.append(Seat(name=next(name for name in _COMPUTERS if name not in taken)))


def remove_computer(sitting: Sitting, user: int) -> None:
    _check(sitting, user)
    computers = [number for number, seat in enumerate(sitting.seats) if seat.person is None]
    if not computers:
        raise Refused("There is no computer at the table.")
    del sitting.seats[computers[-1]]


def cancel(room: Room, user: int) -> None:
    _check(room.sitting, user)
    if user != room.sitting.users[0]:
        raise Refused("Only the first player listed can cancel the lobby. You can **Leave** it.")
    close(room, "The lobby was cancelled.")


def close(room: Room, why: str) -> None:
    """Frees the channel."""
    sitting = room.sitting
    sitting.phase, sitting.ended, sitting.ending = "over", room.now, why
    sitting.retire_controls()
    sitting.vote = sitting.paused = sitting.asleep = None
    for seat in sitting.seats:
        seat.clock = None


def start(room: Room, user: int, seed: str) -> None:
    sitting = room.sitting
    _check(sitting, user)
    if len(sitting.seats) < (fewest := sitting.game.seats(sitting.options)[0]):
        raise Refused(f"It takes {fewest} players. Wait for a friend to **Join**, or **Add computer**.")
    room.started, setup = Match.begin(sitting.game, len(sitting.seats), sitting.options, seed)
    room.log(setup)
    sitting.phase = "running"
    for seat in sitting.seats:
        seat.starter = seat.user
