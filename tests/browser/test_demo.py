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
            expect(visitor.newest).to_contain_text(f"week {week}", ignore_case=True)
            expect(visitor.button("Take turn")).to_be_in_viewport()
            board = visitor.newest.get_by_role("img", name=re.compile(f"Week {week}"))
            expect(board).not_to_have_js_property("naturalWidth", 0)
            visitor.press("Take turn")
            if week <= 3:  # Cheap weeks, which no dice can ruin. Drop-downs must open under several boards.
                visitor.pick("stamina", "Stamina")
                visitor.press("Stalk")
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
        visitor.skip("25h")
        expect(visitor.newest).to_contain_text("Next, week 2")
        expect(visitor.newest).to_contain_text("stand-in")


def test_a_visitor_plays_in_a_thread_and_is_called_by_dm():
    with visit() as visitor:
        visitor.slash("play", game="derby")
        visitor.become("Bo")
        visitor.slash("play", game="rally")
        visitor.press("Open a thread")
        visitor.messages.locator(".mention", has_text="#").last.click()
        expect(visitor.heading).to_contain_text("Rally")
        visitor.become("Pia")
        visitor.slash("settings", dms=True)
        visitor.press("Join")
        visitor.become("Bo")
        visitor.press("Start")
        visitor.become("Pia")
        expect(visitor.place(kind="dm").locator(".pings")).to_have_text("1")
        visitor.go_to_dm()
        expect(visitor.heading).to_have_text("Paddock")
        expect(visitor.newest).to_contain_text("Rally")
        expect(visitor.place(kind="dm").locator(".pings")).to_have_count(0)
        visitor.slash("forget-me")
        visitor.press("Cancel")
        expect(visitor.newest).not_to_contain_text("Forget me")
        visitor.become("Cy")
        expect(visitor.messages).to_have_count(0)
        visitor.go("games")
        expect(visitor.messages.first).to_contain_text("Welcome")


def test_only_the_organiser_has_the_admin_commands():
    with visit() as visitor:
        for name, is_offered in (("Ann", True), ("Bo", False)):
            visitor.become(name)
            visitor.page.fill("#channel-composer-input", "/")
            offered = visitor.page.get_by_role("listbox")
            expect(offered).to_contain_text("practice")
            assert ("admin" in offered.inner_text()) == is_offered


def test_a_command_sent_while_suggestions_load_is_run_once():
    with visit() as visitor:
        held = []
        visitor.page.route("**/api/action", lambda route: held.append(route), times=1)
        visitor.compose("settings", time_zone="Europe/Paris")
        visitor.page.wait_for_function("() => window.simcordPreview.pendingQuery")
        visitor.page.keyboard.press("Enter")
        visitor.page.keyboard.press("Enter")
        held[0].continue_()
        expect(visitor.newest).to_contain_text("Paris")
        visitor.settle()
        expect(visitor.messages).to_have_count(2)


def test_a_command_that_crosses_a_refresh_is_run():
    def send_late(route):
        route.continue_(post_data=route.request.post_data_json | {"published_revision": 1})

    with visit() as visitor:
        visitor.say("hello")
        visitor.page.route("**/api/action", send_late)
        visitor.slash("help")
        expect(visitor.newest).to_contain_text("used /help")


def test_the_composer_fits_a_phone():
    with visit(width=390) as visitor:
        visitor.go("lounge")
        visitor.compose("forget-me")  # Its description is wider than the screen.
        for part in (".composer-row", ".command-context-close", "#send-message"):
            expect(visitor.composer.locator(part)).to_be_in_viewport(ratio=1)
        visitor.send()
        expect(visitor.button("Cancel")).to_be_in_viewport(ratio=1)
