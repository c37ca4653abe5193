"""A stateful property test: however people dodge, stall and farm, the game stays whole, fair and can end."""

import asyncio
import re
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from cogs.runtime import composing
from cogs.runtime.scheduler import Scheduler
from data import history, lists, results
from engine.audit import export, verify
from engine.host.clocks import DAY, HOUR
from tests.cogs.club import Club, buttons, text
from tests.cogs.table import download
from tests.engine.host import promises

people = st.integers(0, 3)
QUIET = [("Asia/Tokyo", "20-8"), ("UTC", "23-8"), ("America/New_York", "22-7"), ("UTC", "off")]


@pytest.fixture
def watched(monkeypatch):
    """Checks each post as it is worded, and each game's work as it is done. What fails here is logged."""
    compose, work_on, runs = composing.compose, Scheduler._work_on, []

    async def checked_compose(db, edit, post, told, **how):
        message, game = await compose(db, edit, post, told, **how), edit.game
        promises.check_post(edit, post, told)
        said = message.get("content") or ""
        assert "⏸️" not in said or game.pause
        assert "💤" not in said or game.asleep_since
        assert set(map(int, re.findall(r"👉 <@(\d+)>", said))) <= {game.seats[n].user for n in game.clocks}
        return message

    async def counted_work(scheduler, game):
        edit = scheduler._store.look(game)
        runs.append((edit.now, edit.game, edit.delivery))
        assert runs[-8:].count(runs[-1]) < 8, "The scheduler spins."
        return await work_on(scheduler, game)

    monkeypatch.setattr("cogs.runtime.scheduler._HEARTBEAT", 9 * DAY)  # Idle hours would be most of the cost.
    monkeypatch.setattr(composing, "compose", checked_compose)
    monkeypatch.setattr(Scheduler, "_work_on", counted_work)


class Evening(RuleBasedStateMachine):
    def __init__(self, config, key, options):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.run, self.key, self.options = self.runner.run, key, options
        self.club = self.run(self.stack.enter_async_context(Club.open(config)))
        self.checked = {}  # Each finished game's result.

    def slash(self, who, name, **given):
        result = self.run(self.club.slash(self.club.members[who], name, **given))
        assert result.ephemeral
        assert "went wrong" not in text(result)
        return result.response

    def press(self, who, label):
        if any(label in buttons(post) for post in self.club.posts()):
            assert self.run(self.club.press(self.club.members[who], label)).acknowledged

    @initialize(
        presses=st.lists(
            st.tuples(people, st.sampled_from(["Join", "Join", "Leave", "Add computer"])), max_size=4
        ),
        rounds=st.sampled_from([1, 1, 0]),
    )
    def gather(self, presses, rounds):
        for who, (zone, hours) in enumerate(QUIET[:2]):
            self.slash(who, "settings", time_zone=zone, quiet_hours=hours)
        self.run(self.club.slash(self.club.ann, "play", game=self.key, options=self.options, computers=1))
        for who, label in [(1, "Join"), *presses, (0, "Start"), (1, "Start")]:
            self.press(who, label)
        self.move([0] * 4 * rounds)
        # A run draws only some of the rules, and may end early, so each begins with one try at every trick.
        self.stall_by_holidays_and_settings(QUIET[2])
        self.dodge_by_a_vote_that_nobody_answers(0)
        self.hand_over(1, 3, is_taken=True)
        self.press(0, "Take turn")

    @rule(
        who=people,
        label=st.sampled_from(["Join", "Start", "Take turn", "My seat", "Agree", "Decline", "Take the seat"]),
    )
    def press_a_button(self, who, label):
        self.press(who, label)

    @rule(picks=st.lists(st.integers(0, 24), min_size=1, max_size=6))
    def move(self, picks):
        for pick in picks:
            for member in self.club.awaited()[:1]:
                if offers := self.run(member.autocomplete(self.club.channel, "move", "choice", "")):
                    choice = offers[pick % len(offers)]["value"]
                    self.slash(self.club.members.index(member), "move", choice=choice)

    @rule(who=people)
    def undo(self, who):
        self.slash(who, "move", choice="undo")

    @rule(seconds=st.sampled_from([HOUR, DAY + HOUR, 2 * DAY + HOUR]))
    def wait(self, seconds):
        self.run(self.club.wait(seconds))

    @rule(who=people, motion=st.sampled_from(["pause", "resume", "end"]))
    def vote(self, who, motion):
        self.slash(who, "vote", motion=motion)

    @rule(who=people, days=st.integers(0, 3), table=st.sampled_from(["wait", "stand-in"]))
    def away(self, who, days, table):
        self.slash(who, "away", days=days, table=table)

    @rule(who=people, to=people, is_taken=st.booleans())
    def hand_over(self, who, to, is_taken):
        self.slash(who, "handover", member=self.club.members[to])
        if is_taken:
            self.press(to, "Take the seat")

    @rule(who=people)
    def resign(self, who):
        if "Resign" in buttons(asked := self.slash(who, "resign")):
            self.run(self.club.members[who].click(asked, label="Resign"))

    @rule(down_for=st.sampled_from([0, DAY]))
    def restart(self, down_for):
        self.run(self.club.restart(down_for))

    @rule(who=people)
    def dodge_by_a_vote_that_nobody_answers(self, who):
        self.vote(who, "end")
        if vote := self.club.game().vote:
            self.wait(3 * DAY)
            ended = self.club.game().result
            assert not (ended and ended.ending == "agreed"), vote

    @rule(quiet=st.sampled_from(QUIET))
    def stall_by_holidays_and_settings(self, quiet):
        before = self.club.game()
        for number, clock in list(before.clocks.items())[:1]:
            who = [member.id for member in self.club.members].index(before.seats[number].user)
            self.slash(who, "settings", time_zone=quiet[0], quiet_hours=quiet[1])
            assert (self.club.game().deadline(number) or 0) >= (before.deadline(number) or 0) - 1
            self.away(who, 1, "wait")
            self.away(who, 0, "wait")
            after = self.club.game().seats[number].clock
            assert clock.is_reaction or (after.allowed, after.used >= clock.used) == (clock.allowed, True)

    @rule()
    def farm_a_rematch(self):
        if self.club.game().phase != "over" or len(self.checked) > 1:
            return
        for who, label in [(0, "Rematch"), (1, "Rematch"), (0, "Start")]:
            self.press(who, label)
        if self.club.game().phase == "running":
            self.move([0] * (self.club.awaited()[:1] == [self.club.ann]))
            self.resign(1)
            self.resign(0)
            assert self.club.game().phase == "running" or self.club.game().result.why_unrated

    @invariant()
    def is_whole(self):
        edit, db = self.club.look(), self.club.host.db
        game, due = edit.game, lists.next_due(db, 0)
        assert not edit.delivery.outbox
        assert len(history.moves(db, game.id)) == game.moves
        assert (due is None) == (game.phase == "over" and not edit.delivery.calls) or game.id > 1
        promises.check_game(edit, due)
        if game.phase == "running":
            assert self.club.post_with("Take turn")
        if game.result and game.id not in self.checked:
            self.checked[game.id] = game.result
            if game.turns:
                self.check_record(game)
        assert all(self.club.host.store.look(id).game.result == was for id, was in self.checked.items())

    def check_record(self, game):
        exported = export.load(download(self.club, self.slash(0, "export", game=game.id)))
        verify.verify(exported, exported.log)
        changes = self.run(results.changes(self.club.host.db, game.id))
        assert bool(changes) == (game.result.why_unrated is None)
        for change in changes:
            placing = game.result.placings[change.seat]
            assert placing.is_counted
            if game.result.places.count(1) == placing.place == 1:
                assert change.after >= change.before

    def teardown(self):
        try:
            # With nobody doing anything at all, time alone ends it.
            for _ in range(30):
                if self.club.game().phase == "over":
                    break
                self.wait(3 * DAY)
            assert self.club.game().phase == "over"
            self.is_whole()
        finally:
            self.run(self.stack.aclose())
            self.runner.close()


@pytest.mark.usefixtures("pebbles", "watched")
@pytest.mark.parametrize(
    ("key", "options", "evenings"),
    [("pebbles", "heap=30", 4), ("derby", "weeks=6", 2), ("rally", "track=short defence=live", 2)],
)
def test_every_game_stays_fair_and_can_still_end(key, options, evenings, config, caplog):
    configs = (replace(config, database=config.database.with_name(f"{run}.db")) for run in count())
    quick = settings(
        max_examples=evenings,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # Shrinking a failure would take many minutes.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Evening(next(configs), key, options), settings=quick)
    assert "ERROR" not in caplog.text
