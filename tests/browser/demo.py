"""`paddock demo` in Chromium, and what a visitor does there.

with visit() as visitor:
    visitor.slash("play", game="derby")
    visitor.become("Bo")
    visitor.press("Join")
    visitor.go_to_dm()
    print(visitor.places(), visitor.read())
    visitor.screenshot("dm.png")
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
PATIENCE = 60_000  # Milliseconds.

expect.set_options(timeout=PATIENCE)


@contextmanager
def visit(width=1280, height=800):
    """PADDOCK_TEST_COMMAND names an installed `paddock` to try in place of the checkout."""
    installed = os.environ.get("PADDOCK_TEST_COMMAND")
    command = [installed] if installed else [sys.executable, "-m", "cli"]
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with subprocess.Popen(
        [*command, "demo", "--no-browser"],
        cwd=Path(installed).parent if installed else ROOT,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.set_default_timeout(PATIENCE)
                page.goto(address)
                yield Visitor(page)
        finally:
            server.terminate()
    assert server.returncode == 0


class Visitor:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > article")
        self.newest = self.messages.last
        self.heading = page.locator("#channel-name")
        self.composer = page.locator("#channel-composer")
        self.settle()

    def settle(self):
        self.page.wait_for_function(
            """() => { const s = window.simcordPreview;
                       return s?.ready && s.awaitingRevision === null && !s.pendingQuery
                           && !window.isWaitingToSend() }"""
        )

    def read(self, count=3):
        """The text of the newest messages here."""
        return "\n---\n".join(self.messages.all_inner_texts()[-count:])

    def screenshot(self, path):
        self.settle()
        self.page.screenshot(path=path)

    def button(self, label):
        """The newest button with this label, which may be a pattern."""
        return self.messages.get_by_role("button", name=label, exact=True).last

    def press(self, label):
        self.button(label).click()
        self.settle()

    def pick(self, menu, choice):
        """Opens the newest drop-down whose name matches `menu`, and picks an option by its first words."""
        self.messages.get_by_role("combobox", name=menu).last.click()
        self._option(f"^{re.escape(choice)}").click()
        self.settle()

    def fill_form(self, *answers):
        """Fills in the text fields of the form that is open, and submits it."""
        form = self.page.locator("#modal-root")
        for number, answer in enumerate(answers):
            form.get_by_role("textbox").nth(number).fill(answer)
        form.get_by_role("button", name="Submit").click()
        self.settle()

    def say(self, text):
        self.page.fill("#channel-composer-input", text)
        self.send()

    def skip(self, time):
        """Jumps ahead by "10m", "24h" or "3d", and waits until all that fell due has happened."""
        shown = "() => Date.parse(window.simcordPreview.profile.presentationTime)"
        milliseconds = int(time[:-1]) * {"m": 60, "h": 3600, "d": 86_400}[time[-1]] * 1000
        then = self.page.evaluate(shown) + milliseconds
        self.say(f"skip {time}")
        self.page.wait_for_function(f"() => ({shown})() >= {then}")
        self.settle()

    def slash(self, name, /, **options):
        """`name` may be "admin move". Name a member or role as "@Bo", and a channel as "#lounge"."""
        self.compose(name, **options)
        self.send()

    def compose(self, name, /, **options):
        """Types a command without sending it."""
        self.page.fill("#channel-composer-input", f"/{name}")
        self._option(rf"^\W?{name}(?![\w-])").click()
        for option, value in options.items():
            field = self.composer.get_by_label(re.compile(f"^{option}(,|$)"))
            if not field.count():
                self.composer.get_by_role("button", name=re.compile(r"^\+\d+ ")).click()
                self._option(rf"^{option}(?![a-z_])").click()
            if str(value).startswith(("@", "#")):
                field.fill(value[1:])
                self._option(rf"\b{re.escape(value[1:])}\b").click()
            else:
                field.fill(str(value))

    def send(self):
        self.page.click("#send-message")
        self.settle()

    def become(self, name):
        """Ann manages the server. The others are plain members: see cli/demo/server.py."""
        self.page.select_option("#viewer-picker", label=name)
        self.settle()

    def places(self):
        """The names of the DM, and of each channel and thread that the viewer can see."""
        return self.page.locator("#places .name").all_text_contents()

    def place(self, name="", kind=""):
        """The last row in the side bar whose name holds `name`. `kind` is dm, channel or thread."""
        rows = self.page.locator(f"#places button.{kind}" if kind else "#places button")
        return rows.filter(has=self.page.locator(".name", has_text=name)).last

    def go(self, name="", kind=""):
        if self.page.get_attribute("#messages-toggle", "aria-expanded") == "false":
            self.page.click("#messages-toggle")
        self.place(name, kind).click()
        self.settle()

    def go_to_dm(self):
        self.go(kind="dm")

    def _option(self, pattern):
        listed = self.page.get_by_role("listbox").get_by_role("option", name=re.compile(pattern))
        return listed.first
