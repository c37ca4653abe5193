"""A small race whose position a test sets by hand, played with scripted dice."""

from engine.core.answers import find_menu, find_move
from engine.core.contract import MoveContext, fill
from engine.core.dice import Dice
from engine.core.options import settle
from engine.core.prompts import read
from engine.games.rally.game import RALLY
from engine.games.rally.track import Section, Track
from engine.games.rally.view import Build, Step
from tests.scripted import ScriptedDice

VERSION_1 = RALLY.earlier[0]
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
LAP_VP, BALL_VP = 5, 10
# The first three are the design's example. Sections start at 0, 6, 8, 14, 18, 22, 26 and 30.
TRACK = Track(
    (
        Section("start", 6),
        Section("hairpin", 2, 4),
        Section("straight", 6),
        Section("charger", 4, recharge=True),
        Section("bend", 4, 1),
        Section("jump", 4, 3),
        Section("bend", 4, 1),
        Section("straight", 10),
    ),
    laps=2,
    lap_vp=LAP_VP,
    ball_vp=BALL_VP,
)


class _Dice(ScriptedDice):
    """Six-sided dice are scripted. Any other roll, such as a drawn card, takes the first on offer."""

    def roll(self, sides=6):
        return super().roll() if sides == 6 else 1


class Rink:
    """Seat 0 is about to act. Each racer is a dict of Racer's fields, and may have a `hand`."""

    def __init__(self, *racers, ball=30, carrier=None, game=RALLY, **options):
        self.state = state = game.setup(len(racers), settle(game.options, options), MoveContext(Dice("rink")))
        self.race = race = state.race
        race.track, race.phase, race.round, race.row = TRACK, "race", 1, ()
        race.turn, race.actions = 0, 3
        for seat, fields in enumerate(racers):
            fields = {"points": (2, 2, 2), "started": True} | fields
            state.secrets[seat].hand = tuple(sorted(fields.pop("hand", ())))
            for name, value in ({"full": fields["points"]} | fields).items():
                setattr(race.racers[seat], name, value)
            state.secrets[seat].build = Build(race.racers[seat].full)
        race.carrier, race.ball = carrier, ball if carrier is None else race.racers[carrier].at
        race.pit_open = TRACK.section(race.racers[0].at).pit
        state.todo, state.asked = [], Step("act", 0)
        state.then(
            Step("end"),
            *[Step("turn", seat) for seat in range(1, race.seats)],
            *[Step("drone", drone) for drone in range(race.seats, len(race.racers))],
            Step("round"),
        )

    def __getitem__(self, index):
        return self.race.racers[index]

    def hand(self, seat=0):
        return self.state.secrets[seat].hand

    @property
    def asked(self):
        return self.state.asked and (self.state.asked.kind, self.state.asked.who)

    def prompt(self):
        return RALLY.prompts(self.state, self.state.asked.who)[0]

    def offers(self, answer):
        return find_move(self.prompt().menu(), answer) is not None

    def choice(self, words):
        return next(choice for choice in self.prompt().menu().choices if choice.words == words)

    def text(self, words=""):
        return fill(read(find_menu(self.prompt().menu(), words)[1].text), NAMES)

    def detail(self, words):
        return fill(read(self.choice(words).detail), NAMES)

    def play(self, answer, *faces, seat=None, key=None, spare=False):
        """Every face must be used, unless some are `spare`."""
        seat = self.state.asked.who if seat is None else seat
        prompt = next(prompt for prompt in RALLY.prompts(self.state, seat) if key in (None, prompt.key))
        path = find_move(prompt.menu(), answer)
        assert path, f"{answer} is not offered"
        self.table = MoveContext(_Dice(*faces))
        RALLY.apply(self.state, seat, path[-1].move, self.table)
        assert spare or not self.table.dice.faces, "some dice were not rolled"
        self.told = fill("\n".join(event.text for event in self.table.events if event.seat is None), NAMES)
        return self

    def order(self, seat, words):
        return self.play(f"orders {words}", seat=seat, key="orders")


def dice(count, total):
    """So many faces that add up to `total`."""
    assert count <= total <= 6 * count
    return [total // count + (place < total % count) for place in range(count)]


def fight(margin):
    """The faces with which one 2/2/2 racer beats another by `margin`."""
    return [*dice(6, 20 + margin), *dice(6, 20)]


def duel(attacker=None, defender=None, *others, **options):
    """Two racers side by side on the straight at 8."""
    return Rink({"at": 8} | (attacker or {}), {"at": 9} | (defender or {}), *others, **options)


SKILL_HIT, STRENGTH_HIT, SPEED_HIT = 1, 3, 5  # Faces of the damage die.
