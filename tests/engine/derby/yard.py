"""Sets up games of Derby, and plays them with the spins that a test asks for."""

from msgspec.structs import replace

from engine.core.answers import find_menu, find_move
from engine.core.contract import fill
from engine.core.options import settle
from engine.core.prompts import read
from engine.games.derby import DERBY
from tests.scripted import scripted

NAMES = ["Ann", "Bob", "Cleo", "Dev"]
AVERAGE = [3] * 6000  # Enough spins of 1.5 for any race.
SEASON, STANDARD, ORIGINAL = (settle(DERBY.options, preset.options) for preset in DERBY.presets)


def derby(*trainers, week=1, soft=(), **options):
    """Standard, but for the options given. Each trainer is a dict of what differs from the start."""
    chosen = settle(DERBY.options, STANDARD | {key: str(value) for key, value in options.items()})
    state = DERBY.setup(len(trainers), chosen, scripted())
    state.week, state.terms = week, replace(state.terms, soft_weeks=soft)
    for trainer, changes in zip(state.trainers, trainers, strict=True):
        for name, value in changes.items():
            setattr(trainer, name, value)
    return state


def top_menu(state, seat=0):
    return DERBY.prompts(state, seat)[0].menu()


def legal(state, answer, seat=0):
    return find_move(top_menu(state, seat), answer) is not None


def menu_at(state, typed="", seat=0):
    """The text of a menu, and each choice's detail by its words."""
    _, menu = find_menu(top_menu(state, seat), typed)
    return read(menu.text), {choice.words: read(choice.detail) for choice in menu.choices}


def play(state, *answers, spins=AVERAGE):
    """Answers for each seat in order, but for those given None. Returns the table."""
    table = scripted(*spins)
    for seat, answer in enumerate(answers):
        if answer is not None:
            path = find_move(top_menu(state, seat), answer)
            assert path, f"{answer} is not legal for seat {seat}"
            DERBY.apply(state, seat, path[-1].move, table)
    return table


def under_orders(*trainers, **options):
    """A live race at its first turn."""
    state = derby(*trainers, reins="live", **options)
    play(state, *["rest"] * len(trainers))
    return state


def told(table):
    return fill("\n".join(event.text for event in table.events if event.seat is None), NAMES)


def awaited(state):
    seats = range(len(state.trainers))
    return [seat for seat in seats if any(not prompt.optional for prompt in DERBY.prompts(state, seat))]


def cash(state):
    return [trainer.cash for trainer in state.trainers]
