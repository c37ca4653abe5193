"""`paddock demo` in Chromium, and what a visitor does there."""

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
        self.settle()

    def settle(self):
        self.page.wait_for_function(
            """() => { const s = window.simcordPreview;
                       return s?.ready && s.awaitingRevision === null && !s.pendingQuery }"""
        )

    def button(self, label):
        """The newest button with this label."""
        return self.messages.get_by_role("button", name=label, exact=True).last

    def press(self, label):
        self.button(label).click()
        self.settle()

    def pick(self, menu, choice):
        """Opens the newest drop-down whose name matches `menu`, and picks an option by its first words."""
        self.messages.get_by_role("combobox", name=menu).last.click()
        self.page.get_by_role("option", name=re.compile(f"^{re.escape(choice)}")).first.click()
        self.settle()

    def say(self, text):
        self.page.fill("#channel-composer-input", text)
        self.page.click("#send-message")
        self.settle()

    def slash(self, name, **options):
        composer = self.page.locator("#channel-composer")
        self.page.fill("#channel-composer-input", f"/{name}")
        self.page.get_by_role("option", name=re.compile(rf"^\W?{name}\b")).first.click()
        for option, value in options.items():
            field = composer.get_by_label(re.compile(f"^{option}(,|$)"))
            if not field.count():
                composer.get_by_role("button", name=re.compile(r"^\+\d+ ")).click()
                self.page.get_by_role("option", name=re.compile(f"^{option}")).first.click()
            field.fill(str(value))
            self.settle()
        self.page.click("#send-message")
        self.settle()

    def become(self, name):
        self.page.select_option("#viewer-picker", label=name)
        self.settle()
