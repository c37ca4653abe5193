"""A stateful property test: whatever people and the clock do, the game stays whole and can still end."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from data import games
from engine.host import turns
from engine.host.clocks import DAY, HOUR
from tests.cogs.club import Club, buttons, text

people = st.integers(0, 3)


@pytest.mark.usefixtures("pebbles")
@pytest.mark.parametrize(
    ("game", "options"), [("pebbles", "heap=30"), ("derby", "weeks=6"), ("rally", "track=short defence=live")]
)
def test_every_game_can_still_end(game, options, config, caplog):
    runs = count()

    class Evening(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
            self.run = self.runner.run
            fresh = replace(config, database=config.database.with_name(f"{next(runs)}.db"))
            self.club = self.run(self.stack.enter_async_context(Club.open(fresh)))

        def slash(self, who, name, **given):
            result = self.run(self.club.slash(self.club.members[who], name, **given))
            assert result.ephemeral
            assert "went wrong" not in text(result)
            return result.response

        def press(self, who, label):
            if any(label in buttons(post) for post in self.club.posts()):
                assert self.run(self.club.press(self.club.members[who], label)).acknowledged

        @initialize(
            presses=st.lists(st.tuples(people, st.sampled_from(["Join", "Join", "Leave", "Add computer"])))
        )
        def gather(self, presses):
            self.run(self.club.slash(self.club.ann, "play", game=game, options=options, computers=1))
            for who, label in [(1, "Join"), *presses, (0, "Start"), (1, "Start")]:
                self.press(who, label)

        @rule(
            who=people,
            label=st.sampled_from(
                ["Join", "Start", "Take turn", "My seat", "Agree", "Decline", "Take the seat"]
            ),
        )
        def press_a_button(self, who, label):
            self.press(who, label)

        @rule(picks=st.lists(st.integers(0, 24), min_size=1, max_size=6))
        def move(self, picks):
            for pick in picks:
                for member in self.run(self.club.awaited())[:1]:
                    if offers := self.run(member.autocomplete(self.club.channel, "move", "choice", "")):
                        self.slash(
                            self.club.members.index(member),
                            "move",
                            choice=offers[pick % len(offers)]["value"],
                        )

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

        @rule(who=people, to=people)
        def hand_over(self, who, to):
            self.slash(who, "handover", member=self.club.members[to])

        @rule(who=people)
        def resign(self, who):
            if "Resign" in buttons(asked := self.slash(who, "resign")):
                self.run(self.club.members[who].click(asked, label="Resign"))

        @rule(down_for=st.sampled_from([0, DAY]))
        def restart(self, down_for):
            self.run(self.club.restart(down_for))

        @invariant()
        def is_whole(self):
            room = self.run(self.club.room())
            sitting = room.sitting
            assert not sitting.outbox
            assert len(self.run(games.moves(self.club.host.db, 1))) == sitting.moves
            assert (sitting.due is None) == (sitting.phase == "over")
            assert turns.next_automatic(room) is None
            if sitting.phase == "running":
                assert sitting.paused or sitting.asleep or sitting.clocks
                assert self.club.post_with("Take turn")

        def teardown(self):
            try:
                # With nobody doing anything at all, time alone ends it.
                for _ in range(40):
                    if (sitting := self.run(self.club.room()).sitting).phase == "over":
                        break
                    self.club.env.backend.advance_clock(max(0, sitting.due - self.club.now))
                    self.run(self.club.wait(HOUR))
                assert self.run(self.club.room()).sitting.phase == "over"
            finally:
                self.run(self.stack.aclose())
                self.runner.close()

    quick = settings(
        max_examples=6,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Evening, settings=quick)
    assert "ERROR" not in caplog.text
