"""Players who do anything at all, many times over. The same goes through the cogs in tests/cogs."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from engine.core.errors import Refused
from engine.host import computers, forgetting, handover, turns
from engine.host.clocks import DAY, HOUR, NO_QUIET_HOURS
from tests.engine.host import promises
from tests.engine.host.table import ANN, Table, person, quiet

HOURS = [NO_QUIET_HOURS, quiet(23, 8), quiet(20, 8, "Asia/Tokyo"), quiet(22, 7, "America/New_York")]


def move(table, rng):
    edit = table.look()
    if edit.game.clocks:
        number = rng.choice(list(edit.game.clocks))
        answer = computers.think(edit.match, number, rng.choice(["normal"] * 5 + ["random"]))
        table.play(edit.game.seats[number].user, answer)


def do_anything(table, rng):
    user = rng.choice(table.game.users or [ANN])
    other = person(rng.randrange(6), rng.choice(HOURS))
    deeds = [
        (30, lambda: move(table, rng)),
        (10, lambda: table.wait(rng.choice([30, HOUR, 9 * HOUR, DAY, 3 * DAY]))),
        (2, lambda: table.down(rng.choice([HOUR, 2 * DAY]))),
        (2, lambda: table.do(turns.undo, user)),
        (5, lambda: table.away(user, rng.choice([0, 1, 3, 14]), waits=rng.random() < 0.5)),
        (4, lambda: table.take_back(user)),
        (7, lambda: table.vote(rng.choice(["pause", "resume", "resume", "end"]), user)),
        (2, lambda: table.decline(user)),
        (3, lambda: table.set_hours(user, rng.choice(HOURS))),
        (2, lambda: table.do(handover.offer, user, other)),
        (1, lambda: table.hand_over(user, other.id)),
        (0.5, lambda: table.do(handover.replace, table.game.seat_of(user), rng.choice([other, None]))),
        (1, lambda: table.resign(user)),
        (0.3, lambda: table.do(forgetting.forget, user, 100 + user)),
        (3, lambda: setattr(table, "channel", rng.choice(["open"] * 3 + ["failing", "locked"]))),
    ]
    with suppress(Refused):
        rng.choices([deed for _, deed in deeds], [weight for weight, _ in deeds])[0]()


def any_table(rng, key="scramble", **options):
    people = rng.randint(2, 4)
    hours = {user: rng.choice(HOURS) for user in range(people)}
    pace = rng.choice(["live", "brisk", "day", "day"])
    return Table(people, key, computers=rng.randint(0, 4 - people), hours=hours, pace=pace, **options)


@pytest.mark.parametrize(
    ("key", "options", "games"),
    [
        ("scramble", {"heap": "30"}, 25),
        ("scramble", {"heap": "30", "teams": "on", "rough": "on"}, 15),
        ("derby", {"weeks": "6"}, 3),
        ("rally", {"track": "short", "defence": "live"}, 3),
    ],
)
def test_the_promises_hold_and_time_alone_ends_the_game(key, options, games):
    for seed in range(games):
        table = any_table(rng := Random(seed), key, **options)
        for _ in range(100):
            if table.game.result:
                break
            do_anything(table, rng)
            promises.check_game(table.look(), table.due)
        table.channel = "open"
        table.wait(150 * DAY)
        promises.check_game(table.look(), table.due)
        assert table.result
        assert (table.due, table.look().delivery.outbox, table.look().delivery.calls) == (None, [], [])


@pytest.mark.parametrize("seed", range(25))
def test_resigning_leaving_or_stalling_never_does_better_than_playing_on(seed):
    """A stand-in plays as the player would have, so only the host's rulings differ."""
    rng = Random(seed)
    people = rng.randint(2, 4)
    table = Table(people, computers=rng.randint(0, 4 - people), teams=rng.choice(["on", "off"]), heap="26")
    for user in range(people):
        table.turn(user, answer="roll")
    quitter, *others = rng.sample(range(people), people)
    idle = rng.sample(others, rng.randint(0, 1))
    if rng.random() < 0.3:
        table.resign(others[0])
    side = [number for number in range(people) if table.game.teams[number] == table.game.teams[quitter]]

    def changes(deed, *, stalls=False):
        fork = deepcopy(table)
        deed(fork)
        fork.play_out(idle=idle + [quitter] * stalls)
        return fork.changes()

    played_on = changes(lambda fork: None)
    for dodged in (
        changes(lambda fork: fork.resign(quitter)),
        changes(lambda fork: fork.do(forgetting.forget, quitter, 9)),
        changes(lambda fork: fork.away(quitter, 30)),
        changes(lambda fork: fork.hand_over(quitter, 5)),
        changes(lambda fork: None, stalls=True),
    ):
        assert dodged.keys() == played_on.keys()
        assert all(dodged[number] <= played_on[number] for number in side if number in played_on)


@pytest.mark.parametrize("seed", range(10))
def test_a_staller_holds_one_turn_for_a_day_awake_and_fourteen_away_at_most(seed):
    rng, table = Random(seed), Table()
    began = table.now
    while table.game.turns == 1:
        tricks = [
            lambda: table.away(ANN, rng.choice([0, 1, 5]), waits=True),
            lambda: table.set_hours(ANN, quiet(start := int(table.now % DAY // HOUR), (start + 12) % 24)),
            lambda: (table.play(ANN, "take"), table.do(turns.undo, ANN)),
            lambda: table.vote(rng.choice(["pause", "end"]), ANN),
        ]
        with suppress(Refused):
            rng.choice(tricks)()
        table.wait(rng.choice([1, 6, 12]) * HOUR)
        assert table.now - began < (14 + 4) * DAY
