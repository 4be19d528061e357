"""What the tests of a published page need, and a page to play on."""

import os
import shutil
from importlib.util import find_spec

import pytest
from support import ROOT

MODULES = ROOT / ".venv/browser/node_modules"
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
DESKTOP = {"viewport": {"width": 1200, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def _needs(is_there, what):
    is_skipped = not is_there and not os.environ.get("BROWSER_REQUIRED")
    return pytest.mark.skipif(is_skipped, reason=f"the published page needs {what}: run scripts/prepare-browser")


needs_runtime = _needs(MODULES.exists(), "Pyodide")
needs_browser = _needs(MODULES.exists() and CHROMIUM and find_spec("playwright"), "Pyodide, Playwright and Chromium")


class Player:
    """`frame` is where the game is, and `tab` holds it."""

    def __init__(self, tab, frame=None):
        self.tab, self.frame = tab, frame or tab

    def settled(self):
        self.frame.locator("body:not(.busy) #taps button").first.wait_for(state="attached")
        return self

    def type(self, line):
        self.frame.locator("#line").fill(line)
        self.tab.keyboard.press("Enter")
        return self.settled().reply

    def tap(self, *labels):
        for label in labels:
            self.frame.locator("#taps").get_by_role("button", name=label, exact=True).first.tap()
            self.settled()  # a tap is lost if the tray is redrawn under it
        return self.reply

    def choose(self, item):
        self.frame.get_by_role("button", name="Menu").click()
        self.frame.get_by_role("button", name=item).click()

    def download(self, item):
        with self.tab.expect_download() as downloading:
            self.choose(item)
        downloading.value.save_as(name := downloading.value.suggested_filename)
        self.settled()
        return name

    def upload(self, path):
        turns = self.frame.locator("#log > *").count()
        with self.tab.expect_file_chooser() as choosing:
            self.choose("Open a save")
        choosing.value.set_files(path)
        self.frame.locator("#log > *").nth(turns).wait_for()
        return self.settled().reply

    def text(self, selector):
        return self.frame.locator(selector).inner_text()

    @property
    def reply(self):
        return self.text("#log > :last-child")

    def serious_faults(self):
        self.tab.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
        found = self.tab.evaluate("axe.run({preload: false})")["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]
