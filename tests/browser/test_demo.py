"""A newcomer's visit to the demo. `make test-browser` runs it; `make test` does not."""

import re

from playwright.sync_api import expect

from tests.browser.demo import visit

_MOST_WEEKS = 52


def test_a_newcomer_follows_the_welcome_and_plays_derby_to_its_end():
    with visit() as visitor:
        expect(visitor.newest).to_contain_text("/practice")
        visitor.slash("practice", game="derby")
        for week in range(1, _MOST_WEEKS + 1):
            expect(visitor.newest).to_contain_text(f"Week {week}")
            expect(visitor.button("Take turn")).to_be_in_viewport()
            board = visitor.newest.get_by_role("img", name=re.compile(f"Week {week}"))
            expect(board).not_to_have_js_property("naturalWidth", 0)
            visitor.press("Take turn")
            if week <= 3:  # Cheap weeks, which no dice can ruin. Drop-downs must open under several boards.
                visitor.pick("speed", "Speed")
                visitor.press("Steady")
            else:
                visitor.press("Suggest")
                visitor.press("Play it")
            if visitor.button("Rematch").count():
                break
        expect(visitor.newest).to_contain_text("🥇")


def test_two_viewers_share_a_game_and_time_can_be_skipped():
    with visit() as visitor:
        visitor.slash("play", game="derby")
        visitor.become("Bo")
        visitor.press("Join")
        visitor.become("Ann")
        visitor.press("Start")
        visitor.press("Take turn")
        expect(visitor.newest).to_contain_text("Only you can see this")
        visitor.press("Suggest")
        visitor.press("Play it")
        visitor.become("Bo")
        expect(visitor.newest).to_contain_text("Week 1")
        expect(visitor.newest).not_to_contain_text("Only you can see this")
        visitor.say("skip 25")
        expect(visitor.newest).to_contain_text("Week 2")
        expect(visitor.newest).to_contain_text("stand-in")
