"""Draws docs/page.png: a published page, part of the way through a game. Run scripts/prepare-browser first."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import adventure
from adventure.cli.main import main

ROOT = Path(__file__).resolve().parent.parent

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    page = Path(folder, "game.html")
    main(["publish", "observatory", "--seed", "0", "--runtime", str(ROOT / ".venv/browser"), "--out", str(page)])
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    tab = browser.new_page(viewport={"width": 1200, "height": 720})
    tab.goto(page.as_uri())
    for line in [*adventure.solve(adventure.load("observatory")).commands[:24], "hint"]:
        tab.fill("#line", line)
        tab.press("#line", "Enter")
    tab.wait_for_selector("body:not(.busy)")
    tab.screenshot(path=ROOT / "docs/page.png")
