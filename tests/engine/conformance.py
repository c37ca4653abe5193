"""The games that the conformance suite plays, and the positions that it looks at closely."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from itertools import combinations, product
from random import Random

from engine.core.match import UNDO, Match
from engine.core.options import settle
from engine.registry import GAMES
from tests.toy import PEBBLES

NAMES = [letter * 12 for letter in "ABCDEF"]
MOST_MOVES = 20_000
NEED_NOT_END = {"derby": {"fees": "flat", "weeks": "none"}}
ROUNDS_IF_ENDLESS = 12
EXTRA_POSITIONS = 3
MOST_COMBINATIONS = 200

# Pebbles is the example in docs/adding-a-game.md. It can be played only while a test registers it.
NEWEST = GAMES | {PEBBLES.key: PEBBLES}
EARLIER = {f"{old.key}-v{old.rules_version}": old for game in NEWEST.values() for old in game.earlier}
VERSIONS = NEWEST | EARLIER


@dataclass(frozen=True)
class Case:
    version: str  # In VERSIONS.
    players: int
    options: tuple  # Of (key, value), for every option.

    @property
    def game(self):
        return VERSIONS[self.version]

    @property
    def key(self):
        return self.game.key

    @property
    def may_not_end(self):
        return self.key in NEED_NOT_END and NEED_NOT_END[self.key].items() <= set(self.options)

    def begin(self):
        seed = sha256(str(self).encode()).hexdigest()
        return Match.begin(self.game, self.players, dict(self.options), seed)[0]

    def __str__(self):
        defaults = settle(self.game.options, {})
        changed = [f"{key}={value}" for key, value in self.options if value != defaults[key]]
        return "-".join([self.version, str(self.players), *changed])


@cache
def every_case(version):
    """Every combination of the lobby's option values, at every player count that it allows."""
    game = VERSIONS[version]
    settings = product(*([(option.key, value) for value in option.values] for option in game.options))
    return [Case(version, players, options) for options in settings for players in game.seats(dict(options))]


def covering(version, strength):
    """Few cases, in which any `strength` option values or player counts that can meet do meet."""
    cases, seen, chosen = every_case(version)[:], 0, []
    Random(0).shuffle(cases)
    # Each meeting is a bit, since there are tens of thousands of cases to go through many times.
    bits = defaultdict(lambda: 1 << len(bits))
    meetings = [
        sum(map(bits.__getitem__, combinations((case.players, *case.options), strength))) for case in cases
    ]
    for wanted in range(meetings[0].bit_count(), 0, -1):
        for case, met in zip(cases, meetings, strict=True):
            if (met & ~seen).bit_count() >= wanted:
                seen |= met
                chosen.append(case)
    return chosen


def combined(version):
    """Every combination if they are few enough to play, and otherwise every three values together."""
    return every_case(version) if len(every_case(version)) <= MOST_COMBINATIONS else covering(version, 3)


def presets(version):
    game = VERSIONS[version]
    settings = [settle(game.options, preset.options) for preset in game.presets]
    return [
        Case(version, players, tuple(options.items()))
        for options in settings
        for players in game.seats(options)
    ]


def one_of_each_preset(version):
    """At the fullest table."""
    return list({case.options: case for case in presets(version)}.values())


def all_prompts(match):
    return [(seat, prompt) for seat in range(len(match.stamps)) for prompt in match.prompts(seat)]


def random_play(case, match, level="random"):
    """Yields each move once it is made. Some are optional answers, and some are undos."""
    rng = Random(str(case))
    for _ in range(MOST_MOVES):
        awaited = match.awaited()
        if not awaited or (case.may_not_end and match.standing().round > ROUNDS_IF_ENDLESS):
            return
        if match.turn_ended:
            match.take_events()
        seat = rng.choice(awaited)
        if match.can_undo(seat) and rng.random() < 0.1:
            yield match.undo(seat)
            continue
        seat, prompt = rng.choice(all_prompts(match)) if rng.random() < 0.1 else (seat, match.owed(seat))
        yield match.answer(seat, match.advise(seat, prompt, level, rng).answer, prompt.key)
    raise AssertionError(f"{case} did not end")


def replay(match, move):
    if match.turn_ended:
        match.take_events()
    return match.undo(move.seat) if move.prompt == UNDO else match.answer(move.seat, move.answer, move.prompt)


@dataclass(frozen=True)
class Recording:
    moves: list
    snapshots: list  # At the start, and after each move.
    decisions: list  # Of (snapshot, seat, prompt key): one of each kind that came up, and a few more.


@cache
def recording(case):
    match, rng = case.begin(), Random(0)
    moves, snapshots, by_kind = [], [], {}

    def note():
        snapshots.append(match.dump())
        for seat, prompt in all_prompts(match):
            by_kind.setdefault((prompt.key, prompt.optional), []).append((snapshots[-1], seat, prompt.key))

    note()
    for move in random_play(case, match):
        moves.append(move)
        note()
    owed = [decision for (_, optional), some in by_kind.items() if not optional for decision in some]
    decisions = [rng.choice(some) for some in by_kind.values()] + rng.choices(owed, k=EXTRA_POSITIONS)
    return Recording(moves, snapshots, list(dict.fromkeys(decisions)))


def prompt_for(match, seat, key):
    return next(prompt for prompt in match.prompts(seat) if prompt.key == key)


def decisions(case):
    for snapshot, seat, key in recording(case).decisions:
        match = Match.load(snapshot)
        yield match, seat, prompt_for(match, seat, key)


def descend(menu, rng, path=()):
    """The menus along one random way down, each with the path to it."""
    yield path, menu
    deeper = [choice for choice in menu.choices if choice.then]
    if deeper:
        assert len(path) < 30, "this menu has no end"
        choice = rng.choice(deeper)
        yield from descend(choice.then(), rng, (*path, choice))


def offered(menu, rng):
    """A complete answer through each choice of each menu along one random way down."""
    for path, at in descend(menu, rng):
        for choice in at.choices:
            whole = (*path, choice)
            while whole[-1].then:
                whole = (*whole, rng.choice(whole[-1].then().choices))
            yield whole


def fingerprint():
    """Of one game of each preset of the real games, played by normal computers."""
    digest = sha256()
    for version in sorted(NEWEST.keys() - {PEBBLES.key}):
        for case in one_of_each_preset(version):
            match = case.begin()
            for _ in random_play(case, match, "normal"):
                digest.update(match.dump())
    return digest.hexdigest()
